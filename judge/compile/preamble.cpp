#include "compile/preamble.hpp"

#include <algorithm>
#include <optional>

#include "base/strings.hpp"

namespace judge::compile {
namespace {

constexpr size_t kMaxPreambleHeaders = 32;

// These take a third of a build's time, even when precompiled: GCC instantiates their templates
// anew for each source. Defining their include guards leaves them out.
constexpr std::string_view kSlowParts =
    "BARRIER CONDITION_VARIABLE FILESYSTEM FUTURE LATCH MEMORY_RESOURCE RANGES REGEX SEMAPHORE "
    "SHARED_MUTEX STOP_TOKEN SYNCSTREAM THREAD VALARRAY";
// Each name that they bring into reach holds one of these words. A test checks that, and the list
// is used only with the releases of GCC on which it has passed.
constexpr std::string_view kWordsOfSlowParts =
    "async barrier condition_variable cv_status filesystem future indirect_array latch launch "
    "mask_array match memory_resource notify_all packaged_task pmr promise ranges regex sem_ SEM_ "
    "semaphore shared_lock shared_mutex shared_timed slice stop syncbuf syncstream thread valarray "
    "views";
constexpr std::string_view kCheckedReleases = "__GNUC__ >= 12 && __GNUC__ <= 15";

bool can_do_without_slow_parts(std::string_view source) {
    // Another header, a pasted or a spliced name, or the library's inner names could hide a need.
    std::vector<std::string> words{"##",   "%:",        "\\\n", "\\\r",     "\\ ",
                                   "\\\t", "__cpp_lib", "::_",  "_GLIBCXX", "import"};
    std::ranges::copy(split_words(kWordsOfSlowParts), std::back_inserter(words));
    return source.find("include") == source.rfind("include") &&
           std::ranges::none_of(words,
                                [&](const std::string& word) { return contains(source, word); });
}

bool skip_text(std::string_view& rest, std::string_view text) {
    const bool found = rest.starts_with(text);
    rest.remove_prefix(found ? text.size() : 0);
    return found;
}

void skip_any_of(std::string_view& rest, std::string_view characters) {
    rest.remove_prefix(std::min(rest.find_first_not_of(characters), rest.size()));
}

// A comment with a backslash or a lone CR may end elsewhere than it seems to, so it is not skipped.
bool skip_comment(std::string_view& rest) {
    const bool is_block = rest.starts_with("/*");
    const size_t end = is_block ? rest.find("*/", 2) : rest.find('\n');
    if ((!is_block && !rest.starts_with("//")) || end == std::string_view::npos ||
        rest.substr(0, end).find_first_of("\\\r") != std::string_view::npos) {
        return false;
    }
    rest.remove_prefix(is_block ? end + 2 : end);
    return true;
}

std::optional<std::string_view> take_include(std::string_view& rest) {
    for (const std::string_view token : {"#", "include", "<"}) {
        skip_any_of(rest, " \t");
        if (!skip_text(rest, token)) {
            return std::nullopt;
        }
    }
    const std::string_view name = rest.substr(0, rest.find('>'));
    rest.remove_prefix(std::min(name.size() + 1, rest.size()));
    do {
        skip_any_of(rest, " \t");
    } while (skip_comment(rest));
    return rest.starts_with('\n') && is_standard_header(name) ? std::optional(name) : std::nullopt;
}

}  // namespace

bool is_standard_header(std::string_view name) {
    constexpr std::string_view kWithEnding[] = {kEveryHeader, "assert.h", "ctype.h",  "float.h",
                                                "limits.h",   "math.h",   "stdint.h", "stdio.h",
                                                "stdlib.h",   "string.h", "time.h"};
    return std::ranges::count(kWithEnding, name) != 0 ||
           (!name.empty() && name.find_first_not_of("abcdefghijklmnopqrstuvwxyz_") == name.npos);
}

Preamble preamble_of(std::string_view source) {
    const std::string_view whole = source;
    Preamble preamble;
    // What follows the header of everything adds nothing that would be worth a build of its own.
    while (preamble.size() < kMaxPreambleHeaders &&
           (preamble.empty() || preamble.back() != kEveryHeader)) {
        do {
            skip_any_of(source, " \t\n");
        } while (skip_comment(source));
        const std::optional<std::string_view> header = take_include(source);
        if (!header) {
            break;
        }
        preamble.emplace_back(*header);
    }
    const bool is_lean =
        !preamble.empty() && preamble.front() == kEveryHeader && can_do_without_slow_parts(whole);
    return is_lean ? Preamble{std::string(kLeanHeader)} : preamble;
}

std::string text_of_preamble(const Preamble& preamble) {
    std::string text;
    for (const std::string& header : preamble) {
        if (header != kLeanHeader) {
            text.append("#include <").append(header).append(">\n");
            continue;
        }
        text.append("#if ").append(kCheckedReleases).append("\n");
        for (const std::string& part : split_words(kSlowParts)) {
            text.append("#define _GLIBCXX_").append(part).append(" 1\n");
        }
        // <semaphore> would have brought in <sys/time.h>.
        text +=
            "#include <bits/stdc++.h>\n#include <sys/time.h>\n#endif\n#include <bits/stdc++.h>\n";
    }
    return text;
}

}  // namespace judge::compile
