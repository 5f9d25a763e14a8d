// Whole-file reading and writing.
#pragma once

#include <cstdio>
#include <optional>
#include <string>
#include <string_view>

namespace maze {

inline std::string read_all(std::FILE* stream) {
    std::string text;
    char block[1 << 16];
    while (const std::size_t count = std::fread(block, 1, sizeof block, stream)) {
        text.append(block, count);
    }
    return text;
}

inline bool write_all(std::FILE* stream, std::string_view text) {
    return std::fwrite(text.data(), 1, text.size(), stream) == text.size() &&
           std::fflush(stream) == 0;
}

inline std::optional<std::string> read_file(const std::string& path) {
    std::FILE* file = std::fopen(path.c_str(), "rb");
    if (file == nullptr) {
        return std::nullopt;
    }
    std::optional<std::string> text = read_all(file);
    if (std::ferror(file) != 0) {
        text.reset();
    }
    std::fclose(file);
    return text;
}

inline bool write_file(const std::string& path, std::string_view text) {
    std::FILE* file = std::fopen(path.c_str(), "wb");
    if (file == nullptr) {
        return false;
    }
    const bool written = write_all(file, text);
    return std::fclose(file) == 0 && written;
}

}  // namespace maze
