#pragma once

#include "author/new_test.hpp"
#include "web/request_context.hpp"

namespace judge::web {

// Of the form that adds or corrects a test. `kept` are files that it has already.
author::NewTest pasted_test(const RequestContext& context, const Problem& problem,
                            std::vector<NamedBlob> kept = {});
// The problem's groups as options, with `sample` even if it has no tests yet.
Json group_options(const RequestContext& context, const Problem& problem, std::string chosen);

}  // namespace judge::web
