// Values that are not what the line takes them for.

#include <algorithm>
#include <climits>
#include <cmath>

#include "base/strings.hpp"
#include "explain/clues/findings.hpp"

namespace judge::explain::clues {
namespace {

constexpr Rule kUnsetRead{"unset-read", Strength::kSure, FaultKind::kStart};
constexpr Rule kOverflow{"overflow", Strength::kLikely, FaultKind::kType, kNotWhenPassing};
constexpr Rule kLostFraction{"lost-fraction", Strength::kLikely, FaultKind::kType, kWrongAnswer};
constexpr Rule kFilledBytes{"filled-bytes", Strength::kSure, FaultKind::kStart};
constexpr Rule kLookAlike{"look-alike", Strength::kSure, FaultKind::kType};
constexpr Rule kNegativeIndex{"negative-index", Strength::kLikely, FaultKind::kComparison};
constexpr Rule kPastTheEnd{"past-the-end", Strength::kLikely, FaultKind::kIndex};
constexpr Rule kInputLeft{"input-left", Strength::kWeak, FaultKind::kMissing,
                          kNotWhenPassing | kNotInReference | kWrongAnswer};

// What an assignment left in its target.
std::optional<Value> stored_by(const Study& study, const Deed& deed) {
    const Moment after = study.line_end(deed.step) + 1;
    if (deed.target && deed.target->cell) {
        const Object* holder = study.history.object(deed.target->cell->object, after);
        return holder != nullptr && deed.target->cell->item < holder->items.size()
                   ? std::optional(holder->items[deed.target->cell->item])
                   : std::nullopt;
    }
    const Expression& target = deed.action->target;
    const Value* value =
        target.kind == Expression::Kind::kName
            ? study.history.visible(study.history[deed.step].call, target.word, after)
            : nullptr;
    return value != nullptr ? std::optional(*value) : std::nullopt;
}

std::optional<long double> meant_by(const Deed& deed) {
    const std::string& sign = deed.action->sign;
    if (!deed.value || !is_whole_number(*deed.value)) {
        return std::nullopt;
    }
    const std::optional<long double> given = number_in(*deed.value);
    const std::optional<long double> held =
        deed.target ? number_in(deed.target->value) : std::nullopt;
    if (given && held && (sign == "+=" || sign == "*=")) {
        return sign == "+=" ? *held + *given : *held * *given;
    }
    return sign == "=" ? given : std::nullopt;
}

void find_overflow(const Study& study, const Deed& deed, Findings& found) {
    constexpr long double kIntValues = 4294967296.0L;
    constexpr int kNearTheLeast = 1000;
    const Action& action = *deed.action;
    const std::optional<Value> stored = stored_by(study, deed);
    const long double kept = stored ? number_in(*stored).value_or(0) : 0;
    if (!stored || !is_whole_number(*stored) || action.mentions("%") || kept > INT_MAX) {
        return;
    }
    const std::string name = deed.target ? deed.target->name : action.quote(action.target.span);
    const std::optional<long double> meant = meant_by(deed);
    if (meant && std::fabs(*meant) < LLONG_MAX && *meant != kept &&
        std::fmod(*meant - kept, kIntValues) == 0) {
        found.add(kOverflow, deed.step, [&study, &deed, name, stored, meant] {
            return say("clue.overflow", study.line(deed.step), static_cast<long long>(*meant), name,
                       stored->text);
        });
        return;
    }
    // What a call gave is not known, but it may show in what is made of it.
    const auto is_largest = [&](const Effects::Operation& sum) {
        return sum.expression->word == "+" &&
               (number_in(sum.left) == INT_MAX || number_in(sum.right) == INT_MAX);
    };
    const auto gave_largest = [&](size_t callee) {
        const std::optional<Value> result = study.history.calls()[callee].called_at == deed.step
                                                ? study.result_of(callee)
                                                : std::nullopt;
        return result && number_in(*result) == INT_MAX;
    };
    if (kept >= INT_MIN && kept < INT_MIN + kNearTheLeast && action.mentions("+") &&
        (std::ranges::any_of(deed.effects.operations, is_largest) ||
         std::ranges::any_of(study.history.calls()[study.history[deed.step].call].callees,
                             gave_largest))) {
        found.add(kOverflow, deed.step, [&study, &deed, name, stored] {
            return say("clue.past_largest", study.line(deed.step), name, stored->text);
        });
    }
}

void find_lost_fraction(const Study& study, const Deed& deed, Findings& found) {
    const Action& action = *deed.action;
    const syntax::Variable* variable = action.file->variable(action.target.span.begin);
    const std::optional<Value> stored = stored_by(study, deed);
    if (variable == nullptr || !stored || !deed.value || action.sign != "=" ||
        number_in(*stored) != number_in(*deed.value) ||
        action.code().find(variable->type, {"float", "double"}) == variable->type.end) {
        return;
    }
    for (const Effects::Operation& division : deed.effects.operations) {
        const long double divisor = number_in(division.right).value_or(0);
        const long double dividend = number_in(division.left).value_or(0);
        if (division.expression->word == "/" && is_whole_number(division.left) &&
            is_whole_number(division.right) && divisor != 0 && std::fmod(dividend, divisor) != 0) {
            found.add(kLostFraction, deed.step, [&study, &deed, &division, dividend, divisor] {
                return say("clue.lost_fraction", study.line(deed.step),
                           deed.action->quote(division.expression->span), division.left.text,
                           division.right.text, static_cast<long long>(dividend / divisor));
            });
        }
    }
}

void find_filled_bytes(const Study& study, const Deed& deed, Findings& found) {
    const Expression& call = deed.action->value;
    if (call.kind != Expression::Kind::kCall || call.word != "memset" || call.operands.size() < 3) {
        return;
    }
    const std::string filler = deed.action->quote(call.operands[2].span);
    const Moment after = deed.step + 1;
    const Value* item =
        study.history.visible(study.history[deed.step].call, call.operands[1].root(), after);
    for (int depth = 0; depth < 3 && item != nullptr; ++depth) {
        const Object* list = study.history.object(*item, after);
        item = list != nullptr && !list->items.empty() ? &list->items.front() : item;
    }
    const std::optional<Evaluator::Result> given =
        study.evaluator_at(deed.step).evaluate(call.operands[2]);
    // A macro is a number like 1000000000, or else like 0x3f3f3f3f, which is meant for this.
    const std::string_view source = deed.action->code().source();
    const size_t definition = source.find("define " + filler);
    const std::vector<std::string> words =
        split_words(source.substr(std::min(definition, source.size()), filler.size() + 32));
    const std::string meant = given ? given->value.text : words.size() > 2 ? words[2] : "0x";
    if (item != nullptr && item->kind == Value::Kind::kNumber && item->text != meant &&
        !meant.starts_with("0") && !meant.starts_with("(") && meant != "63" && meant != "127" &&
        meant != "-1") {
        found.add(kFilledBytes, deed.step, [&study, &deed, &call, item, filler] {
            return say("clue.filled_bytes", study.line(deed.step), call.operands[1].root(),
                       item->text, filler);
        });
    }
}

// The message for two values that a beginner takes for equal, and the language does not.
std::string_view difference_of(const Study& study, const Deed& deed, const Value& left,
                               const Value& right) {
    using enum Value::Kind;
    if ((left.kind == kText || left.kind == kCharacter) && right.kind == kNumber) {
        // In C, a character is compared with 0 to find a string's end.
        const bool may_seek_end =
            left.kind == kCharacter && right.text == "0" &&
            (deed.action->kind == Action::Kind::kWhile || deed.action->mentions("'0'"));
        return left.text == right.text && !may_seek_end ? "clue.text_and_number" : "";
    }
    const std::string one = study.history.content(left, deed.step);
    const std::string other = study.history.content(right, deed.step);
    const auto is_whole = [&](const Effects::Operation& test) {
        return test.expression == &deed.action->value;
    };
    if (one.empty() || other.empty() || !History::is_known(one) ||
        one.substr(1) != other.substr(1) || left.kind == kNumber || !deed.outcome) {
        return "";
    }
    if (study.is_python()) {
        return one.front() == '[' && other.front() == '(' && !*deed.outcome &&
                       !deed.action->mentions("!=")
                   ? "clue.list_and_tuple"
                   : "";
    }
    return !study.is_native() && left.kind == right.kind &&
                   (left.kind == kText || left.kind == kObject) &&
                   std::ranges::any_of(deed.effects.operations, is_whole) &&
                   *deed.outcome == (deed.action->value.word == "!=")
               ? "clue.two_objects"
               : "";
}

void find_look_alikes(const Study& study, const Deed& deed, Findings& found) {
    for (const Effects::Operation& test : deed.effects.operations) {
        if (test.expression->word != "==" && test.expression->word != "!=") {
            continue;
        }
        for (const auto& [one, other] :
             {std::pair(&test.left, &test.right), std::pair(&test.right, &test.left)}) {
            if (const std::string_view key = difference_of(study, deed, *one, *other);
                !key.empty()) {
                found.add(kLookAlike, deed.step, [&study, &deed, &test, key, a = one, b = other] {
                    const auto text = [&](const Value& value) {
                        return value.kind == Value::Kind::kOther
                                   ? replace_all(replace_all(value.text, ",)", ")"), ",", ", ")
                                   : study.history.text(value, deed.step);
                    };
                    std::string first = text(*a);
                    first.back() = first.front() == '[' ? ']' : first.back();
                    return say(key, study.line(deed.step),
                               deed.action->quote(test.expression->span), first, text(*b));
                });
            }
        }
    }
}

void find_odd_indices(const Study& study, const Deed& deed, Findings& found) {
    const Action& action = *deed.action;
    for (const Effects::Access& access : deed.effects.accesses) {
        const auto size = static_cast<long double>(access.size);
        const syntax::Span index = access.expression->operands.back().span;
        const size_t call = study.history[deed.step].call;
        if (access.index >= size || access.index < -size) {
            // Only if that is where it stopped: C knows no sizes, and a map makes its items.
            if (study.is_python() && study.trace.calls[call].ending == Call::Ending::kThrown &&
                study.history.calls()[call].steps.back() == study.line_end(deed.step) &&
                study.is_complete() && !study.trace.ending.empty()) {
                found.add(kPastTheEnd, deed.step, [&study, &deed, &access] {
                    return say(access.size == 0 ? "clue.index_of_empty" : "clue.past_the_end",
                               study.line(deed.step), access.name, access.holder, access.size,
                               access.size - 1);
                });
            }
        } else if (access.index < 0 && study.is_python() && !action.code().is(index.begin, {"-"}) &&
                   !(action.mentions("0") && (action.mentions("<=") || action.mentions(">=")))) {
            found.add(kNegativeIndex, deed.step, [&study, &deed, &access, size] {
                return say("clue.negative_index", study.line(deed.step),
                           deed.action->quote(access.expression->span), access.name, access.holder,
                           static_cast<long long>(size + access.index));
            });
        }
    }
}

// It is as often mended where the variable is declared.
void add_unset_read(const Study& study, size_t step, const std::string& name, Findings& found) {
    const SourceLine place = study.history[step].place;
    std::optional<size_t> declared;
    for (const Action* action : study.text.on(place)) {
        const size_t at = action->code().find(action->span, {name});
        const syntax::Variable* variable =
            at != action->span.end ? action->file->variable(at) : nullptr;
        if (variable != nullptr && !variable->is_parameter &&
            action->code().line(variable->at) != place.line) {
            declared = action->code().line(variable->at);
        }
    }
    const auto words = [&study, &name, place, declared] {
        return say("clue.unset_read", study.line(place), name) +
               (declared ? say("clue.unset_read.declared", study.line({place.file, *declared}))
                         : Text());
    };
    found.add({&kUnsetRead, step, place, words, declared});
}

void find_input_left(const Study& study, Findings& found) {
    const std::vector<Step>& steps = study.trace.steps;
    if (!study.is_complete() || steps.empty()) {
        return;
    }
    const Bytes read = steps.back().input_read;
    const std::vector<std::string> left = split_words(study.trace.input.substr(read));
    const auto last = std::ranges::find(steps, read, &Step::input_read);
    if (!left.empty() && read != 0 && last != steps.begin()) {
        const auto step = static_cast<size_t>(last - steps.begin());
        found.add(kInputLeft, step, [&study, step, word = left.front()] {
            return say("clue.input_left", study.line(step),
                       study.history.text({Value::Kind::kText, word}, step));
        });
    }
}

}  // namespace

void find_in_values(const Study& study, Findings& found) {
    for (size_t step = 0; step < study.history.size(); ++step) {
        if (const std::vector<std::string>& names = study.history[step].unset_reads;
            !names.empty()) {
            add_unset_read(study, step, names.front(), found);
            break;  // the later ones may follow from it
        }
    }
    for (const Deed& deed : study.deeds) {
        if (!study.is_python() && deed.action->kind == Action::Kind::kAssignment &&
            study.deeds_at(deed.step).back().action == deed.action) {
            find_overflow(study, deed, found);
            find_lost_fraction(study, deed, found);
        }
        find_filled_bytes(study, deed, found);
        find_look_alikes(study, deed, found);
        find_odd_indices(study, deed, found);
    }
    find_input_left(study, found);
}

}  // namespace judge::explain::clues
