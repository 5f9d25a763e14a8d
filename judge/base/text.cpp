#include "base/text.hpp"

#include <fmt/args.h>
#include <fmt/format.h>

#include <cstdlib>
#include <mutex>
#include <unordered_map>

#include "base/abridge.hpp"
#include "base/json.hpp"
#include "base/resources.hpp"

namespace judge {

Resources message_catalogues();

namespace {

// A command uses few of the messages, so each is parsed only when it is first needed.
struct Message {
    std::string_view source;
    std::once_flag is_parsed;
    std::array<std::string, kLocales.size()> patterns;
};

const Message& message_named(std::string_view key) {
    static std::unordered_map<std::string_view, Message> messages = [] {
        // No JSON string holds a line feed, and only a key has this indentation.
        constexpr std::string_view kKeyStart = "\n  \"";
        std::unordered_map<std::string_view, Message> found;
        for (const Resource& catalogue : message_catalogues()) {
            const std::string_view text = catalogue.content;
            for (size_t at = text.find(kKeyStart); at != text.npos;) {
                const size_t name = at + kKeyStart.size();
                at = text.find(kKeyStart, name);
                const std::string_view entry =
                    text.substr(name, std::min(at, text.rfind('}')) - name);
                const size_t open = entry.find('{');
                found[entry.substr(0, entry.find('"'))].source =
                    entry.substr(open, entry.rfind('}') + 1 - open);
            }
        }
        return found;
    }();
    const auto found = messages.find(key);
    if (found == messages.end()) {
        throw std::logic_error("there is no message " + std::string(key));
    }
    Message& message = found->second;
    std::call_once(message.is_parsed, [&] {
        const nlohmann::json versions = nlohmann::json::parse(message.source);
        for (const Locale locale : kLocales) {
            versions.at(std::string(code_of(locale)))
                .get_to(message.patterns.at(static_cast<size_t>(locale)));
        }
    });
    return message;
}

}  // namespace

std::string_view code_of(Locale locale) {
    constexpr std::array<std::string_view, kLocales.size()> kCodes{"en", "zh"};
    return kCodes.at(static_cast<size_t>(locale));
}

std::optional<Locale> parse_locale(std::string_view code) {
    for (const Locale locale : kLocales) {
        if (code.substr(0, code.find_first_of("_-.@")) == code_of(locale)) {
            return locale;
        }
    }
    return std::nullopt;
}

Locale locale_from_environment() {
    for (const char* name : {"LC_ALL", "LC_MESSAGES", "LANG"}) {
        const char* value = std::getenv(name);
        if (value != nullptr && *value != '\0') {
            return parse_locale(value).value_or(Locale::kEnglish);
        }
    }
    return Locale::kEnglish;
}

Text operator+(Text left, const Text& right) {
    for (size_t i = 0; i < kLocales.size(); ++i) {
        left.versions_[i] += right.versions_[i];
    }
    return left;
}

Text fill_message(std::string_view key, std::initializer_list<Text> values) {
    const Message& message = message_named(key);
    Text text;
    for (const Locale locale : kLocales) {
        fmt::dynamic_format_arg_store<fmt::format_context> arguments;
        for (const Text& value : values) {
            arguments.push_back(abridged(value.in(locale)));
        }
        text.set(locale, fmt::vformat(message.patterns.at(static_cast<size_t>(locale)), arguments));
    }
    return text;
}

}  // namespace judge
