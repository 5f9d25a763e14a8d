#pragma once

#include <string>
#include <vector>

#include "base/files.hpp"
#include "sandbox/protocol.hpp"

namespace judge::sandbox {

// All that a program may read: the system's programs and libraries, and `readable`, less the
// `secret` paths. A folder that holds a secret is replaced by its other entries. A readable path
// that lies inside a secret one stays, as an interpreter in a home folder must.
std::vector<VisiblePath> plan_view(const std::vector<std::string>& readable,
                                   const std::vector<fs::path>& secret);

}  // namespace judge::sandbox
