#pragma once

#include "engine/result.hpp"

namespace judge::worker {

// The result with the problem's tests and groups as they are now, matched by name. Tests that it
// has not met are SKIP. Once a test is added, an old result's indices may point at hidden ones.
Result remap_tests(Result result, const Problem& problem);

}  // namespace judge::worker
