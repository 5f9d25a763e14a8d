#include "cli/command.hpp"

#include <charconv>

#include "base/error.hpp"

namespace judge::cli {

size_t parse_count(const std::string& option, const std::string& typed, size_t least, size_t most) {
    size_t count = 0;
    const char* end = typed.data() + typed.size();
    const auto [stop, error] = std::from_chars(typed.data(), end, count);
    if (error != std::errc() || stop != end || count < least || count > most) {
        throw UserError(say("usage.count", option, least, most, typed));
    }
    return count;
}

void refuse_options(const Arguments& arguments, std::initializer_list<const char*> names,
                    const char* key) {
    for (const char* name : names) {
        if (arguments.has(name)) {
            throw UserError(say(key, name));
        }
    }
}

}  // namespace judge::cli
