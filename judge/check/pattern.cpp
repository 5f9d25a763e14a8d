#include "check/pattern.hpp"

#include <re2/re2.h>

#include "base/error.hpp"
#include "base/unicode.hpp"
#include "check/cursor.hpp"

namespace judge::check {
namespace {

constexpr std::string_view kOperators = R"(\.+*?()|[]{}^$)";

void drop_last_blanks(std::string& line) {
    while (!line.empty() && is_blank(line.back())) {
        line.pop_back();
    }
}

// Compiling costs far more than matching, so plain text and a repeated pattern are spared it.
class LinePattern {
public:
    explicit LinePattern(bool counts_case) {
        options_.set_log_errors(false);
        options_.set_never_capture(true);
        options_.set_case_sensitive(counts_case);
    }

    void set(const std::string& text, size_t line) {
        if (text == text_) {
            return;
        }
        text_ = text;
        compiled_.reset();
        if (text.find_first_of(kOperators) != std::string::npos &&
            !compiled_.emplace(text, options_).ok()) {
            throw JudgeError(
                say("compare.broken_pattern", line, printable_line(compiled_->error())));
        }
    }

    bool matches(const std::string& line) const {
        if (compiled_) {
            return RE2::FullMatch(line, *compiled_);
        }
        return options_.case_sensitive() ? line == text_ : to_lower(line) == to_lower(text_);
    }

private:
    RE2::Options options_;
    std::string text_;
    std::optional<RE2> compiled_;
};

// A pattern such as "(\d+ )+" may ask for the blanks at the line's end.
bool matches_but_for_last_blanks(const LinePattern& pattern, std::string& line) {
    if (line.ends_with('\r')) {
        line.pop_back();
    }
    if (pattern.matches(line)) {
        return true;
    }
    drop_last_blanks(line);
    return pattern.matches(line);
}

}  // namespace

std::optional<Difference> find_mismatch(const Blob& output, const Blob& patterns,
                                        bool counts_case) {
    Cursor in_output(output);
    Cursor in_patterns(patterns);
    LinePattern pattern(counts_case);
    std::optional<Difference> first;
    std::string line;
    // Past its end, either file has empty lines.
    for (size_t number = 1; in_patterns.has_more() || (!first && in_output.has_more()); ++number) {
        const Difference here{in_output.offset(), in_patterns.offset()};
        in_patterns.take_line(line);
        drop_last_blanks(line);
        pattern.set(line, number);
        if (!first) {
            in_output.take_line(line);
            first = matches_but_for_last_blanks(pattern, line) ? first : here;
        }
    }
    return first;
}

std::optional<Text> broken_pattern_in(const Blob& patterns) try {
    find_mismatch(Blob(), patterns, /*counts_case=*/true);
    return std::nullopt;
} catch (const JudgeError& error) {
    return error.text();
}

// RE2::QuoteMeta() would escape every space and comma too, and people edit these.
std::string as_patterns(std::string_view text) {
    std::string patterns;
    for (const char c : text) {
        if (kOperators.find(c) != std::string_view::npos) {
            patterns += '\\';
        }
        patterns += c;
    }
    return patterns;
}

}  // namespace judge::check
