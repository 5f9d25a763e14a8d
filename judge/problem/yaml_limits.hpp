#pragma once

#include <string>

namespace judge::problem {

// Throws a UserError as soon as the first document proves too large or too deep, and the library's
// exception if it is no YAML. An alias counts as what it stands for.
void require_yaml_within_limits(const std::string& text, const std::string& name);

}  // namespace judge::problem
