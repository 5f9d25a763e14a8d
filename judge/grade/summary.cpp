#include "grade/summary.hpp"

#include "base/strings.hpp"

namespace judge {
namespace {

constexpr Bytes kLargestExample = kKiB;

std::optional<SmallExample> small_example_of(const std::optional<Counterexample>& example) {
    if (!example || example->evidence.is_cut || example->evidence.input.size() > kLargestExample) {
        return std::nullopt;
    }
    const Evidence& evidence = example->evidence;
    const auto start_of = [](const Blob& text) {
        return text.text(kLargestExample) + (text.size() > kLargestExample ? "…" : "");
    };
    return SmallExample{evidence.input.text(), start_of(evidence.answer), start_of(evidence.output),
                        example->message, example->picture.value_or(Picture())};
}

// Empty if the measurements name no class.
std::string growth_id(const Growth& growth) {
    switch (growth.kind) {
        case Growth::Class::kExponential:
            return "exponential";
        case Growth::Class::kQuadratic:
            return "quadratic";
        case Growth::Class::kLinear:
            return "linear";
        case Growth::Class::kStuck:
            return "stuck";
        default:
            return "";
    }
}

Mistake name_mistake(const Result& result, const Explanation& explanation) {
    const Text verdict = name_of(result.verdict);
    const auto by_id = [&](const char* kind, const std::string& id, const Text& advice) {
        return Mistake{kind + id, verdict + " · " + replace_all(id, "-", " "), advice};
    };
    if (!explanation.hints.empty()) {
        return by_id("hint:", explanation.hints.front().id, explanation.hints.front().message);
    }
    if (explanation.crash) {
        return by_id("crash:", explanation.crash->id, explanation.crash->message);
    }
    const std::string code(code_of(result.verdict));
    if (const auto& growth = explanation.growth; growth && !growth_id(*growth).empty()) {
        return {"growth:" + code + ":" + growth_id(*growth),
                verdict + " · " + say("class.growth." + growth_id(*growth)), growth->message};
    }
    if (!result.first_failure) {
        return {code, verdict};
    }
    const std::string& test = result.tests.at(*result.first_failure).name;
    return {code + ":" + test, verdict + " · " + say("class.first_on", test)};
}

}  // namespace

ResultSummary summarize(const Result& result, const Explanation& explanation) {
    ResultSummary mark{.verdict = result.verdict};
    if (result.verdict == Verdict::kJE) {
        mark.fault = result.message;
        return mark;
    }
    mark.score = result.score;
    for (const TestResult& test : result.tests) {
        mark.tests.push_back(test.verdict);
        mark.tests_run += test.verdict != Verdict::kSkip && !test.reused ? 1 : 0;
    }
    if (result.verdict != Verdict::kAC) {
        mark.mistake = name_mistake(result, explanation);
        mark.mistake->small_example = small_example_of(explanation.counterexample);
    }
    return mark;
}

std::string verdict_code(const ResultSummary& mark) {
    return std::string(mark.verdict ? code_of(*mark.verdict) : "UNJUDGED");
}

}  // namespace judge
