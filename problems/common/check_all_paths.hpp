// The stored paths are right in any order.
#pragma once

#include <map>

#include "checker.hpp"
#include "path_reader.hpp"

namespace maze {

// Each path as its direction letters, with its place in the output, from 1.
using PathSet = std::map<std::string, std::size_t>;

inline std::string directions_of(const Path& path) {
    std::string letters;
    for (std::size_t at = 1; at < path.size(); ++at) {
        letters += direction_between(path[at - 1], path[at]);
    }
    return letters;
}

inline PathSet read_all_paths(const Task& task, std::string_view text) {
    OutputReader reader(text);
    PathSet paths;
    if (read_no_path(reader)) {
        return paths;
    }
    while (!reader.at_end()) {
        if (is_dashes(reader.line())) {
            throw Fault{FaultKind::kEmptyPath, 0, {std::to_string(paths.size() + 1)}};
        }
        const PrintedPath path = read_path(reader, task);
        if (reader.at_end()) {
            throw Fault{FaultKind::kMissingDashes, reader.line_number()};
        }
        if (!is_dashes(reader.line())) {
            reader.reject_line(FaultKind::kExpectedDashes);
        }
        reader.advance();
        const std::size_t place = paths.size() + 1;
        const auto [entry, is_new] = paths.emplace(directions_of(path.cells), place);
        if (!is_new) {
            throw Fault{FaultKind::kRepeatedPath,
                        path.lines.front(),
                        {std::to_string(place), std::to_string(entry->second)}};
        }
    }
    return paths;
}

inline void check_all_paths(const Task& task, std::string_view answer, std::string_view output) {
    const PathSet expected = read_answer(read_all_paths, task, answer);
    const PathSet printed = read_all_paths(task, output);
    for (const auto& [directions, place] : printed) {
        if (!expected.contains(directions)) {
            throw JudgeError{"the output beats the stored answer, which lacks its valid path " +
                             std::to_string(place)};
        }
    }
    if (printed.empty() && !expected.empty()) {
        throw Fault{FaultKind::kPathExists};
    }
    if (printed.size() < expected.size()) {
        throw Fault{FaultKind::kMissingPaths,
                    0,
                    {std::to_string(printed.size()), std::to_string(expected.size())}};
    }
}

}  // namespace maze
