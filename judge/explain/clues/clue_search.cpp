#include "explain/clues/clue_search.hpp"

#include <algorithm>
#include <set>

#include "base/strings.hpp"
#include "engine/sources.hpp"
#include "explain/counterexample/given.hpp"
#include "explain/counterexample/probe.hpp"
#include "explain/trace/lab_trace.hpp"

namespace judge::explain {
namespace {

constexpr size_t kGlanceSteps = 1500;
constexpr size_t kGlanceSizes[] = {3, 4, 2, 5};
// Large enough for repeated work to show.
constexpr size_t kSlowGlanceSizes[] = {4, 5, 6, 7};
constexpr Bytes kLargestGlancedInput = 512;
constexpr size_t kMostTestsGlancedAt = 100;
constexpr Duration kGlancingTime = 1500ms;

// Each glance starts a runtime.
size_t glances_in(const Language& language) {
    return language.is_native() ? 12 : language.interpreted ? 8 : 3;
}

// Generated inputs and visible tests, by turns.
std::vector<engine::TestCase> inputs_to_glance_at(Inputs& inputs, const engine::TestRun& example,
                                                  size_t count) {
    const Problem& problem = inputs.revision().problem();
    const bool is_slow = is_about_limits(example.result.verdict);
    const std::span<const size_t> sizes =
        is_slow ? std::span<const size_t>(kSlowGlanceSizes) : kGlanceSizes;
    std::vector<engine::TestCase> found;
    std::set<Digest> seen{example.test.given_hash()};
    const auto add = [&](std::optional<engine::TestCase> test) {
        if (test && !test->is_command() && test->input.size() <= kLargestGlancedInput &&
            seen.insert(test->given_hash()).second) {
            found.push_back(std::move(*test));
        }
    };
    size_t test = 0;
    for (size_t turn = 0; turn < 2 * count && found.size() < count; ++turn) {
        // What only an inferred format vouches for may be no valid input.
        if (inputs.can_generate() && !inputs.generates_by_guess()) {
            const auto made = inputs.generated(sizes[turn % sizes.size()], turn / sizes.size());
            add(made ? inputs.with_answer(*made) : std::nullopt);
        }
        if (is_slow && !found.empty()) {
            continue;  // the tests that are small enough are too small
        }
        for (const size_t before = found.size();
             test < std::min(problem.tests.size(), kMostTestsGlancedAt) && found.size() == before;
             ++test) {
            if (!problem.groups[problem.tests[test].group].hidden && !problem.tests[test].recipe) {
                add(inputs.revision().tests().load(test));
            }
        }
    }
    found.resize(std::min(found.size(), count));
    return found;
}

std::vector<Contrast::Run> glance_at_others(const Tracer& tracer, const Language& language,
                                            Inputs& inputs, const engine::TestRun& example,
                                            const Effort& effort) {
    const Deadline deadline(std::min(kGlancingTime, effort.time));
    const bool is_slow = is_about_limits(example.result.verdict);
    std::vector<Contrast::Run> runs;
    for (const engine::TestCase& test :
         inputs_to_glance_at(inputs, example, glances_in(language))) {
        if (deadline.has_passed()) {
            break;
        }
        Trace trace = tracer.glance(test, is_slow ? 2 * kGlanceSteps : kGlanceSteps, effort.stop);
        const bool passes =
            !trace.was_stopped &&
            inputs.revision()
                .tools()
                .check({test.input, test.answer, Blob::of(trace.output), test.checker_args})
                .accepted;
        runs.push_back({std::move(trace), passes});
    }
    return runs;
}

std::optional<Trace> glance_at_reference(Revision& revision, const engine::TestCase& test,
                                         const Effort& effort) try {
    const std::optional<problem::ProgramFiles>& files = revision.problem().reference;
    if (!files) {
        return std::nullopt;
    }
    const EditableSource reference(
        revision,
        engine::read_solution(revision.problem(), {.path = files->root, .hints = files->hints},
                              revision.engine().languages));
    Trace trace = Tracer(reference).glance(test, 2 * kGlanceSteps, effort.stop);
    return trace.steps.empty() ? std::nullopt : std::optional(std::move(trace));
} catch (const UserError&) {
    return std::nullopt;  // its language has no tracer
}

Trace trace_of_example(const Tracer& tracer, const engine::TestRun& example, const Effort& effort) {
    if (example.test.input.size() > kMaxTracedInput) {
        return {};
    }
    if (!is_about_limits(example.result.verdict)) {
        return tracer.trace(example.test, effort.stop);
    }
    // All of a slow run would take seconds. These are the same first steps, and no clue needs more.
    Trace trace = tracer.glance(example.test, 2 * kGlanceSteps, effort.stop);
    trace.ending = example.result.message;
    trace.differs = !trace.output.starts_with(
        example.evidence->output().text(std::min<Bytes>(trace.output.size(), kKiB)));
    return trace;
}

// Its letters in lower case and its digits, with one blank between numbers and no leading zeros.
std::string bare_values(std::string_view text) {
    std::string bare;
    for (size_t at = 0; at < text.size(); ++at) {
        const char letter = to_lower(text[at]);
        if (is_digit(letter) && (at == 0 || !is_digit(text[at - 1]))) {
            bare += at != 0 && text[at - 1] == '-' ? " -" : " ";
        }
        if ((is_digit(letter) && !(letter == '0' && bare.ends_with(' '))) ||
            (letter >= 'a' && letter <= 'z') || (letter & 0x80) != 0) {
            bare += letter;
        }
    }
    return bare;
}

// Where a value is wrong, the line that prints it is seldom to blame.
std::optional<Bytes> wrong_form_in(const Problem& problem, const Trace& trace,
                                   const engine::TestRun& example,
                                   std::span<const Observation> observations) {
    const engine::TestCase& test = example.test;
    if (example.result.verdict != Verdict::kWA || problem.checker || problem.has_prompts ||
        test.is_command() || trace.output.empty() ||
        test.answer.size() > 4 * trace.output.size() + kKiB) {
        return std::nullopt;
    }
    const std::string answer = test.answer.text();
    const auto is_of_form = [](const Observation& observation) {
        const std::string& id = observation.seen.id;
        return id == "prompt" || id == "extra-text" || id == "separator" || id == "precision";
    };
    const std::optional<check::Difference> difference =
        bare_values(trace.output) == bare_values(answer) ||
                std::ranges::any_of(observations, is_of_form)
            ? check::find_difference(Blob::of(trace.output), test.answer,
                                     compare_options_on(problem, test))
            : std::nullopt;
    if (!difference) {
        return std::nullopt;
    }
    const auto printed = std::string_view(trace.output).substr(difference->in_output);
    const auto expected = std::string_view(answer).substr(difference->in_answer);
    const auto [wrong, right] = std::ranges::mismatch(printed, expected);
    // Where a line break is missing, the line that prints next has done nothing wrong.
    if (wrong == printed.end() ||
        (right != expected.end() && *right == '\n' && !is_blank(*wrong))) {
        return std::nullopt;
    }
    return difference->in_output + static_cast<Bytes>(wrong - printed.begin());
}

}  // namespace

std::vector<TraceClue> search_for_clues(const Tracer& tracer, const Language& language,
                                        Inputs& inputs, const engine::TestRun& example,
                                        std::span<const Observation> observations,
                                        const Effort& effort) {
    Revision& revision = inputs.revision();
    const Verdict verdict = example.result.verdict;
    const Trace trace = trace_of_example(tracer, example, effort);
    Contrast contrast{
        .verdict = verdict,
        .wrong_form = wrong_form_in(revision.problem(), trace, example, observations)};
    if (verdict == Verdict::kWA && !revision.problem().takes_other_answers()) {
        contrast.answer_start = example.test.answer.text(1)[0];
    }
    if (!revision.problem().has_prompts) {
        contrast.others = glance_at_others(tracer, language, inputs, example, effort);
    }
    std::optional<std::optional<Trace>> reference;
    contrast.reference = [&]() -> const Trace* {
        const std::optional<Trace>& known =
            reference ? *reference
                      : reference.emplace(glance_at_reference(revision, example.test, effort));
        return known ? &*known : nullptr;
    };
    for (const Observation& observation : observations) {
        std::ranges::copy(observation.kinds, std::back_inserter(contrast.supposed));
    }
    return clues_of(trace, contrast);
}

std::vector<TraceClue> search_for_clues_in_lab(Revision& revision, const Source& solution,
                                               const Result& result, const Effort& effort) try {
    return result.first_failure ? clues_of(trace_of_unit_test(revision, solution,
                                                              *result.first_failure, effort.stop),
                                           {.verdict = result.verdict})
                                : std::vector<TraceClue>();
} catch (const UserError&) {
    return {};  // `judge trace` says why
}

}  // namespace judge::explain
