// Reads an output line by line, forgiving blank lines, CRLF and blanks at the ends of a line.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "characters.hpp"
#include "fault.hpp"

namespace maze {

inline bool is_blank(char byte) {
    return byte == ' ' || (byte >= '\t' && byte <= '\r');
}

inline std::string_view trim(std::string_view text) {
    while (!text.empty() && is_blank(text.front())) {
        text.remove_prefix(1);
    }
    while (!text.empty() && is_blank(text.back())) {
        text.remove_suffix(1);
    }
    return text;
}

class OutputReader {
public:
    // Starts at the first line. No problem has an empty answer, so that is a fault.
    explicit OutputReader(std::string_view text) : rest_(text) {
        advance();
        if (at_end()) {
            throw Fault{FaultKind::kEmptyOutput};
        }
    }

    bool at_end() const { return line_.empty(); }
    std::string_view line() const { return line_; }

    // At the end, this stays the number of the last line that was not blank.
    int line_number() const { return line_number_; }

    void advance() {
        line_ = {};
        while (line_.empty() && !rest_.empty()) {
            const std::size_t end = rest_.find('\n');
            line_ = trim(rest_.substr(0, end));
            rest_.remove_prefix(end == rest_.npos ? rest_.size() : end + 1);
            ++lines_read_;
        }
        if (!at_end()) {
            line_number_ = lines_read_;
        }
    }

    void expect_end() const {
        if (!at_end()) {
            reject_line(FaultKind::kExpectedEnd);
        }
    }

    // A deceptive character is named in place of `kind`, as the line may look right to its author.
    [[noreturn]] void reject_line(FaultKind kind) const {
        constexpr std::size_t kSearchedBytes = 4096;
        const std::optional<Impostor> impostor = find_impostor(line_.substr(0, kSearchedBytes));
        if (!impostor) {
            throw Fault{kind, line_number_, {quote(line_)}};
        }
        if (impostor->looks_like == '\0') {
            throw Fault{
                FaultKind::kInvisibleCharacter, line_number_, {impostor->name, quote(line_)}};
        }
        throw Fault{FaultKind::kLookAlikeCharacter,
                    line_number_,
                    {impostor->name, quote(line_), std::string(1, impostor->looks_like)}};
    }

private:
    std::string_view rest_;
    std::string_view line_;
    int lines_read_ = 0;
    int line_number_ = 0;
};

}  // namespace maze
