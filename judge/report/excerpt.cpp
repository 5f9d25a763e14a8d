#include "report/excerpt.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "base/lines.hpp"
#include "base/strings.hpp"
#include "base/unicode.hpp"

namespace judge::report {
namespace {

// Enough for one column, even of a character with accents on it.
constexpr size_t kBytesPerColumn = 8;

class ExcerptWriter {
public:
    ExcerptWriter(const Display& display, const Blob& text, size_t last_number)
        : display_(display),
          text_(text),
          digits_(std::to_string(last_number).size()),
          room_(display.room_after(digits_ + 7)) {}

    void add_line(size_t number, LineSpan line) {
        add_row(false, std::to_string(number), cut_to_width(printable_line(head(line)), room_));
    }

    void add_marked_line(size_t number, LineSpan line, Bytes column) {
        column = std::min(column, line.size);
        const std::string rest = head({line.start + column, line.size - column});
        const std::string word(rest.begin(), std::ranges::find_if(rest, is_blank));
        const std::string after = printable_line(rest);
        const size_t wanted = std::min(std::max<size_t>(1, display_width(after)), room_ / 2);
        const std::string before = tail({line.start, column}, room_ - wanted);
        const std::string shown = cut_to_width(after, room_ - display_width(before));
        const std::string whole_word = printable_line(word);
        const std::string marked = shown.starts_with(whole_word) ? whole_word : shown;
        add_row(true, std::to_string(number),
                before + display_.paint(Style::kMarked, marked) + shown.substr(marked.size()));
        const std::string carets(std::max<size_t>(1, display_width(marked)), '^');
        add_row(false, "",
                std::string(display_width(before), ' ') + display_.paint(Style::kBad, carets));
    }

    void add_remark(const Text& remark, bool marked = false) {
        add_row(marked, "", display_.words(remark, marked ? Style::kBad : Style::kDim));
    }

    const std::string& rendered() const { return rendered_; }

private:
    std::string head(LineSpan line) const {
        std::string buffer(std::min<Bytes>(line.size, room_ * kBytesPerColumn), '\0');
        return std::string(text_.read_at(line.start, buffer));
    }

    // Printable, and cut at the front to `columns`.
    std::string tail(LineSpan line, size_t columns) const {
        const Bytes skipped = line.size - std::min<Bytes>(line.size, room_ * kBytesPerColumn);
        const std::string bytes = head({line.start + skipped, line.size - skipped});
        std::string_view kept = bytes;
        size_t width = display_width(printable_line(kept));
        if (skipped == 0 && width <= columns) {
            return printable_line(kept);
        }
        while (width >= columns) {
            const std::string_view first = first_character(kept).bytes;
            width -= display_width(printable_line(first));
            kept.remove_prefix(first.size());
        }
        return "…" + printable_line(kept);
    }

    void add_row(bool marked, const std::string& number, const std::string& content) {
        rendered_ +=
            fmt::format("  {} {}{}{}\n", marked ? display_.paint(Style::kBad, ">") : " ",
                        display_.paint(Style::kDim, fmt::format("{:>{}} │", number, digits_)),
                        content.empty() ? "" : " ", content);
    }

    const Display& display_;
    const Blob& text_;
    size_t digits_;
    size_t room_;
    std::string rendered_;
};

// Which lines are shown, and what is said of the others.
struct LineWindow {
    LineWindow(const Blob& text, check::Place mark, size_t height) {
        const size_t count = scan_lines(text, [](size_t, LineSpan) {});
        last = std::min(count, std::max(height, mark.line + (height - 1) / 2));
        first = last - std::min(last, height) + 1;
        if (first > 1) {
            above = say("excerpt.earlier", first - 1);
        }
        if (last < count) {
            below = say("excerpt.more", count - last);
        } else if (count == 0 || mark.line > count) {
            below = say(count == 0 ? "excerpt.empty" : "excerpt.ends");
        }
    }

    bool holds(size_t number) const { return number >= first && number <= last; }

    size_t first = 0;
    size_t last = 0;
    Text above;
    Text below;
};

Excerpt::Line excerpt_line(const Blob& text, size_t number, LineSpan span, check::Place mark) {
    constexpr Bytes kLongestLine = 400;
    constexpr Bytes kKeptBeforeMark = 16;
    Excerpt::Line line{.number = number, .marked = number == mark.line};
    const Bytes column = line.marked ? std::min<Bytes>(mark.column, span.size) : 0;
    const Bytes skipped = column > kLongestLine / 2 ? column - kKeptBeforeMark : 0;
    std::string bytes(std::min(span.size - skipped, kLongestLine), '\0');
    text.read_at(span.start + skipped, bytes);
    if (skipped + bytes.size() < span.size) {
        bytes += "…";
    }
    const auto word = line.marked ? bytes.begin() + std::ptrdiff_t(column - skipped) : bytes.end();
    const auto word_end = std::find_if(word, bytes.end(), is_blank);
    line.before = (skipped != 0 ? "…" : "") + std::string(bytes.begin(), word);
    line.word.assign(word, word_end);
    line.after.assign(word_end, bytes.end());
    return line;
}

}  // namespace

std::string render_excerpt(const Display& display, const Blob& text, check::Place mark,
                           size_t height, size_t lines_before) {
    const LineWindow window(text, mark, height);
    ExcerptWriter writer(display, text, lines_before + window.last);
    if (!window.above.empty()) {
        writer.add_remark(window.above);
    }
    scan_lines(text, [&](size_t number, LineSpan line) {
        if (number == mark.line) {
            writer.add_marked_line(lines_before + number, line, mark.column);
        } else if (window.holds(number)) {
            writer.add_line(lines_before + number, line);
        }
    });
    if (!window.below.empty()) {
        writer.add_remark(window.below, mark.line > window.last);
    }
    return writer.rendered();
}

Excerpt excerpt_of(const Blob& text, check::Place mark, size_t height, size_t lines_before) {
    const LineWindow window(text, mark, height);
    Excerpt excerpt{.above = window.above, .below = window.below};
    scan_lines(text, [&](size_t number, LineSpan line) {
        if (window.holds(number)) {
            excerpt.lines.push_back(excerpt_line(text, number, line, mark));
            excerpt.lines.back().number += lines_before;
        }
    });
    return excerpt;
}

Excerpt source_excerpt(std::string_view source, size_t line, size_t height) {
    Excerpt excerpt = excerpt_of(Blob::of(without_byte_order_mark(source)), {line, 0}, height);
    for (Excerpt::Line& shown : excerpt.lines) {
        shown.before += std::exchange(shown.word, "");
        shown.before += std::exchange(shown.after, "");
    }
    return excerpt;
}

Json listing_data(const Excerpt& excerpt, Locale locale) {
    Json lines = Json::array();
    for (const Excerpt::Line& line : excerpt.lines) {
        lines.push_back({{"number", line.number},
                         {"marked", line.marked},
                         {"before", line.before},
                         {"word", line.word},
                         {"after", line.after}});
    }
    return {
        {"above", excerpt.above.in(locale)}, {"lines", lines}, {"below", excerpt.below.in(locale)}};
}

}  // namespace judge::report
