#include "explain/localize/crash_causes.hpp"

#include <span>

#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "engine/pattern.hpp"

namespace judge::explain {
namespace {

// The first rule that fits decides. Its captures fill the message.
struct CauseRule {
    std::string_view pattern;
    const char* id;
    std::string_view message;
    std::string_view also = "";  // must be in the text too
};

constexpr const char* kOutOfBounds = "index-out-of-bounds";
constexpr const char* kEmptyContainer = "empty-container";
constexpr const char* kNullPointer = "null-pointer";
constexpr const char* kDivision = "division-by-zero";
constexpr const char* kBadSize = "bad-size";
constexpr const char* kNotNumber = "not-a-number";
constexpr const char* kUncaught = "uncaught-exception";

constexpr CauseRule kReportRules[] = {
    // UndefinedBehaviorSanitizer. In "int [3][4]" the first length is the one that was passed.
    {"runtime error: index {} out of bounds", kOutOfBounds, "crash.index_unknown", "[*]"},
    {"runtime error: index {} out of bounds for type '{}[{}]", kOutOfBounds, "crash.index"},
    {"runtime error: division by zero", kDivision, "crash.division"},
    {"signed integer overflow: {} cannot be represented in type '{}'", "signed-overflow",
     "crash.overflow"},
    {"runtime error: {} cannot be represented in type '{}'", "signed-overflow", "crash.overflow"},
    {"runtime error: shift exponent {} is", "bad-shift", "crash.shift"},
    {"runtime error: {}null pointer", kNullPointer, "crash.null"},
    {"end of a value-returning function", "missing-return", "crash.return"},
    {"array bound evaluates to non-positive value {}", kBadSize, "crash.array_size"},
    {"load of value {}, which is not a valid value for type", "uninitialised", "crash.bool"},
    // The C++ library.
    {"out-of-bounds index {}, but container only holds {} ", kOutOfBounds, "crash.index_container"},
    {"an element in an empty container", kEmptyContainer, "crash.empty"},
    {"Assertion '!{}empty()' failed", kEmptyContainer, "crash.empty"},
    {"Assertion '__pos <{}' failed", kOutOfBounds, "crash.index_unknown"},
    {"Error: attempt to {} singular iterator", "bad-iterator", "crash.stale_iterator"},
    {"Error: attempt to {} a past-the-end iterator", "bad-iterator", "crash.end_iterator"},
    {"Error: comparison doesn't meet irreflexive", "bad-comparison", "crash.comparison"},
    {"Error: {}", "library-misuse", "crash.library", "Objects involved in the operation"},
    {"_M_range_check: __n (which is {}) >= this->size() (which is {})", kOutOfBounds,
     "crash.index_container"},
    {"::at: __n (which is {}) >= {}(which is {})", kOutOfBounds, "crash.index_container"},
    {"what():  sto", kNotNumber, "crash.not_number_plain"},
    {"instance of 'std::length_error'", kBadSize, "crash.size"},
    {"instance of 'std::bad_array_new_length'", kBadSize, "crash.size"},
    {"what():  {}", kUncaught, "crash.exception", "terminate called after throwing"},
    {"terminate called after throwing an instance of '{}'", kUncaught, "crash.exception"},
    {"Assertion `{}' failed.", "assertion", "crash.assertion"},
    {"Assertion '{}' failed.", "library-misuse", "crash.library"},
    // AddressSanitizer.
    {"Sanitizer: heap-use-after-free", "use-after-free", "crash.moved", "::_M_realloc_"},
    {"Sanitizer: heap-use-after-free", "use-after-free", "crash.freed"},
    {"Sanitizer: stack-use-after-scope", "use-after-scope", "crash.scope"},
    {"Sanitizer: attempting {}free", "bad-free", "crash.bad_free"},
    {"Sanitizer: {}-buffer-", kOutOfBounds, "crash.outside"},
    {"Sanitizer: requested allocation size", kBadSize, "crash.size"},
    {"Sanitizer: negative-size-param", kBadSize, "crash.size"},
    {"Sanitizer: SEGV", kNullPointer, "crash.null", "address points to the zero page"},
    {"Sanitizer: SEGV", "bad-address", "crash.wild"},
    {"Sanitizer: ABRT", "abort", "crash.abort"},
};

constexpr CauseRule kExceptionRules[] = {
    // Python.
    {"IndexError: pop from {}empty", kEmptyContainer, "crash.empty"},
    {"IndexError", kOutOfBounds, "crash.index_unknown"},
    {"ValueError: invalid literal for int() with base 10: {}", kNotNumber, "crash.not_number"},
    {"values to unpack (expected {},", "wrong-count", "crash.unpack"},
    {"values to unpack (expected {})", "wrong-count", "crash.unpack"},
    {"EOFError", "end-of-input", "crash.end_of_input"},
    {"KeyError: 'pop from an empty set'", kEmptyContainer, "crash.empty"},
    {"KeyError: {}", "missing-key", "crash.key"},
    {"NameError: name '{}'", "undefined-name", "crash.name"},
    {"local variable '{}'", "uninitialised", "crash.local"},
    {"NoneType{} object", kNullPointer, "crash.none"},
    {"TypeError: {}", "wrong-type", "crash.type"},
    {"ZeroDivisionError", kDivision, "crash.division"},
    {"AssertionError", "assertion", "crash.assertion_plain"},
    // Java.
    {"OutOfBoundsException: Index {} out of bounds for length {}", kOutOfBounds, "crash.index"},
    {"IndexOutOfBoundsException", kOutOfBounds, "crash.index_unknown"},
    {"NullPointerException", kNullPointer, "crash.null_value"},
    {"InputMismatchException", kNotNumber, "crash.not_number_plain"},
    {"NoSuchElementException: No line found", "end-of-input", "crash.end_of_input"},
    {"NoSuchElementException", "no-element", "crash.no_element"},
    {"EmptyStackException", kEmptyContainer, "crash.empty"},
    {"NumberFormatException: For input string: {}", kNotNumber, "crash.not_number"},
    {"NumberFormatException", kNotNumber, "crash.not_number_plain"},
    {"ArithmeticException: / by zero", kDivision, "crash.division"},
    {"NegativeArraySizeException", kBadSize, "crash.size"},
};

std::string shortened(std::string_view words) {
    constexpr size_t kMaxColumns = 120;
    // An index of -1 reaches the library as the largest size_t.
    return words == "18446744073709551615" ? "-1"
                                           : cut_to_width(printable_line(words), kMaxColumns);
}

std::optional<Hint> first_cause(std::span<const CauseRule> rules, std::string_view text) {
    for (const CauseRule& rule : rules) {
        std::optional<engine::Captures> found = engine::find_pattern(text, rule.pattern);
        if (!found || !contains(text, rule.also)) {
            continue;
        }
        if (found->empty()) {
            return Hint{rule.id, say(rule.message)};
        }
        // A message has two values at most: the first capture and the last.
        return Hint{rule.id,
                    say(rule.message, shortened(found->front()), shortened(found->back()))};
    }
    return std::nullopt;
}

}  // namespace

std::optional<Hint> cause_in_report(std::string_view report) {
    // The library wraps its messages after a space.
    return first_cause(kReportRules, replace_all(report, " \n", " "));
}

Hint cause_of_exception(std::string_view exception) {
    return first_cause(kExceptionRules, exception)
        .value_or(Hint{kUncaught, say("crash.exception", shortened(exception))});
}

}  // namespace judge::explain
