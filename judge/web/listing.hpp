#pragma once

// The problems that a visitor may see, with a person's terms and marks.

#include "term/marks.hpp"
#include "web/request_context.hpp"

namespace judge::web {

// A person's marks from what the visitor may see of their results: on every problem, or `only` one.
term::Marks marks_seen(const RequestContext& context, Id person,
                       const std::optional<std::string>& only = {});

struct ListedProblem {
    std::string id;
    Text title;
    std::optional<double> max_score;     // absent if the problem is broken
    const term::Terms* terms = nullptr;  // these three are the person's
    term::Mark mark;
    std::optional<size_t> attempts_left;
    bool is_held = false;
    double rubric_points = 0;  // they are part of `max_score`
};
// Those that the visitor may see; or the `only` one.
std::vector<ListedProblem> problems_of(const RequestContext& context, Id person,
                                       const std::optional<std::string>& only = {});
// Its id if it is gone or broken.
Text title_of_problem(const RequestContext& context, const std::string& id);

}  // namespace judge::web
