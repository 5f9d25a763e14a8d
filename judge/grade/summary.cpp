#include "grade/summary.hpp"

#include <algorithm>

#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "explain/clues/clues.hpp"
#include "report/terminal/explanation_view.hpp"
#include "report/wording.hpp"

namespace judge::grade {
namespace {

constexpr Bytes kLargestWholeExample = kKiB;
constexpr size_t kWholeExampleLines = 30;
constexpr size_t kCroppedExampleLines = 10;

Text caption_for_class(const engine::Pane& pane, const engine::Evidence& evidence) {
    switch (pane.role) {
        case engine::Pane::Role::kExpectedOutput:
            return say("class.right_output");
        case engine::Pane::Role::kOutput:
            return say("class.their_output");
        case engine::Pane::Role::kWrittenFile: {
            const Text caption = say("class.their_file", printable_line(pane.name));
            return pane.is_bytes ? say("pane.bytes", caption) : caption;
        }
        case engine::Pane::Role::kActualValue:
            return pane.name.empty() ? say("lab_class.their_value")
                                     : report::caption_of(pane, evidence, false);
        default:
            return report::caption_of(pane, evidence, false);
    }
}

SmallExample small_example_of(const explain::Counterexample& example) {
    using Role = engine::Pane::Role;
    const engine::Evidence& evidence = example.evidence;
    Bytes size = evidence.input().size();
    for (const engine::Pane& pane : evidence.panes) {
        size += pane.role == Role::kCommand || pane.role == Role::kGivenFile ? pane.text.size() : 0;
    }
    // Of stored evidence only a part may be left, which says nothing of its size.
    const bool is_cropped = evidence.is_cut || size > kLargestWholeExample;
    const size_t height = is_cropped ? kCroppedExampleLines : kWholeExampleLines;
    std::vector<SmallExample::Pane> panes;
    for (const engine::Pane& pane : evidence.panes) {
        if (pane.role == Role::kCommand) {
            panes.push_back(
                {caption_for_class(pane, evidence), {}, std::string(trim(pane.text.text()))});
        } else if (pane.role != Role::kPromptedOutput) {
            panes.push_back({caption_for_class(pane, evidence),
                             report::excerpt_of(pane.text, pane.mark, height, pane.lines_before),
                             "", pane.is_bytes});
        }
    }
    return {
        .panes = std::move(panes),
        .size = size,
        .is_cropped = is_cropped,
        .remark = report::inferred_remark(example),
        .message = example.message,
        .picture = is_cropped ? explain::Picture() : example.picture.value_or(explain::Picture())};
}

// Empty if the measurements name no class.
std::string growth_id(const explain::Growth& growth) {
    switch (growth.kind) {
        case explain::Growth::Class::kExponential:
            return "exponential";
        case explain::Growth::Class::kQuadratic:
            return "quadratic";
        case explain::Growth::Class::kLinear:
            return "linear";
        case explain::Growth::Class::kStuck:
            return "stuck";
        default:
            return "";
    }
}

Mistake name_mistake(const Result& result, const Explanation& explanation) {
    const Text verdict = problem::name_of(result.verdict);
    const auto by_id = [&](const char* kind, const std::string& id, const Text& advice) {
        return Mistake{kind + id, verdict + " · " + replace_all(id, "-", " "), advice};
    };
    // A clue's words are about one student's lines, so they are no advice for the others.
    if (!explanation.hints.empty() && !explain::is_clue(explanation.hints.front())) {
        return by_id("hint:", explanation.hints.front().id, explanation.hints.front().message);
    }
    if (explanation.crash) {
        return by_id("crash:", explanation.crash->id, explanation.crash->message);
    }
    const std::string code(problem::code_of(result.verdict));
    if (const auto& growth = explanation.growth; growth && !growth_id(*growth).empty()) {
        return {"growth:" + code + ":" + growth_id(*growth),
                verdict + " · " + say("class.growth." + growth_id(*growth)), growth->message};
    }
    if (!explanation.hints.empty() && !explanation.suspects.empty() &&
        explanation.suspects.front().edit.empty()) {
        const std::string& id = explanation.hints.front().id;
        return by_id("hint:", id.substr(explain::kCluePrefix.size()), {});
    }
    // Lines differ from one program to the next, but the kind of slip is shared.
    if (!explanation.suspects.empty()) {
        const std::string kind = code_of(explanation.suspects.front().kind);
        return {"suspect:" + code + ":" + kind, verdict + " · " + say("class.slip." + kind)};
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
    for (const engine::TestResult& test : result.tests) {
        mark.tests.push_back(test.verdict);
        mark.tests_run += test.verdict != Verdict::kSkip && !test.reused ? 1 : 0;
    }
    if (result.verdict != Verdict::kAC) {
        mark.mistake = name_mistake(result, explanation);
        mark.suspects = explanation.suspects;
        if (explanation.counterexample) {
            mark.mistake->small_example = small_example_of(*explanation.counterexample);
        } else if (const std::optional<size_t> visible = result.first_visible_failure()) {
            // In a lab, the failed test is the example. A hidden one is not for a lecture.
            const std::optional<engine::Evidence>& evidence =
                visible == result.first_failure ? result.evidence : result.visible_evidence;
            if (evidence && evidence->has(engine::Pane::Role::kTestSource)) {
                const engine::TestResult& test = result.tests[*visible];
                mark.mistake->small_example =
                    small_example_of({test.verdict, test.message, *evidence});
            }
        }
    }
    return mark;
}

std::string verdict_code(const ResultSummary& mark) {
    return std::string(mark.verdict ? problem::code_of(*mark.verdict) : "UNJUDGED");
}

}  // namespace judge::grade
