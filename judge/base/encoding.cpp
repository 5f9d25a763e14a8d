#include "base/encoding.hpp"

#include <iconv.h>

#include <algorithm>
#include <cerrno>
#include <cstdint>
#include <memory>

#include "base/error.hpp"
#include "base/strings.hpp"
#include "base/unicode.hpp"

namespace judge {
namespace {

using Decoder = std::unique_ptr<void, int (*)(iconv_t)>;

Decoder open_decoder(const std::string& encoding) {
    // iconv would take "GBK//IGNORE" as leave to drop bytes, and " " for the locale's encoding.
    const std::string lower = to_lower(encoding);
    const size_t first = lower.find_first_of("abcdefghijklmnopqrstuvwxyz0123456789");
    if (first != std::string::npos && !contains(lower, "/") && printable_line(lower) == lower) {
        iconv_t decoder = ::iconv_open("UTF-8", encoding.c_str());
        if (reinterpret_cast<intptr_t>(decoder) != -1) {
            return {decoder, ::iconv_close};
        }
    }
    throw UserError(say("encoding.unknown", encoding));
}

// Stops at the first bytes that do not fit, and then returns false.
bool decode_into(std::string& text, std::string_view bytes, const Decoder& decoder) {
    std::array<char, 16 * kKiB> buffer{};
    char* in = const_cast<char*>(bytes.data());
    size_t left = bytes.size();
    for (bool is_last = false; !is_last;) {
        is_last = left == 0;  // a call without input brings out a letter that awaits an accent
        char* out = buffer.data();
        size_t room = buffer.size();
        const size_t result = ::iconv(decoder.get(), is_last ? nullptr : &in, &left, &out, &room);
        const bool fits = result != static_cast<size_t>(-1) || errno == E2BIG;
        text.append(buffer.data(), out);
        if (!fits) {
            return false;
        }
    }
    return true;
}

// glibc lets through numbers past Unicode's last.
size_t length_of_unicode(std::string_view text) {
    size_t length = 0;
    while (length < text.size()) {
        const Character next = first_character(text.substr(length));
        if (next.code_point < 0) {
            break;
        }
        length += next.bytes.size();
    }
    return length;
}

std::string encoding_by_mark(std::string_view bytes) {
    return bytes.starts_with(kByteOrderMark) ? "UTF-8"
           : bytes.starts_with("\xFF\xFE")   ? "UTF-16LE"
           : bytes.starts_with("\xFE\xFF")   ? "UTF-16BE"
                                             : "";
}

}  // namespace

std::string decode_text(std::string_view bytes, const std::string& encoding,
                        const std::string& name) {
    const std::string marked = encoding_by_mark(bytes);
    const std::string from = !marked.empty() ? marked : encoding.empty() ? "UTF-8" : encoding;
    std::string text;
    const bool fits = decode_into(text, bytes, open_decoder(from));
    const std::string_view good(text.data(), length_of_unicode(text));
    if (fits && good.size() == text.size()) {
        return std::string(without_byte_order_mark(text));
    }
    if (!looks_like_utf16(bytes) && bytes.find('\0') != std::string_view::npos) {
        throw UserError(say("file.binary", name));
    }
    throw UserError(say(marked.empty() ? "encoding.misfit" : "encoding.damaged", name,
                        1 + std::ranges::count(good, '\n'), from));
}

void require_known_encoding(const std::string& encoding) {
    if (!encoding.empty()) {
        open_decoder(encoding);
    }
}

}  // namespace judge
