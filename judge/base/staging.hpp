#pragma once

// The hidden files behind StagedFile. Each is locked while its writer lives, so one without a lock
// was left by a judge that was killed.

#include "base/files.hpp"

namespace judge {

struct StagingFile {
    fs::path path;
    UniqueFd file;
};

// Beside `target`. A process's first one in a folder clears the abandoned ones there.
StagingFile open_staging_file(const fs::path& target, mode_t mode);

// Leaves any other file alone.
void remove_if_abandoned(const fs::path& file);

}  // namespace judge
