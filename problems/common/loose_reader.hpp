// Reads what a wrong output may have meant. Unlike a checker's readers, nothing here refuses.
#pragma once

#include <algorithm>
#include <charconv>

#include "path_reader.hpp"

namespace maze {

inline bool is_digit(char byte) {
    return byte >= '0' && byte <= '9';
}

inline bool is_letter(char byte) {
    return (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z');
}

// Latin or Chinese words, as against digits and signs.
inline bool has_words(std::string_view text) {
    while (!text.empty()) {
        const Character character = first_character(text);
        if (is_letter(text[0]) || !character.valid ||
            (character.code >= 0x4E00 && character.code <= 0x9FFF)) {
            return true;
        }
        text.remove_prefix(character.bytes);
    }
    return false;
}

// Removes the first line from `text`, and returns it trimmed.
inline std::string_view take_line(std::string_view& text) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    return trim(line);
}

inline std::optional<long long> lone_number(std::string_view text) {
    text = trim(text);
    long long number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    return error == std::errc() && end == text.data() + text.size() ? std::optional(number)
                                                                    : std::nullopt;
}

// Removes everything up to the end of the first number, and returns that number's text.
inline std::string_view take_number(std::string_view& text) {
    std::size_t begin = 0;
    while (begin < text.size() && !is_digit(text[begin])) {
        ++begin;
    }
    std::size_t end = begin;
    while (end < text.size() && is_digit(text[end])) {
        ++end;
    }
    if (begin > 0 && begin < end && text[begin - 1] == '-') {
        --begin;
    }
    const std::string_view number = text.substr(begin, end - begin);
    text.remove_prefix(end);
    return number;
}

inline std::optional<long long> last_number(std::string_view text) {
    std::string_view last;
    for (auto number = take_number(text); !number.empty(); number = take_number(text)) {
        last = number;
    }
    return lone_number(last);
}

using Paths = std::vector<Path>;

// The lines that are cells. If `dashes_part`, a line of dashes ends a path, even an empty one.
inline Paths cells_on_lines(std::string_view text, bool dashes_part) {
    Paths paths(1);
    while (!text.empty()) {
        const std::string_view line = take_line(text);
        if (const std::optional<Cell> cell = parse_cell(line)) {
            paths.back().push_back(*cell);
        } else if (dashes_part && is_dashes(line) && (paths.size() == 1 || !paths.back().empty())) {
            paths.emplace_back();
        }
    }
    if (paths.size() > 1 && paths.back().empty()) {
        paths.pop_back();
    }
    return paths;
}

inline bool has_only_cells(std::string_view text, bool dashes_part) {
    while (!text.empty()) {
        const std::string_view line = take_line(text);
        if (!line.empty() && !parse_cell(line) && !(dashes_part && is_dashes(line))) {
            return false;
        }
    }
    return true;
}

// Every "(row,col)", wherever it stands.
inline Path cells_in_brackets(std::string_view text) {
    Path cells;
    std::size_t open = text.npos;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (text[at] == '(') {
            open = at;
        } else if (text[at] == ')' && open != text.npos) {
            if (const std::optional<Cell> cell = parse_cell(text.substr(open, at - open + 1))) {
                cells.push_back(*cell);
            }
            open = text.npos;
        }
    }
    return cells;
}

// All numbers, two to a cell; empty if they do not pair up.
inline Path cells_from_numbers(std::string_view text) {
    Path cells;
    for (auto first = take_number(text); !first.empty(); first = take_number(text)) {
        const std::optional<int> row = parse_coordinate(first);
        const std::optional<int> col = parse_coordinate(take_number(text));
        if (!row || !col) {
            return {};
        }
        cells.push_back({*row, *col});
    }
    return cells;
}

inline Paths split_after(const Path& cells, Cell end) {
    Paths paths(1);
    for (const Cell cell : cells) {
        if (!paths.back().empty() && paths.back().back() == end) {
            paths.emplace_back();
        }
        paths.back().push_back(cell);
    }
    return paths;
}

}  // namespace maze
