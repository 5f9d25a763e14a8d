#pragma once

#include <string>
#include <vector>

#include "base/files.hpp"
#include "compile/source.hpp"

namespace judge::intake {

// An IDE chooses a student's package, so each file is put where the driver looks for its class.
// The first `wanted` units are those that the problem names. A file that is in its place already
// stays as it is, and no line moves.
void fit_java_packages(std::vector<compile::SourceFile>& units, size_t wanted,
                       const std::vector<fs::path>& driver_files);

}  // namespace judge::intake
