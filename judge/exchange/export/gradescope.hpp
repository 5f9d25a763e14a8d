#pragma once

#include "exchange/export/formats.hpp"

namespace judge::exchange {

// The autograder: its scripts, the problem, and this very program with its libraries.
std::vector<Text> write_gradescope(const ExportRequest& request, ZipWriter& zip);

}  // namespace judge::exchange
