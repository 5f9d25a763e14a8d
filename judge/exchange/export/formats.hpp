#pragma once

// The formats of `judge export`. To add one, write its function and give it a row in formats.cpp.

#include <functional>
#include <span>

#include "base/zip_writer.hpp"
#include "engine/engine.hpp"
#include "problem/problem.hpp"

namespace judge::exchange {

struct ExportRequest {
    const Problem& problem;
    fs::path course_root;
    fs::path out;
    Locale locale = Locale::kEnglish;             // of what students will read
    std::optional<sandbox::Isolation> isolation;  // as asked for, if it was
    std::function<Engine&()> engine;  // made on the first call, for formats that run programs
};

struct ExportFormat {
    std::string_view name;
    // Returns what the user should know next, such as what the format could not express.
    std::vector<Text> (*write)(const ExportRequest&, ZipWriter&);
};

std::span<const ExportFormat> export_formats();

struct Exported {
    size_t files = 0;
    std::vector<Text> notes;
};

// Writes the whole zip or nothing. It replaces an earlier zip, but no other file.
Exported export_problem(const ExportFormat& format, const ExportRequest& request);

}  // namespace judge::exchange
