#include "engine/harness/unit.hpp"

#include "base/error.hpp"
#include "base/strings.hpp"
#include "engine/outcome.hpp"

namespace judge::engine {
namespace {

constexpr Bytes kLongestFailure = 2 * kKiB;

// Of a run that ended well. A JudgeError if the program has no such test.
Outcome reported_outcome(const sandbox::Facts& facts, const std::string& token) {
    const Blob* file = find_blob(facts.files, "report");
    const std::string report = file != nullptr ? file->text(kLongestFailure) : "";
    const auto says = [&](const char* word) {
        return report.starts_with(token + "\n" + word + "\n");
    };
    if (says("passed")) {
        return {};
    }
    if (says("none")) {
        throw JudgeError(say("unit.not_built"));
    }
    if (!says("failed")) {
        return {Verdict::kRE, say("unit.ended_early")};
    }
    std::string_view failure = trim(std::string_view(report).substr(report.find("\nfailed\n") + 8));
    failure.remove_prefix(failure.starts_with(compile::kHere) ? compile::kHere.size() : 0);
    return {Verdict::kWA, failure};
}

}  // namespace

void UnitHarness::prepare(Source& whole) const {
    if (whole.language->unit_tests == nullptr) {
        throw JudgeError(say("unit.no_language", whole.language->name));
    }
    whole.language = whole.language->unit_tests.get();
}

TestRun UnitHarness::run(const compile::Program& program, const TestCase& test,
                         const problem::ProblemLimits& limits, const std::stop_token& stop) {
    const std::string token = random_token();  // new for each run, so no report is written ahead
    auto [result, facts] = run_within(limits, program, test, [&](sandbox::Request request) {
        request.environment.push_back("JUDGE_TOKEN=" + token);
        request.collect = "out";
        return engine_.sandbox.run(std::move(request), stop);
    });
    if (result.verdict == Verdict::kAC) {
        Outcome outcome = reported_outcome(facts, token);
        result.verdict = outcome.verdict;
        result.message = std::move(outcome.message);
    }
    Evidence evidence{.error_output = std::move(facts.error_output)};
    if (!facts.output.empty()) {
        evidence.panes.push_back({Pane::Role::kOutput, facts.output});
    }
    return {std::move(result), std::move(evidence), test};
}

}  // namespace judge::engine
