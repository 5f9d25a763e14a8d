#pragma once

#include <string>

#include "base/fd.hpp"
#include "base/units.hpp"

namespace judge::sandbox {

// A file of /proc. Empty if the process has gone.
inline std::string read_proc(const std::string& path) {
    const UniqueFd file(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
    std::string text;
    char buffer[4096];
    for (ssize_t size = 0;
         text.size() < 256 * kKiB && (size = ::read(file.get(), buffer, sizeof buffer)) > 0;) {
        text.append(buffer, static_cast<size_t>(size));
    }
    return text;
}

}  // namespace judge::sandbox
