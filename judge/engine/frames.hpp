#pragma once

// The student's part of a stack trace: a sanitizer's, Python's or Java's.

#include "engine/student_files.hpp"

namespace judge::engine {

struct Frame {
    StudentFile file;
    size_t line = 0;
    std::string_view function;

    bool operator==(const Frame& other) const {
        return file.path == other.file.path && line == other.line && function == other.function;
    }
};

// The innermost first.
std::vector<Frame> own_frames(const Source& source, std::string_view trace);

// What follows the last `sign`. Empty if there is none.
std::string_view after_last(std::string_view text, std::string_view sign);

// The sanitizers write to stdout, because only the ends of stderr are kept.
std::string sanitizer_output(const Blob& output);

}  // namespace judge::engine
