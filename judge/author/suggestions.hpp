#pragma once

// Inputs that might make good tests. An inferred format cannot know all that a statement promises,
// so an author must look at each.

#include <stop_token>
#include <vector>

#include "author/audit.hpp"

namespace judge::author {

struct Suggestion {
    engine::TestCase test;  // with the reference's answer
    Text reason;
};

struct AcceptedWork {
    Id submission = 0;
    Source source;
};

// First those on which accepted work and the reference disagree, and then some of several sizes
// from the generator or the format. None is a test already.
std::vector<Suggestion> suggest_tests(Revision& revision, const std::vector<AcceptedWork>& accepted,
                                      const AuditProgress& progress, const std::stop_token& stop);

}  // namespace judge::author
