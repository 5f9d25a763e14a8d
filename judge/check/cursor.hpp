#pragma once

#include <algorithm>
#include <string>

#include "base/blob.hpp"
#include "base/strings.hpp"

namespace judge::check {

// No longer token is read as a number.
constexpr size_t kMaxNumberSize = 4 * kKiB;

constexpr bool is_blank_in_line(char c) {
    return c != '\n' && is_blank(c);
}

// A position in a file, with the bytes around it in memory.
class Cursor {
public:
    explicit Cursor(const Blob& file, Bytes offset = 0)
        : file_(file), buffer_(std::min(file.size(), 128 * kKiB), '\0') {
        seek(offset);
    }

    Bytes offset() const { return start_ + static_cast<Bytes>(next - buffer_.data()); }
    // Whether there is another byte. If so, `next` points at it.
    bool has_more() { return next != end || (offset() < file_.size() && seek(offset())); }

    void skip_blanks() {
        while (has_more() && is_blank(*next)) {
            ++next;
        }
    }

    void skip_blanks_in_line() {
        while (has_more() && is_blank_in_line(*next)) {
            ++next;
        }
    }

    // Where the run of such bytes that ends or goes on here began.
    Bytes start_of_run(auto belongs) {
        const Bytes here = offset();
        Bytes at = here;
        while (at > 0 && seek(at - 1) && belongs(*next)) {
            --at;
        }
        seek(here);
        return at;
    }

    Bytes token_start() {
        return start_of_run([](char c) { return !is_blank(c); });
    }

    // Reads the token at `from`, and stops after it.
    std::string take_number(Bytes from) {
        std::string token;
        for (seek(from); has_more() && !is_blank(*next) && token.size() <= kMaxNumberSize; ++next) {
            token += *next;
        }
        return token;
    }

    // Reads the rest of the line, and stops after its line feed.
    void take_line(std::string& line) {
        line.clear();
        while (has_more()) {
            const std::string_view rest(next, end);
            const size_t size = rest.find('\n');
            line += rest.substr(0, size);
            if (size != std::string_view::npos) {
                next += size + 1;
                return;
            }
            next = end;
        }
    }

    const char* next = nullptr;
    const char* end = nullptr;

private:
    bool seek(Bytes to) {
        if (end == nullptr || to < start_ ||
            to >= start_ + static_cast<Bytes>(end - buffer_.data())) {
            // Some bytes before it stay, for start_of_run().
            start_ = to - std::min<Bytes>(to, to < start_ ? buffer_.size() / 2 : kMaxNumberSize);
            end = buffer_.data() + file_.read_at(start_, buffer_).size();
        }
        next = buffer_.data() + (to - start_);
        return next != end;
    }

    const Blob& file_;
    std::string buffer_;
    Bytes start_ = 0;
};

}  // namespace judge::check
