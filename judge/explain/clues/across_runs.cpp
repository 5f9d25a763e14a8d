#include "explain/clues/across_runs.hpp"

#include <algorithm>

#include "base/strings.hpp"
#include "syntax/expressions.hpp"

namespace judge::explain::clues {
namespace {

constexpr Rule kWrongForm{"wrong-form", Strength::kLikely, FaultKind::kOutput, kNothingMore,
                          FaultKind::kFormat};
constexpr Rule kWrongData{"wrong-form", Strength::kWeak, FaultKind::kOutput};
constexpr Rule kOtherCollection{"other-collection", Strength::kLikely, FaultKind::kType};
constexpr Rule kNeverTrue{"never-true", Strength::kWeak, FaultKind::kComparison};
constexpr Rule kAlwaysTrue{"always-true", Strength::kWeak, FaultKind::kComparison, kWrongAnswer};
constexpr Rule kOnlyWhenFailing{"only-when-failing", Strength::kWeak, FaultKind::kLogic,
                                kWrongAnswer};

// With fewer, a line or a condition stands out by chance.
constexpr size_t kLeastInputsTested = 3;
constexpr size_t kLeastTimesTested = 10;
constexpr std::ptrdiff_t kLeastPassing = 3;

// Whether the character is in a text that was made elsewhere, and that the statement only passes
// on.
bool is_passed_on(const Action& print, char wrong) {
    std::string texts;
    for (size_t at = print.span.begin; at < print.span.end; ++at) {
        texts += print.code().is(at, syntax::Lexeme::Kind::kString) ? print.code()[at] : "";
    }
    return (contains(texts, "%s") || print.mentions("puts")) &&
           !contains(texts, wrong == '\n' ? "\\n" : std::string(1, wrong));
}

void find_wrong_form(const Study& study, Bytes offset, Findings& found) {
    const std::optional<size_t> step = study.trace.step_that_printed(offset);
    if (!step || *step >= study.history.size()) {
        return;
    }
    const auto prints = [](const Action* action) {
        return syntax::prints(action->code(), action->span);
    };
    const std::vector<const Action*>& actions = study.text.on(study.history[*step].place);
    if (const auto print = std::ranges::find_if(actions, prints); print != actions.end()) {
        found.add(
            is_passed_on(**print, study.trace.output[offset]) ? kWrongData : kWrongForm, *step,
            [&study, at = *step] {
                const Value printed{Value::Kind::kText, std::string(study.trace.output_of(at))};
                return say("clue.wrong_form", study.line(at), study.history.text(printed, at));
            });
    }
}

// A driver prints a function's result, and Python's brackets tell its type.
void find_other_collection(const Study& study, char wanted, Findings& found) {
    const std::string_view output = study.trace.output;
    const size_t call = study.history[study.history.size() - 1].call;
    const Deed* last = study.return_of(call);
    const std::optional<Value> result = study.trace.calls[call].result;
    const Object* object = result ? study.history.object(*result, study.history.size()) : nullptr;
    if (last != nullptr && object != nullptr && !study.trace.calls[call].caller &&
        ((wanted == '[' && output.starts_with('(') && object->type == "tuple") ||
         (wanted == '(' && output.starts_with('[') && object->type == "list"))) {
        found.add(kOtherCollection, last->step, [&study, last, result, wanted] {
            return say(wanted == '[' ? "clue.tuple_for_list" : "clue.list_for_tuple",
                       study.line(last->step), study.history.text(*result, study.history.size()));
        });
    }
}

void find_constant_condition(const Study& study, const Contrast& contrast, Findings& found) {
    struct Tally {
        size_t inputs = 0;
        size_t times_true = 0;
        size_t times_false = 0;
    };
    std::map<SourceLine, Tally> tallies;
    const auto count = [&](const Trace& trace) {
        for (const Counts::Condition& condition : trace.counts.conditions) {
            ++tallies[condition.place].inputs;
            tallies[condition.place].times_true += condition.times_true;
            tallies[condition.place].times_false += condition.times_false;
        }
        return !trace.was_stopped;
    };
    if (!count(study.trace) ||
        !std::ranges::all_of(contrast.others, count, &Contrast::Run::trace)) {
        return;
    }
    for (const Deed& deed : study.deeds) {
        const Action& action = *deed.action;
        const Tally tally = tallies[action.place];
        const std::vector<const Action*>& on_line = study.text.on(action.place);
        const auto is_test = [](const Action* other) { return other->kind <= Action::Kind::kFor; };
        // A guard against a rare input, such as an empty list, is rightly never true.
        const bool is_guard = !study.text.is_in_loop(action) &&
                              !study.is_recursive(study.history[deed.step].call) &&
                              action.kind == Action::Kind::kIf;
        if (deed.outcome &&
            (tally.times_true == 0 ||
             (tally.times_false == 0 && action.kind == Action::Kind::kIf)) &&
            tally.times_true + tally.times_false >= kLeastTimesTested &&
            tally.inputs >= kLeastInputsTested && !is_guard &&
            std::ranges::count_if(on_line, is_test) == 1) {
            found.add(tally.times_true == 0 ? kNeverTrue : kAlwaysTrue, deed.step,
                      [&study, &deed, tally] {
                          return say(tally.times_true == 0 ? "clue.never_true" : "clue.always_true",
                                     study.line(deed.step), deed.action->quote(deed.action->span),
                                     tally.inputs);
                      });
            return;
        }
    }
}

void find_only_when_failing(const Study& study, const Contrast& contrast, Findings& found) {
    const auto passing = std::ranges::count(contrast.others, true, &Contrast::Run::passes);
    const auto failing = std::ssize(contrast.others) - passing + 1;
    const auto tells_apart = [&](SourceLine place) {
        return std::ranges::all_of(contrast.others, [&](const Contrast::Run& run) {
            return !run.trace.counts.runs.empty() &&
                   run.trace.counts.runs.contains(place) != run.passes;
        });
    };
    for (const Deed& deed : study.deeds) {
        if (passing >= kLeastPassing && failing > 1 && tells_apart(deed.action->place)) {
            found.add(kOnlyWhenFailing, deed.step, [&study, &deed, passing, failing] {
                return say("clue.only_when_failing", study.line(deed.step), failing, passing);
            });
            return;
        }
    }
}

}  // namespace

std::vector<Finding> findings_across_runs(const Study& study, const Contrast& contrast) {
    Findings found(study);
    if (!study.trace.differs) {
        if (contrast.wrong_form) {
            find_wrong_form(study, *contrast.wrong_form, found);
        }
        if (study.is_python() && study.is_complete() && study.history.size() != 0) {
            find_other_collection(study, contrast.answer_start, found);
        }
        find_constant_condition(study, contrast, found);
        find_only_when_failing(study, contrast, found);
    }
    return found.all();
}

}  // namespace judge::explain::clues
