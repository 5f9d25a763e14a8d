#include "report/excerpt.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "base/strings.hpp"
#include "base/unicode.hpp"

namespace judge {
namespace {

// Enough for one column, even of a character with accents on it.
constexpr size_t kBytesPerColumn = 8;

struct LineSpan {
    Bytes start = 0;
    Bytes size = 0;  // without the line feed
};

// Calls `visit` with each line's number and span, and returns how many there are.
template <typename Visitor>
size_t scan_lines(const Blob& text, Visitor visit) {
    size_t count = 0;
    Bytes start = 0;
    Bytes offset = 0;
    text.for_each_chunk([&](std::string_view chunk) {
        for (size_t at = 0; (at = chunk.find('\n', at)) != std::string_view::npos; ++at) {
            visit(++count, LineSpan{start, offset + at - start});
            start = offset + at + 1;
        }
        offset += chunk.size();
    });
    if (start < text.size()) {
        visit(++count, LineSpan{start, text.size() - start});
    }
    return count;
}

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

}  // namespace

std::string render_excerpt(const Display& display, const Blob& text, Place mark, size_t height) {
    const size_t count = scan_lines(text, [](size_t, LineSpan) {});
    const size_t last = std::min(count, std::max(height, mark.line + (height - 1) / 2));
    const size_t first = last - std::min(last, height) + 1;

    ExcerptWriter writer(display, text, last);
    if (first > 1) {
        writer.add_remark(say("excerpt.earlier", first - 1));
    }
    scan_lines(text, [&](size_t number, LineSpan line) {
        if (number == mark.line) {
            writer.add_marked_line(number, line, mark.column);
        } else if (number >= first && number <= last) {
            writer.add_line(number, line);
        }
    });
    if (last < count) {
        writer.add_remark(say("excerpt.more", count - last));
    } else if (count == 0 || mark.line > count) {
        writer.add_remark(say(count == 0 ? "excerpt.empty" : "excerpt.ends"), mark.line != 0);
    }
    return writer.rendered();
}

}  // namespace judge
