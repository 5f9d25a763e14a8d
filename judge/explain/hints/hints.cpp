#include "explain/hints/hints.hpp"

#include <algorithm>

#include "base/strings.hpp"
#include "engine/student_files.hpp"
#include "explain/counterexample/given.hpp"
#include "explain/hints/case_hints.hpp"
#include "explain/hints/file_hints.hpp"
#include "explain/hints/habits.hpp"
#include "explain/hints/misconception.hpp"
#include "explain/hints/output_hints.hpp"

namespace judge::explain {
namespace {

constexpr size_t kMaxHints = 3;
constexpr Bytes kLargestOutputToReview = 64 * kKiB;
constexpr size_t kNearLines = 2;

std::string lines_that_print(const Source& source) {
    const std::vector<std::string> calls = split_words("print cout puts putchar write");
    std::string lines;
    for (const engine::StudentFile& file : engine::student_files(source)) {
        for (const std::string_view line : split_lines(file.text)) {
            if (std::ranges::any_of(
                    calls, [&](const std::string& call) { return contains(line, call); })) {
                lines.append(line) += '\n';
            }
        }
    }
    return lines;
}

std::optional<Observation> observe_wrong_answer(const Subject& subject, const engine::TestRun& run,
                                                const std::optional<std::string>& own_prints,
                                                const Effort& effort) {
    Revision& revision = subject.inputs().revision();
    const Problem& problem = revision.problem();
    const engine::TestCase& test = run.test;
    const engine::Evidence& failure = *run.evidence;
    if (failure.has(engine::Pane::Role::kExpectedFile)) {
        return observe_file(test, failure);
    }
    if (test.is_command() &&
        (!test.judges_output ||
         revision.tools()
             .check({test.input, test.answer, failure.output(), test.checker_args})
             .accepted)) {
        return Observation{{"exit-status", say("hint.exit_status")}};
    }
    std::optional<Observation> general;
    const check::CompareOptions options =
        problem.checker ? check::CompareOptions() : compare_options_on(problem, test);
    // Of a slip in case or layout, the verdict's message has said all.
    if (failure.output().size() + failure.answer().size() <= kLargestOutputToReview &&
        !expects_pattern(problem, test) &&
        check::find_slip(failure.output(), failure.answer(), options) == check::Slip::kNone) {
        general = observe_output(failure.output().text(), failure.answer().text(),
                                 !subject.language().interpreted, options.counts_case(),
                                 problem.has_prompts, own_prints);
        // Another right answer need not have the same words or numbers.
        if (general && problem.takes_other_answers() && general->seen.id == "other-words") {
            general.reset();
        }
        general = general || !problem.reference || test.is_command()
                      ? general
                      : observe_cases(subject, run, effort);
    }
    if (test.is_command()) {
        return general;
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
           std::ranges::any_of(suspects, &Suspect::has_whole_repair);
}

}  // namespace

std::vector<Observation> observe(const Subject& subject, const Source& source, const Result& result,
                                 const engine::TestRun* failure, const Effort& effort) {
    Revision& revision = subject.inputs().revision();
    const Problem& problem = revision.problem();
    const Setting setting{
        .has_driver = !revision.tools().driver(*source.language).empty(),
        .has_arguments = std::ranges::any_of(
            problem.tests, [](const problem::Test& test) { return !test.args.empty(); }),
        .has_files = !problem.files.empty() ||
                     std::ranges::any_of(problem.tests,
                                         [](const problem::Test& test) {
                                             return !test.args.empty() || !test.files.empty() ||
                                                    !test.expected_files.empty();
                                         }),
        .common_files = revision.tools().common_files().files};
    std::vector<Observation> observations =
        observe_habits(source, setting, result.verdict, failure);
    if (failure != nullptr && result.verdict == Verdict::kWA) {
        const std::optional<std::string> own_prints =
            setting.has_driver ? std::optional(lines_that_print(source)) : std::nullopt;
        if (std::optional<Observation> seen =
                observe_wrong_answer(subject, *failure, own_prints, effort)) {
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
        if (!observation.supposed.empty() && (std::ranges::all_of(suspects, &Suspect::is_partial) ||
                                              std::ranges::any_of(suspects, agrees))) {
            hint.message = hint.message + " " + observation.supposed;
        }
    }
    return hints;
}

}  // namespace judge::explain
