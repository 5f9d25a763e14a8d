#pragma once

// What a student is told while results are held: an explanation made from the visible tests alone.
// Workers know no assignments, so the site asks for one, and the submission's next explanation job
// makes it in place of the whole one. It is kept beside that, and made again if it is lost.

#include "engine/revision.hpp"
#include "explain/counterexample/inputs.hpp"
#include "store/store.hpp"

namespace judge::worker {

// A problem without the tests of its hidden groups. It serves to explain, and not to score.
struct VisibleProblem {
    explicit VisibleProblem(const Revision& whole);

    Revision revision;
    explain::Inputs inputs{revision};
};

struct VisibleExplanation {
    problem::Feedback depth = problem::Feedback::kLine;
    Digest tests;   // of the names of those that were visible
    Digest result;  // that it explains; empty until it is finished
    Explanation explanation;

    static VisibleExplanation request(const Problem& problem, problem::Feedback depth);
    // False once the depth or the visible tests have changed, or the submission was judged again.
    bool answers(const VisibleExplanation& wanted, const term::StoredSubmission& stored) const;
    bool is_finished() const { return !result.empty(); }
    void finish(const term::StoredSubmission& stored);
};

// Absent if none was asked for.
std::optional<VisibleExplanation> find_visible_explanation(Store& store, Id submission);
void keep_visible_explanation(Store& store, Id submission, const VisibleExplanation& visible);

}  // namespace judge::worker
