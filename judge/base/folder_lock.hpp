#pragma once

#include "base/files.hpp"

namespace judge {

// Waits for its turn. A lock on the folder itself leaves no file behind, and ends with the process
// that holds it.
UniqueFd lock_folder(const fs::path& folder);

}  // namespace judge
