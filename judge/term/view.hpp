#pragma once

// The one place that decides what a reader may see. Whatever writes for a student takes a View.

#include "explain/explain.hpp"
#include "term/progress.hpp"
#include "term/records.hpp"
#include "term/reviews.hpp"
#include "term/run_outcome.hpp"
#include "term/traced_run.hpp"

namespace judge::term {

enum class Audience {
    kStaff,
    kLocalStudent,  // runs the judge in the course's folder, and so has the hidden tests anyway
    kStudent,       // on a server or in a graded report
};

// What an assignment keeps from its students, beside what the problem does.
struct FeedbackPolicy {
    problem::Feedback feedback = problem::Feedback::kLine;
    bool holds_hidden = false;
};

// One reader of one problem's work.
struct Viewer {
    Audience audience = Audience::kStudent;
    // As it is now, not as it was when the work was judged. Null if it is gone or broken.
    const Problem* problem = nullptr;
    FeedbackPolicy policy;

    // What the problem and the assignment both allow students.
    problem::Feedback feedback() const;
    // Whether the reader gets the result of the visible groups alone.
    bool holds_hidden() const;
    // Whether a run on the reader's own input is compared with the reference's answer.
    bool checks_own_input() const;
    // Whether the reader may step through a program.
    bool may_trace() const;
};

// A value with nothing in it that its reader may not see. Only view_for() can make one.
template <typename Value>
class View {
public:
    const Value& operator*() const { return value_; }
    const Value* operator->() const { return &value_; }
    operator const Value&() const { return value_; }  // NOLINT(google-explicit-constructor)

private:
    friend class Gate;  // in view.cpp
    explicit View(Value value) : value_(std::move(value)) {}

    Value value_;
};

using ResultView = View<explain::ExplainedResult>;
using RunView = View<RunOutcome>;
using TraceView = View<TracedRun>;

// A student gets only the verdicts of hidden tests, which are named "group/#1" and so on, and no
// explanation that came from one. With `feedback` at "verdict", that goes for all but the samples.
// Of a JE only the verdict is left, since its details may quote any of the problem's files. No
// student, local or not, gets a suspect's edit, or more of an explanation than `feedback` allows.
//
// While results are held, the result is that of the visible groups alone. The explanation is then
// dropped, since hidden tests went into it.
ResultView view_for(const Viewer& viewer, explain::ExplainedResult whole);

// All that is known of a submission.
struct WholeSubmission {
    StoredSubmission stored;
    LiveProgress progress;
    // Without it, a standing that is held is not shown at all.
    std::optional<explain::ExplainedResult> judged;
    // These stand in for the explanation and for `stored.explaining` while results are held.
    Explanation visible_explanation;
    bool awaits_visible_explanation = false;
};

struct ShownSubmission : StoredSubmission {
    LiveProgress::Stage stage = LiveProgress::Stage::kIdle;
    std::uint64_t version = 0;  // changes with any news for this reader
    size_t total = 0;           // of tests, while it is judged
    size_t ended = 0;
    std::vector<engine::TestResult> tests_so_far;  // names and verdicts
    std::optional<ResultView> view;                // of the result
};
using SubmissionView = View<ShownSubmission>;

SubmissionView view_for(const Viewer& viewer, WholeSubmission whole);

// It may have been run while more was allowed.
RunView view_for(const Viewer& viewer, RunOutcome whole);

// So may this. A student gets nothing but a fault if `feedback` is "verdict", or if the input came
// from a test that is hidden. Clues need "line". What the reference says of another input than a
// test's goes only where own inputs are checked, or with a counterexample.
TraceView view_for(const Viewer& viewer, TracedRun whole);

// What the staff wrote on one submission.
struct WholeReview {
    std::optional<Review> review;
    std::vector<Comment> comments;
    std::vector<SecondLook> second_looks;
};

using ReviewView = View<WholeReview>;

// A student gets only what is released.
ReviewView view_for(const Viewer& viewer, WholeReview whole);

}  // namespace judge::term
