#pragma once

#include "compile/source.hpp"
#include "intake/project.hpp"

namespace judge::intake {

// Each file of a build, and its path there.
using Places = std::vector<std::pair<const Project::File*, fs::path>>;

// An IDE finds a header in its include folders, and Windows by any letter case and either slash.
// These one-line headers, where the compiler will look, lead it to the real ones.
std::vector<compile::SourceFile> signposts_for(const Places& places);

}  // namespace judge::intake
