#pragma once

#include "intake/project.hpp"

namespace judge::intake {

// The file in which the program starts. There must be a source. Throws a UserError that names the
// files between which nothing decides.
const Project::File& choose_main_file(const Project& project, const std::string& problem);

}  // namespace judge::intake
