#include "explain/hints/case_hints.hpp"

#include "base/strings.hpp"

namespace judge::explain {
namespace {

constexpr size_t kMostCasesTried = 12;

}  // namespace

std::optional<Observation> observe_cases(const Subject& subject, const engine::TestRun& failure,
                                         const Effort& effort) {
    const std::vector<engine::TestCase> cases =
        subject.inputs().cases_of(failure.test, kMostCasesTried);
    std::vector<engine::TestRun> runs;
    std::string answers;
    for (const engine::TestCase& input : cases) {
        std::optional<engine::TestRun> run = subject.run_briefly(input, effort);
        if (!run || run->result.verdict != Verdict::kAC) {
            return std::nullopt;
        }
        answers += run->evidence->answer().text() + "\n";
        runs.push_back(std::move(*run));
    }
    // Rows are cases only if each has an answer of its own. A case's number may differ.
    const std::vector<std::string> whole = split_words(failure.evidence->answer().text());
    std::vector<std::string> apart = split_words(answers);
    const auto is_same = [](const std::string& one, const std::string& together) {
        return one == together || one == "1:" || one == "#1" || one == "#1:";
    };
    if (runs.size() < 2 || whole.empty() || !std::ranges::equal(apart, whole, is_same)) {
        return std::nullopt;
    }
    const std::vector<std::string> first = split_words(runs.front().evidence->output().text());
    if (!first.empty() && split_words(failure.evidence->output().text()) == first) {
        return Observation{{"only-first-case", say("hint.first_case", runs.size())},
                           say("hint.first_case.cause"),
                           {FaultKind::kJump, FaultKind::kMissing, FaultKind::kExtra,
                            FaultKind::kLogic, FaultKind::kBlock, FaultKind::kComparison}};
    }
    return Observation{
        {"state-kept", say("hint.state_kept", runs.size())},
        say("hint.state_kept.cause"),
        {FaultKind::kReset, FaultKind::kMissing, FaultKind::kOrder, FaultKind::kStart}};
}

}  // namespace judge::explain
