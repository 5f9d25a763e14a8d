#pragma once

#include <string>
#include <vector>

namespace judge::cli {

// Runs a command line, reports any error, and returns the exit status. Only Interrupted and
// OutputLost come out of it.
int dispatch(std::vector<std::string> words);

}  // namespace judge::cli
