#include "intake/coding_line.hpp"

#include <algorithm>

#include "base/encoding.hpp"
#include "base/error.hpp"
#include "base/strings.hpp"

namespace judge::intake {
namespace {

std::string_view coding_in_comment(std::string_view comment) {
    constexpr std::string_view kWord = "coding";
    const auto is_of_name = [](char c) {
        return is_digit(c) || (to_lower(c) >= 'a' && to_lower(c) <= 'z') ||
               contains("-_.", {&c, 1});
    };
    while (contains(comment, kWord)) {
        comment.remove_prefix(comment.find(kWord) + kWord.size());
        if (comment.starts_with(':') || comment.starts_with('=')) {
            const std::string_view rest = trim(comment.substr(1));
            const std::string_view name(rest.begin(), std::ranges::find_if_not(rest, is_of_name));
            if (!name.empty()) {
                return name;
            }
        }
    }
    return {};
}

// A part of the file's bytes, or empty.
std::string_view coding_name(const SubmittedFile& file) {
    const std::string name = to_lower(file.name);
    std::string_view rest = file.bytes;
    for (int i = 0; i < 2 && (name.ends_with(".py") || name.ends_with(".py3")); ++i) {
        const size_t end = std::min(rest.find('\n'), rest.size());
        const std::string_view line = trim(rest.substr(0, end));
        if (!line.empty() && !line.starts_with('#')) {
            break;
        }
        if (const std::string_view coding = coding_in_comment(line); !coding.empty()) {
            return coding;
        }
        rest.remove_prefix(std::min(end + 1, rest.size()));
    }
    return {};
}

std::string iconv_name(std::string_view coding) {
    std::string name = replace_all(to_lower(coding), "_", "-");
    const std::string bare = replace_all(name, "-", "");
    if (bare.starts_with("utf8")) {
        return "UTF-8";
    }
    // iconv's Shift JIS, unlike Python's, reads a backslash as a yen sign.
    if (bare == "shiftjis" || bare == "sjis") {
        return "CP932";
    }
    return bare.starts_with("latin") || bare.starts_with("mac") ? bare : name;
}

}  // namespace

std::string own_encoding(const SubmittedFile& file) try {
    std::string name = iconv_name(coding_name(file));
    require_known_encoding(name);
    return name;
} catch (const UserError&) {
    return "";
}

SubmittedFile declared_as_utf8(SubmittedFile file) {
    const std::string_view coding = coding_name(file);
    const auto is_ascii = [](char c) { return static_cast<unsigned char>(c) < 0x80; };
    if (!coding.empty() && iconv_name(coding) != "UTF-8" &&
        !std::ranges::all_of(file.bytes, is_ascii)) {
        file.bytes.replace(static_cast<size_t>(coding.data() - file.bytes.data()), coding.size(),
                           "utf-8");
    }
    return file;
}

}  // namespace judge::intake
