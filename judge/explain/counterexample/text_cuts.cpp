#include "explain/counterexample/text_cuts.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "base/strings.hpp"

namespace judge::explain {
namespace {

constexpr size_t kMostLettersCut = 20'000;

bool has_letters(std::string_view line) {
    return std::ranges::any_of(line, [](char c) {
        return (to_lower(c) >= 'a' && to_lower(c) <= 'z') || static_cast<unsigned char>(c) > 127;
    });
}

// Such as JSON, source code or a maze.
bool is_nested_or_grid(std::string_view text) {
    const auto lines = split_lines(text);
    return text.find_first_of("{}[]<>") != std::string_view::npos ||
           (lines.size() > 1 && std::ranges::all_of(lines, [&](std::string_view line) {
                return line.size() == lines.front().size();
            }));
}

}  // namespace

TextCuts TextCuts::of_lines(std::string_view text, bool keeps_first) {
    TextCuts cuts;
    const size_t end = text.find_last_not_of("\r\n") + 1;
    cuts.separator_ = contains(text, "\r\n") ? "\r\n" : "\n";
    cuts.tail_ = text.substr(end);
    for (std::string_view line : split_lines(text.substr(0, end))) {
        line.remove_suffix(line.ends_with('\r') ? 1 : 0);
        if (keeps_first && cuts.head_.empty()) {
            cuts.head_ = std::string(line) + cuts.separator_;
        } else {
            cuts.pieces_.emplace_back(line);
        }
    }
    return cuts;
}

TextCuts TextCuts::of_table(std::string_view text) {
    const std::string_view first = text.substr(0, text.find('\n'));
    const size_t mark = first.find_first_of(",;\t");
    if (mark == std::string_view::npos || !has_letters(first) ||
        first.substr(mark + 1).starts_with(' ')) {
        return {};
    }
    const TextCuts cuts = of_lines(text, true);
    // A quoted field may run on to the next line.
    const auto is_row = [&](const std::string& row) {
        return row.find(first[mark]) != std::string::npos && std::ranges::count(row, '"') % 2 == 0;
    };
    return std::ranges::all_of(cuts.pieces_, is_row) ? cuts : TextCuts();
}

TextCuts TextCuts::of_prose(std::string_view text) {
    if (std::ranges::any_of(text, is_digit) || is_nested_or_grid(text) || !has_letters(text)) {
        return {};
    }
    TextCuts cuts = of_lines(text, false);
    if (cuts.pieces_.size() != 1) {
        return cuts;
    }
    const std::string line = cuts.pieces_.front();
    cuts.pieces_ = split_words(line);
    cuts.separator_ = " ";
    if (cuts.pieces_.size() == 1 && line.size() <= kMostLettersCut &&
        std::ranges::all_of(line, [](char c) { return c > ' ' && c <= '~'; })) {
        cuts.pieces_.clear();
        cuts.separator_.clear();
        for (const char letter : line) {
            cuts.pieces_.emplace_back(1, letter);
        }
    }
    return cuts;
}

TextCuts TextCuts::of_records(std::string_view text) {
    const auto is_record = [](std::string_view line) {
        return has_letters(line) || trim(line).empty();
    };
    return !is_nested_or_grid(text) && std::ranges::all_of(split_lines(text), is_record) &&
                   std::ranges::none_of(text.substr(0, text.find('\n')), is_digit)
               ? of_lines(text, true)
               : TextCuts();
}

std::optional<std::string> TextCuts::at(size_t number) const {
    const size_t count = pieces_.size();
    for (size_t parts = 2; count > 1 && parts < 2 * count; parts *= 2) {
        const size_t chunks = std::min(parts, count);
        if (number < chunks) {
            std::vector<std::string_view> kept(pieces_.begin(), pieces_.end());
            kept.erase(kept.begin() + static_cast<std::ptrdiff_t>(count * number / chunks),
                       kept.begin() + static_cast<std::ptrdiff_t>(count * (number + 1) / chunks));
            return head_ + fmt::to_string(fmt::join(kept, separator_)) + tail_;
        }
        number -= chunks;
    }
    return std::nullopt;
}

std::string TextCuts::reversed() const {
    return head_ + fmt::to_string(fmt::join(pieces_.rbegin(), pieces_.rend(), separator_)) + tail_;
}

}  // namespace judge::explain
