#include "explain/localize/lab_lines.hpp"

#include <algorithm>

#include "engine/lab/partial_build.hpp"
#include "engine/lab/unmarked_runs.hpp"
#include "explain/localize/crash.hpp"
#include "explain/localize/hot_line.hpp"
#include "explain/localize/suspects.hpp"

namespace judge::explain {
namespace {

// Each build compiles the tests too, and each run starts their framework.
constexpr int kLabTimeFactor = 3;

}  // namespace

void find_lines_in_lab(Inputs& inputs, const Source& solution, const Result& result, Reader reader,
                       const Effort& effort, Explanation& explanation) {
    Revision& revision = inputs.revision();
    const Problem& problem = revision.problem();
    const std::optional<compile::Program> whole = revision.build(solution).program;
    if (!result.first_failure || !whole) {
        return;
    }
    // view_for() takes from a student all that was found on a hidden test, and leaves the note.
    const size_t test = *result.first_failure;
    const bool is_hidden = problem.groups[problem.tests[test].group].hidden;
    explanation.note = is_hidden && reader == Reader::kStudent ? say("lab_line.hidden") : Text();

    const bool is_endless = result.verdict == Verdict::kTLE || result.verdict == Verdict::kOLE;
    // A crash is told in the program's own words, which must not be able to quote hidden tests.
    // Only a checked build finds a cause of a wrong answer.
    if (!is_endless && (whole->language().checked || result.verdict != Verdict::kWA)) {
        if (const std::optional<compile::Program> program =
                is_hidden ? whole : engine::build_with_visible_tests(revision, solution).program) {
            explanation.crash = locate_crash_in_lab(revision, solution, *program, test, effort);
        }
    }
    std::optional<Suspect> observed =
        explanation.crash ? suspect_of(*explanation.crash, solution) : std::nullopt;
    explanation.suspects = best_suspects({}, observed);  // it stands even if the search fails

    const EditableSource editable(revision, solution, whole->source());
    const engine::TestCase failure = revision.tests().load(test);
    Effort patient = effort;
    patient.time *= kLabTimeFactor;
    // No edit brings back a test that was taken out of the build.
    EditSuspects by_edits = engine::tests_taken_out(whole->source()).empty()
                                ? suspects_by_edits(editable, inputs, result, &failure, patient)
                                : EditSuspects();
    explanation.shortfall = by_edits.shortfall;
    if (is_endless && std::ranges::all_of(by_edits.suspects, &Suspect::is_partial)) {
        const std::optional<SwitchedBuild> counter = SwitchedBuild::of(editable, {});
        observed = counter ? hot_line(editable, *counter, failure, effort) : std::nullopt;
    }
    explanation.suspects = best_suspects(std::move(by_edits.suspects), observed);
}

}  // namespace judge::explain
