// Reads a test's input line by line, and allows exactly one way to write it.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "characters.hpp"

namespace maze {

struct InputError {
    int line = 0;
    std::string expected;
    std::string found;

    std::string text() const {
        return "line " + std::to_string(line) + ": expected " + expected + ", found " + found;
    }
};

class StrictReader {
public:
    explicit StrictReader(std::string_view text) : rest_(text) {}

    // The next line, which must hold `count` fields with single spaces between them.
    std::vector<std::string_view> fields(int count, const std::string& what) {
        const std::string_view line = next_line(what);
        std::vector<std::string_view> found = split(line);
        if (found.size() != static_cast<std::size_t>(count)) {
            const bool too_short = found.size() < static_cast<std::size_t>(count);
            fail(what, std::to_string(found.size()) + (found.size() == 1 ? " value" : " values") +
                           (too_short ? " (too few): " : " (too many): ") + quote(line));
        }
        return found;
    }

    int integer(std::string_view field, int least, int most, const std::string& what) const {
        const std::string expected =
            what + " from " + std::to_string(least) + " to " + std::to_string(most);
        constexpr std::size_t kMaxDigits = 9;
        if (field.size() > kMaxDigits || field.find_first_not_of("0123456789") != field.npos) {
            fail(expected, quote(field));
        }
        if (field.size() > 1 && field[0] == '0') {
            fail(expected, quote(field) + " with a leading zero");
        }
        const int value = std::stoi(std::string(field));
        if (value < least || value > most) {
            fail(expected, std::to_string(value));
        }
        return value;
    }

    void expect_end() {
        if (!rest_.empty()) {
            ++line_number_;
            const std::string_view line = rest_.substr(0, rest_.find('\n'));
            fail("the end of the input", line.empty() ? "an empty line" : quote(line));
        }
    }

    [[noreturn]] void fail(const std::string& expected, const std::string& found) const {
        throw InputError{line_number_, expected, found};
    }

private:
    std::string_view next_line(const std::string& what) {
        ++line_number_;
        if (rest_.empty()) {
            fail(what, "the end of the input");
        }
        const std::size_t end = rest_.find('\n');
        if (end == rest_.npos) {
            fail("a newline at the end of the line", "the end of the input");
        }
        if (end == 0) {
            fail(what, "an empty line");
        }
        const std::string_view line = rest_.substr(0, end);
        rest_.remove_prefix(end + 1);
        return line;
    }

    std::vector<std::string_view> split(std::string_view line) const {
        std::vector<std::string_view> found;
        std::size_t begin = 0;
        for (std::size_t at = 0; at <= line.size(); ++at) {
            if (at < line.size() && line[at] != ' ') {
                check_character(line.substr(at));
                continue;
            }
            if (at == begin) {
                fail("single spaces between values", "an extra space");
            }
            found.push_back(line.substr(begin, at - begin));
            begin = at + 1;
        }
        return found;
    }

    void check_character(std::string_view text) const {
        if (text[0] == ',') {
            fail("spaces between values", "a comma");
        } else if (text[0] == '\t') {
            fail("spaces between values", "a tab");
        } else if (text[0] == '\r') {
            fail("a line that ends in LF", "a carriage return");
        } else if (text[0] < '!' || text[0] > '~') {
            const std::size_t bytes = first_character(text).bytes;
            const std::optional<Impostor> impostor = find_impostor(text.substr(0, bytes));
            fail("plain ASCII text", impostor ? impostor->name : quote(text.substr(0, bytes)));
        }
    }

    std::string_view rest_;
    int line_number_ = 0;
};

}  // namespace maze
