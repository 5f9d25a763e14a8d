#pragma once

#include "base/zip_writer.hpp"

namespace judge::exchange {

// A stack, with tests for the framework of this id. The paths are relative to the course.
FileTexts example_lab(const std::string& id, const std::string& framework);

}  // namespace judge::exchange
