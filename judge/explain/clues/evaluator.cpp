#include "explain/clues/evaluator.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/strings.hpp"

namespace judge::explain::clues {
namespace {

using Evaluated = std::optional<Evaluator::Result>;

// Up to here a long double holds every whole number.
constexpr long double kLargestExact = 9e18L;

Evaluated of_truth(std::optional<bool> truth) {
    return truth ? Evaluated(Evaluator::Result{{Value::Kind::kTruth, *truth ? "true" : "false"}})
                 : std::nullopt;
}

Evaluated of_number(long double number, bool is_whole) {
    if (!(std::fabs(number) < kLargestExact)) {
        return std::nullopt;
    }
    return Evaluated(Evaluator::Result{
        {Value::Kind::kNumber, is_whole ? std::to_string(static_cast<long long>(number))
                                        : fmt::format("{:#}", static_cast<double>(number))}});
}

// Python's float("inf") is no number that JSON has.
std::optional<long double> magnitude_of(const Value& value) {
    const bool is_infinite = value.kind == Value::Kind::kOther && value.text == "inf";
    return is_infinite ? HUGE_VALL : number_in(value);
}

Evaluated arithmetic(std::string_view sign, const Value& left, const Value& right, bool is_python) {
    const std::optional<long double> a = magnitude_of(left);
    const std::optional<long double> b = magnitude_of(right);
    if (!a || !b) {
        return std::nullopt;
    }
    const bool is_whole = is_whole_number(left) && is_whole_number(right);
    if (sign == "<" || sign == ">=") {
        return of_truth((*a < *b) == (sign == "<"));
    }
    if (sign == ">" || sign == "<=") {
        return of_truth((*a > *b) == (sign == ">"));
    }
    if (sign == "+" && std::isinf(*a + *b)) {
        return Evaluated(Evaluator::Result{std::isinf(*a) ? left : right});
    }
    if (sign == "+" || sign == "-" || sign == "*") {
        return of_number(sign == "+" ? *a + *b : sign == "-" ? *a - *b : *a * *b, is_whole);
    }
    if (*b == 0 || (sign != "/" && sign != "//" && sign != "%")) {
        return std::nullopt;
    }
    if (sign == "/" && (is_python || !is_whole)) {
        return of_number(*a / *b, false);
    }
    const long double quotient = is_python ? std::floor(*a / *b) : std::trunc(*a / *b);
    return of_number(sign == "%" ? *a - quotient * *b : quotient, is_whole);
}

}  // namespace

bool is_whole_number(const Value& value) {
    return number_in(value) && (value.kind != Value::Kind::kNumber ||
                                value.text.find_first_of(".eE") == std::string::npos);
}

Evaluated Evaluator::give_up() {
    has_given_up_ = true;
    return std::nullopt;
}

std::optional<size_t> Evaluator::size_of(const Value& value) const {
    if (const Object* object = history_.object(value, of_objects_)) {
        return object->kind == Object::Kind::kRecord ? std::nullopt : std::optional(object->size);
    }
    // A long text may be cut, and the languages count other characters in different ways.
    constexpr size_t kLongestSureText = 60;
    const bool is_plain = value.kind == Value::Kind::kText &&
                          value.text.size() < kLongestSureText &&
                          std::ranges::all_of(value.text, [](char c) { return (c & 0x80) == 0; });
    return is_plain ? std::optional(value.text.size()) : std::nullopt;
}

std::optional<bool> Evaluator::truth_of(const Value& value) const {
    if (const std::optional<long double> number = number_in(value)) {
        return *number != 0;
    }
    if (value.kind == Value::Kind::kNull) {
        return false;
    }
    const std::optional<size_t> size = is_python_ ? size_of(value) : std::nullopt;
    return size ? std::optional(*size != 0) : std::nullopt;
}

std::optional<bool> Evaluator::are_equal(const Value& left, const Value& right) const {
    using enum Value::Kind;
    if (left.kind == kUnset || right.kind == kUnset) {
        return std::nullopt;
    }
    if (magnitude_of(left) && magnitude_of(right)) {
        return magnitude_of(left) == magnitude_of(right);
    }
    if (left.kind == kNull || right.kind == kNull) {
        return left.kind == right.kind;
    }
    if (!is_python_) {
        return std::nullopt;  // it may compare addresses, or call an operator
    }
    const auto is_plain = [&](const Value& value) {
        const Object* object = history_.object(value, of_objects_);
        return object == nullptr || object->kind == Object::Kind::kList ||
               object->kind == Object::Kind::kTuple;
    };
    const std::string one = history_.content(left, of_objects_);
    const std::string other = history_.content(right, of_objects_);
    return is_plain(left) && is_plain(right) && History::is_known(one + other)
               ? std::optional(one == other)
               : std::nullopt;
}

std::optional<bool> Evaluator::is_among(const Value& value, const Value& collection) const {
    const Object* object = history_.object(collection, of_objects_);
    if (object == nullptr || !object->is_whole() || object->kind == Object::Kind::kRecord) {
        return std::nullopt;
    }
    for (size_t at = 0; at < object->items.size();
         at += object->kind == Object::Kind::kMap ? 2U : 1U) {
        if (const std::optional<bool> equal = are_equal(value, object->items[at]);
            equal.value_or(true)) {
            return equal;
        }
    }
    return false;
}

Evaluated Evaluator::item(const Expression& expression) {
    const Evaluated holder = evaluate(expression.operands.front());
    const Evaluated index = evaluate(expression.operands.back());
    if (!holder || !index) {
        return std::nullopt;
    }
    const Object* object = history_.object(holder->value, of_objects_);
    if (object != nullptr && object->kind == Object::Kind::kMap) {
        const std::string key = history_.content(index->value, of_objects_);
        for (size_t at = 1; at < object->items.size(); at += 2) {
            if (history_.content(object->items[at - 1], of_objects_) == key) {
                const Result found{object->items[at],
                                   holder->name + history_.suffix(*object, at, of_objects_),
                                   Cell{holder->value.object, at}};
                effects.accesses.push_back(
                    {&expression, found.name, holder->name, found.cell, 0, object->size});
                return found;
            }
        }
        return std::nullopt;
    }
    const std::optional<size_t> size = size_of(holder->value);
    if (!size || index->value.kind != Value::Kind::kNumber || !is_whole_number(index->value)) {
        return std::nullopt;
    }
    const long double number = number_in(index->value).value_or(0);
    const long double place = number < 0 && is_python_ ? number + *size : number;
    const bool is_known = place >= 0 && place < (object != nullptr ? object->items.size() : *size);
    const size_t at = is_known ? static_cast<size_t>(place) : 0;
    const Effects::Access& access = effects.accesses.emplace_back(Effects::Access{
        &expression, holder->name + "[" + index->value.text + "]", holder->name,
        is_known && object != nullptr ? std::optional(Cell{holder->value.object, at})
                                      : std::nullopt,
        number, *size});
    if (!is_known) {
        return give_up();
    }
    const Value::Kind letter = is_python_ ? Value::Kind::kText : Value::Kind::kCharacter;
    return Result{
        object != nullptr ? object->items[at] : Value{letter, holder->value.text.substr(at, 1)},
        access.name, access.cell};
}

Evaluated Evaluator::member(const Expression& expression) {
    const Evaluated holder = evaluate(expression.operands.front());
    const Object* object = holder ? history_.object(holder->value, of_objects_) : nullptr;
    if (object == nullptr) {
        return std::nullopt;
    }
    auto at = static_cast<size_t>(std::ranges::find(object->names, expression.word) -
                                  object->names.begin());
    if (object->kind == Object::Kind::kTuple &&
        (expression.word == "first" || expression.word == "second")) {
        at = expression.word == "first" ? 0 : 1;
    } else if (object->kind != Object::Kind::kRecord) {
        return expression.word == "length" ? of_number(object->size, true) : std::nullopt;
    }
    return at < object->items.size()
               ? Evaluated(Result{object->items[at], holder->name + "." + expression.word,
                                  Cell{holder->value.object, at}})
               : std::nullopt;
}

Evaluated Evaluator::call(const Expression& expression) {
    const std::string& name = expression.word;
    const Expression& callee = expression.operands.front();
    std::vector<Evaluated> given;
    if (callee.kind == Expression::Kind::kMember && callee.root() != "Math" &&
        callee.root() != "std") {
        given.push_back(evaluate(callee.operands.front()));
    }
    for (size_t at = 1; at < expression.operands.size(); ++at) {
        given.push_back(evaluate(expression.operands[at]));
    }
    if (given.empty() || !std::ranges::all_of(given, &Evaluated::has_value)) {
        return give_up();
    }
    const Value& first = given.front()->value;
    if (const std::optional<size_t> size = given.size() == 1 ? size_of(first) : std::nullopt) {
        if (name == "len" || name == "size" || name == "length") {
            return of_number(*size, true);
        }
        if (name == "empty" || name == "isEmpty") {
            return of_truth(*size == 0);
        }
    }
    const auto magnitude = [](const Evaluated& known) { return magnitude_of(known->value); };
    if ((name == "min" || name == "max") && given.size() > 1 &&
        std::ranges::all_of(given, &std::optional<long double>::has_value, magnitude)) {
        return Evaluated(Result{(name == "min" ? std::ranges::min(given, {}, magnitude)
                                               : std::ranges::max(given, {}, magnitude))
                                    ->value});
    }
    if (name == "str" && is_python_ && given.size() == 1 &&
        (first.kind == Value::Kind::kNumber || first.kind == Value::Kind::kText)) {
        return Evaluated(Result{{Value::Kind::kText, first.text}});
    }
    return give_up();
}

Evaluated Evaluator::logic(const Expression& expression) {
    const Evaluated left = evaluate(expression.operands.front());
    const std::optional<bool> truth = left ? truth_of(left->value) : std::nullopt;
    if (!truth) {
        return give_up();
    }
    if (*truth == (expression.word == "||")) {
        return is_python_ ? left : of_truth(truth);
    }
    return is_python_ ? evaluate(expression.operands.back())
                      : of_truth(holds(expression.operands.back()));
}

Evaluated Evaluator::binary(const Expression& expression) {
    const std::string& sign = expression.word;
    const Evaluated left = evaluate(expression.operands.front());
    const Evaluated right = evaluate(expression.operands.back());
    if (!left || !right) {
        return std::nullopt;
    }
    effects.operations.push_back({&expression, left->value, right->value});
    const auto answer = [](std::optional<bool> found, bool wanted) {
        return found ? of_truth(*found == wanted) : std::nullopt;
    };
    if (sign == "==" || sign == "!=" ||
        (sign.starts_with("is") && right->value.kind == Value::Kind::kNull)) {
        return answer(are_equal(left->value, right->value), sign == "==" || sign == "is");
    }
    if (sign.ends_with("in")) {
        return answer(is_among(left->value, right->value), sign == "in");
    }
    return arithmetic(sign, left->value, right->value, is_python_);
}

Evaluated Evaluator::items(const Expression& expression) {
    std::string content = expression.word;
    for (const Expression& operand : expression.operands) {
        const Evaluated known = evaluate(operand);
        if (!known) {
            return give_up();
        }
        content += history_.content(known->value, of_objects_) + ",";
    }
    return Evaluated(Result{{Value::Kind::kOther, content + ")"}});
}

Evaluated Evaluator::evaluate(const Expression& expression) {
    using enum Expression::Kind;
    Evaluated result;
    switch (has_given_up_ ? kUnknown : expression.kind) {
        case kUnknown:
            return give_up();
        case kLiteral:
            return Result{expression.literal};
        case kName:
            if (const Value* value = history_.visible(call_, expression.word, of_variables_)) {
                result = Result{*value, expression.word};
            }
            break;
        case kIndex:
            return item(expression);
        case kMember:
            return member(expression);
        case kCall:
            return call(expression);
        case kItems:
            return items(expression);
        case kBinary:
            return expression.word == "&&" || expression.word == "||" ? logic(expression)
                                                                      : binary(expression);
        case kUnary:
            if (expression.word == "!") {
                const std::optional<bool> truth = holds(expression.operands.front());
                return truth ? of_truth(!*truth) : std::nullopt;
            }
            result = evaluate(expression.operands.front());
            return result ? arithmetic("-", {Value::Kind::kNumber, "0"}, result->value, is_python_)
                          : std::nullopt;
    }
    return result;
}

std::optional<bool> Evaluator::holds(const Expression& expression) {
    const Evaluated result = evaluate(expression);
    return result ? truth_of(result->value) : std::nullopt;
}

}  // namespace judge::explain::clues
