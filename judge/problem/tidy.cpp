#include "problem/tidy.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/error.hpp"
#include "base/strings.hpp"
#include "base/unicode.hpp"

namespace judge::problem {
namespace {

// What word processors and Chinese input methods put in place of a space.
constexpr std::string_view kWideBlanks[] = {"\u00a0", "\u3000"};

bool has_plain_line_ends(const Blob& file, bool ends_last_line) {
    bool plain = file.text(kByteOrderMark.size()) != kByteOrderMark;
    char last = '\n';
    file.for_each_chunk([&](std::string_view chunk) {
        plain = plain && !contains(chunk, "\r");
        last = chunk.back();
    });
    return plain && (last == '\n' || !ends_last_line);
}

// Terminals know the bell, the backspace and the escape.
bool is_foreign_to_text(char c) {
    return static_cast<unsigned char>(c) < ' ' && (c < '\a' || c > '\r') && c != '\x1b';
}

// Small numbers of 16 bits have zeros in the same places.
bool is_utf16_text(std::string_view start) {
    if (!looks_like_utf16(start)) {
        return false;
    }
    const size_t high = start.front() == '\0' || start.front() == '\xFE' ? 0 : 1;
    for (size_t at = 0; at + 1 < start.size(); at += 2) {
        if (start[at + high] == '\0' && is_foreign_to_text(start[at + 1 - high])) {
            return false;
        }
    }
    return true;
}

}  // namespace

bool is_binary(const Blob& file) {
    Bytes foreign = 0;
    char last = '\n';
    file.for_each_chunk([&](std::string_view chunk) {
        foreign += static_cast<Bytes>(std::ranges::count_if(chunk, is_foreign_to_text));
        last = chunk.back();
    });
    return foreign > (last == '\x1a' ? 1U : 0U);  // DOS ended a text with Ctrl-Z
}

Blob with_plain_line_ends(const Blob& file, const std::string& name, bool ends_last_line) {
    if (is_utf16_text(file.text(kKiB))) {
        throw UserError(say("file.utf16", name));
    }
    if (has_plain_line_ends(file, ends_last_line) || is_binary(file)) {
        return file;
    }
    UniqueFd copy = make_memory_file();
    bool at_start = true;
    char previous = '\n';
    file.for_each_chunk([&](std::string_view chunk) {
        if (std::exchange(at_start, false) && chunk.starts_with(kByteOrderMark)) {
            chunk.remove_prefix(kByteOrderMark.size());
        }
        std::string plain;
        for (const char c : chunk) {
            if (std::exchange(previous, c) != '\r' || c != '\n') {
                plain += c == '\r' ? '\n' : c;
            }
        }
        write_all(copy.get(), plain);
    });
    if (ends_last_line && previous != '\n' && previous != '\r') {
        write_all(copy.get(), "\n");
    }
    seal(copy.get());
    const Bytes size = size_of_file(copy.get());
    return {std::move(copy), size};
}

Tidied tidy_blanks(std::string_view text) {
    Tidied tidied;
    size_t number = 0;
    for (const std::string_view original : split_lines(text)) {
        ++number;
        std::string line(original);
        for (const std::string_view blank : kWideBlanks) {
            line = replace_all(line, blank, " ");
        }
        if (const std::vector<std::string> words = split_words(line); !words.empty()) {
            tidied.text += fmt::format("{}\n", fmt::join(words, " "));
            tidied.original_lines.push_back(number);
        }
    }
    return tidied;
}

bool may_have_stray_blanks(const Blob& file) {
    bool stray = false;
    bool after_blank = true;
    file.for_each_chunk([&](std::string_view chunk) {
        for (const char c : chunk) {
            const bool blank = is_blank(c);
            stray = stray || (blank && (after_blank || (c != ' ' && c != '\n'))) ||
                    c == kWideBlanks[0].front() || c == kWideBlanks[1].front();
            after_blank = blank;
        }
    });
    return stray && !is_binary(file);
}

}  // namespace judge::problem
