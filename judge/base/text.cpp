#include "base/text.hpp"

#include <fmt/args.h>
#include <fmt/format.h>

#include <cstdlib>

#include "base/abridge.hpp"
#include "base/json.hpp"
#include "base/resources.hpp"

namespace judge {

Resources message_catalogues();

namespace {

const nlohmann::json& all_messages() {
    static const nlohmann::json messages = [] {
        nlohmann::json merged = nlohmann::json::object();
        for (const Resource& catalogue : message_catalogues()) {
            merged.update(nlohmann::json::parse(catalogue.content));
        }
        return merged;
    }();
    return messages;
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
    const nlohmann::json& patterns = all_messages().at(std::string(key));
    Text text;
    for (const Locale locale : kLocales) {
        fmt::dynamic_format_arg_store<fmt::format_context> arguments;
        for (const Text& value : values) {
            arguments.push_back(abridged(value.in(locale)));
        }
        const auto& pattern = patterns.at(std::string(code_of(locale)));
        text.set(locale, fmt::vformat(pattern.get_ref<const std::string&>(), arguments));
    }
    return text;
}

}  // namespace judge
