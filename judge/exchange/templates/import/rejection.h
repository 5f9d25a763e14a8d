// For the checker of an imported problem: reading its files, and saying where an output differs.
#pragma once

#include <cstdio>
#include <string>

constexpr int kAccepted = 42;
constexpr int kRejected = 43;

inline bool is_blank(int c) {
    return c == ' ' || (c >= '\t' && c <= '\r');
}

inline std::string read_all(std::FILE* file) {
    std::string text;
    char chunk[1 << 16];
    while (const size_t size = std::fread(chunk, 1, sizeof chunk, file)) {
        text.append(chunk, size);
    }
    return text;
}

inline std::string without_blanks(const std::string& text) {
    std::string rest;
    for (const char c : text) {
        rest.append(is_blank(c) ? 0 : 1, c);
    }
    return rest;
}

inline std::string in_lower_case(std::string text) {
    for (char& c : text) {
        c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
    }
    return text;
}

// `place` is the first byte of the output that does not fit.
inline int reject(const std::string& folder, const std::string& answer, const std::string& output,
                  size_t place) {
    size_t number = 1;
    for (size_t i = 0; i < place; ++i) {
        number += output[i] == '\n' ? 1 : 0;
    }
    const std::string line = std::to_string(number);
    std::string english = "line " + line + " differs from the expected output";
    std::string chinese = "第 " + line + " 行与期望的输出不同";
    if (in_lower_case(answer) == in_lower_case(output)) {
        english += ". Only capital and small letters differ";
        chinese += "。只有字母的大小写不同";
    } else if (without_blanks(answer) == without_blanks(output)) {
        english += ". Only spaces or line breaks differ";
        chinese += "。只有空格或换行不同";
    }
    const auto write = [&](const char* name, const std::string& text) {
        if (std::FILE* file = std::fopen((folder + "/" + name).c_str(), "w")) {
            std::fputs(text.c_str(), file);
            std::fclose(file);
        }
    };
    write("line.txt", line);
    write("teammessage.txt", english);
    write("teammessage.zh.txt", chinese);
    return kRejected;
}
