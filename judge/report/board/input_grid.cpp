// A format is learnt from many tests, and a trace has one input. So this goes by that text alone.

#include <algorithm>

#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "input_format/format.hpp"
#include "report/trace_board.hpp"

namespace judge::report {
namespace {

constexpr size_t kLongestGridSide = 60;
constexpr size_t kMostLinesAboveGrid = 3;

using InputLines = std::vector<std::string_view>;

std::vector<std::string> characters_in(std::string_view line) {
    std::vector<std::string> characters;
    while (!line.empty() && characters.size() <= kLongestGridSide) {
        characters.emplace_back(first_character(line).bytes);
        line.remove_prefix(characters.back().size());
    }
    return characters;
}

// A row is words, or else characters. Only characters that are no numbers may have blanks as cells.
std::optional<InputGrid> block_at(const InputLines& lines, size_t first, size_t rows, size_t cols) {
    if (rows == 0 || cols == 0 || std::max(rows, cols) > kLongestGridSide ||
        first + rows > lines.size()) {
        return std::nullopt;
    }
    for (const bool is_words : {true, false}) {
        InputGrid grid{rows, cols};
        for (size_t row = 0; row < rows; ++row) {
            const std::string_view line = lines[first + row];
            std::vector<std::string> cells = is_words ? split_words(line) : characters_in(line);
            if (!is_words && (cells.size() != cols || std::ranges::any_of(line, is_digit))) {
                cells = contains(trim(line), " ") ? decltype(cells)() : characters_in(trim(line));
            }
            if (cells.size() != cols) {
                break;
            }
            grid.cells.insert(grid.cells.end(), cells.begin(), cells.end());
        }
        if (grid.cells.size() == rows * cols) {
            return grid;
        }
    }
    return std::nullopt;
}

// The heights and widths that a line may state, the likeliest first.
std::vector<std::pair<size_t, size_t>> sizes_stated_by(std::string_view line) {
    std::vector<size_t> numbers;
    for (const std::string& word : split_words(line)) {
        const auto number = input_format::parse_int(word);
        numbers.push_back(number && *number > 0 ? static_cast<size_t>(*number) : 0);
    }
    std::vector<std::pair<size_t, size_t>> sizes;
    if (numbers.size() >= 2) {
        sizes.emplace_back(numbers[0], numbers[1]);
    }
    // "3 1" above "7 8 9" is a list, and "1" above "7" is a number.
    if (numbers.size() >= 2 && std::min(numbers[0], numbers[1]) > 1) {
        sizes.emplace_back(numbers[1], numbers[0]);
    }
    if (!numbers.empty() && numbers[0] > 1) {
        sizes.emplace_back(numbers[0], numbers[0]);
    }
    return sizes;
}

}  // namespace

std::optional<InputGrid> find_grid(std::string_view input) {
    InputLines lines = split_lines(without_byte_order_mark(input));
    std::erase_if(lines, [](std::string_view line) { return trim(line).empty(); });
    for (std::string_view& line : lines) {
        line.remove_suffix(line.ends_with('\r') ? 1 : 0);
    }
    for (size_t first = 1; first < std::min(lines.size(), kMostLinesAboveGrid + 1); ++first) {
        std::string above;
        for (size_t header = first; header-- > 0;) {
            above.insert(0, std::string(lines[header]) + " ");
            for (const auto& [rows, cols] : sizes_stated_by(above)) {
                // Among other lines, "1 2" above "3 4" is chance.
                if (auto grid = header == 0 || rows > 1 ? block_at(lines, first, rows, cols)
                                                        : std::nullopt) {
                    return grid;
                }
            }
        }
    }
    if (lines.size() < 2) {
        return std::nullopt;
    }
    for (const size_t cols : {split_words(lines[0]).size(), characters_in(lines[0]).size()}) {
        if (auto grid = cols > 1 ? block_at(lines, 0, lines.size(), cols) : std::nullopt) {
            return grid;
        }
    }
    return std::nullopt;
}

}  // namespace judge::report
