#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace judge {

// One printable word that a POSIX shell reads as these bytes.
std::string shell_word(std::string_view bytes);
// The same for a path, which no program will take for an option.
std::string path_word(const std::string& path);
// `start`, as it is, and then each argument as a word.
std::string shell_command(std::string start, const std::vector<std::string>& args);
// A command that prints these bytes.
std::string printf_call(std::string_view bytes);

}  // namespace judge
