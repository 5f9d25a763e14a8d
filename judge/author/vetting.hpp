#pragma once

// What a test must pass before it joins a problem. A refusal is a UserError.

#include "engine/revision.hpp"

namespace judge::author {

// The names of its tests, by the hashes of their inputs.
std::map<Digest, std::string> tests_by_input(Revision& revision);
void refuse_duplicate(Revision& revision, const Blob& input);

// The reference solution's output, or `given` made tidy if that is as right. Where there
// is no reference, `given` is trusted.
Blob settle_answer(Revision& revision, const Blob& input, const std::optional<NamedBlob>& given);

}  // namespace judge::author
