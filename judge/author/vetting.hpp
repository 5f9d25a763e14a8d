#pragma once

// What a test must pass before it joins a problem. A refusal is a UserError.

#include "engine/revision.hpp"

namespace judge {

void refuse_duplicate(Revision& revision, const Blob& input);

// The reference solution's output, or `given` made tidy if that is as right.
Blob settle_answer(Revision& revision, const Blob& input, const std::optional<NamedBlob>& given);

}  // namespace judge
