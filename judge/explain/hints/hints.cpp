#include "explain/hints/hints.hpp"

#include <algorithm>

#include "explain/hints/case_hints.hpp"
#include "explain/hints/habits.hpp"
#include "explain/hints/misconception.hpp"
#include "explain/hints/output_hints.hpp"

namespace judge::explain {
namespace {

constexpr size_t kMaxHints = 3;
constexpr Bytes kLargestOutputToReview = 64 * kKiB;
constexpr size_t kNearLines = 2;

std::optional<Observation> observe_wrong_answer(const Subject& subject,
                                                const engine::Evidence& failure,
                                                const Effort& effort) {
    const Problem& problem = subject.inputs().revision().problem();
    std::optional<Observation> general;
    const check::CompareOptions options = problem.checker
                                              ? check::CompareOptions()
                                              : check::parse_compare_options(problem.checker_args);
    // Of a slip in case or layout, the verdict's message has said all.
    if (failure.output().size() + failure.answer().size() <= kLargestOutputToReview &&
        !subject.inputs().uses_patterns() &&
        check::find_slip(failure.output(), failure.answer(), options) == check::Slip::kNone) {
        general = observe_output(failure.output().text(), failure.answer().text(),
                                 !subject.language().interpreted, options.counts_case());
        // Another right answer need not have the same words or numbers.
        if (general && problem.takes_other_answers() && general->seen.id == "other-words") {
            general.reset();
        }
        general = general || !problem.reference ? general : observe_cases(subject, failure, effort);
    }
    // The problem's own knows more.
    std::optional<Observation> own = general && !problem.visualizer
                                         ? std::nullopt
                                         : name_misconception(subject, failure, effort);
    return own ? own : general;
}

// An edit that mends the program elsewhere shows that the habit does no harm here.
bool is_harmless(const Observation& habit, std::span<const Suspect> suspects) {
    const auto is_near = [&](const Suspect& suspect) {
        return suspect.file == habit.file && suspect.line + kNearLines >= habit.line &&
               suspect.line <= habit.line + kNearLines;
    };
    return habit.line != 0 && std::ranges::none_of(suspects, is_near) &&
           std::ranges::any_of(suspects,
                               [](const Suspect& suspect) { return !suspect.edit.empty(); });
}

}  // namespace

std::vector<Observation> observe(const Subject& subject, const Source& source, const Result& result,
                                 const engine::Evidence* failure, const Effort& effort) {
    const bool has_driver = !subject.inputs().revision().tools().driver(*source.language).empty();
    std::vector<Observation> observations =
        observe_habits(source, has_driver, result.verdict, failure);
    if (failure != nullptr && result.verdict == Verdict::kWA) {
        if (std::optional<Observation> seen = observe_wrong_answer(subject, *failure, effort)) {
            observations.insert(observations.begin(), std::move(*seen));
        }
    }
    observations.resize(std::min(observations.size(), kMaxHints));
    return observations;
}

std::vector<Hint> hints_from(std::span<const Observation> observations,
                             std::span<const Suspect> suspects) {
    std::vector<Hint> hints;
    for (const Observation& observation : observations) {
        const auto agrees = [&](const Suspect& suspect) {
            return std::ranges::count(observation.kinds, suspect.kind) != 0;
        };
        if (is_harmless(observation, suspects)) {
            continue;
        }
        Hint& hint = hints.emplace_back(observation.seen);
        if (!observation.supposed.empty() &&
            (suspects.empty() || std::ranges::any_of(suspects, agrees))) {
            hint.message = hint.message + " " + observation.supposed;
        }
    }
    return hints;
}

}  // namespace judge::explain
