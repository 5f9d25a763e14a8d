#pragma once

#include "explain/explain.hpp"

namespace judge::term {

enum class Audience {
    kStaff,
    kLocalStudent,  // runs the judge in the course's folder, and so has the hidden tests anyway
    kStudent,       // on a server or in a graded report
};

// What an assignment keeps from its students, beside what the problem does.
struct FeedbackPolicy {
    problem::Feedback feedback = problem::Feedback::kLine;
    bool holds_hidden = false;  // the result is then that of the visible groups alone
};

// The one place that decides what a reader may see. It goes by the problem as it is now, not as it
// was when the result was made; `problem` is null if it is gone or broken.
//
// A student gets only the verdicts of hidden tests, which are named "group/#1" and so on, and no
// explanation that came from one. Of a JE only the verdict is left, since its details may quote any
// of the problem's files. No student, local or not, gets a suspect's edit, or more of an
// explanation than the problem's `feedback` allows.
explain::ExplainedResult view_for(Audience audience, explain::ExplainedResult whole,
                                  const Problem* problem, const FeedbackPolicy& policy = {});

}  // namespace judge::term
