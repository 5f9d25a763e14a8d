#include "check/layout.hpp"

#include "base/unicode.hpp"
#include "check/cursor.hpp"

namespace judge::check {
namespace {

constexpr Bytes kBlanksRead = 4 * kKiB;
constexpr size_t kBlanksColumns = 40;

// The blanks of one line round an offset. There may be none.
struct Gap {
    std::string blanks;  // the first of them
    Bytes size = 0;
    bool starts_line = false;
    bool ends_line = false;
    bool ends_file = false;
};

Gap gap_at(const Blob& file, Bytes offset) {
    Cursor cursor(file, offset);
    const Bytes start = cursor.start_of_run(is_blank_in_line);
    cursor.skip_blanks_in_line();
    Gap gap{.size = cursor.offset() - start, .ends_file = !cursor.has_more()};
    gap.ends_line = gap.ends_file || *cursor.next == '\n';
    gap.starts_line = start == 0 || *Cursor(file, start - 1).next == '\n';
    gap.blanks.resize(std::min(gap.size, kBlanksRead));
    file.read_at(start, gap.blanks);
    return gap;
}

Text in_words(const Gap& gap) {
    const auto is_all = [&](char c) {
        return gap.blanks.find_first_not_of(c) == std::string::npos;
    };
    if (gap.size == 0) {
        return say("layout.no_space");
    }
    if (is_all(' ')) {
        return gap.size == 1 ? say("layout.space") : say("layout.spaces", gap.size);
    }
    if (is_all('\t')) {
        return gap.size == 1 ? say("layout.tab") : say("layout.tabs", gap.size);
    }
    return gap.blanks == "\r"
               ? say("layout.return")
               : say("layout.blanks", cut_to_width(printable_line(gap.blanks), kBlanksColumns));
}

// Both lines end here, so every byte counts.
Text describe_line_end(const Gap& found, const Gap& expected, size_t line) {
    if (found.blanks == " " && expected.size == 0) {
        return say("layout.extra_last_space", line);
    }
    if (found.size != 0 && expected.size == 0) {
        return say("layout.extra_last_blanks", line, in_words(found));
    }
    if (found.size != expected.size || found.blanks != expected.blanks) {
        return say("layout.last_blanks", line, in_words(found), in_words(expected));
    }
    if (found.starts_line && found.size == 0) {
        return found.ends_file ? say("layout.no_last_empty_line")
                               : say("layout.extra_empty_line", line);
    }
    return say(found.ends_file ? "layout.no_last_break" : "layout.extra_last_break", line);
}

}  // namespace

Text describe_layout(const Blob& output, const Blob& answer, const LayoutFault& fault) {
    const Gap found = gap_at(output, fault.at.in_output);
    const Gap expected = gap_at(answer, fault.at.in_answer);
    if (found.ends_line && expected.ends_line) {
        return describe_line_end(found, expected, fault.line);
    }
    if (found.ends_line && found.starts_line) {
        return fault.is_only_fault ? say("layout.extra_empty_line", fault.line)
                                   : say("layout.is_empty", fault.line, fault.expected);
    }
    if (found.ends_line) {
        return say("layout.ends_early", fault.line, fault.expected);
    }
    if (expected.ends_line && expected.starts_line) {
        return fault.is_only_fault ? say("layout.no_empty_line", fault.line)
                                   : say("layout.not_empty", fault.line, fault.found);
    }
    if (expected.ends_line) {
        return say("layout.goes_on", fault.line, fault.found);
    }
    return say("layout.blanks_differ", fault.line, in_words(found), fault.found,
               in_words(expected));
}

}  // namespace judge::check
