#pragma once

#include <array>
#include <concepts>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>

namespace judge {

// The languages that people read. (Programming languages are `Language`.)
enum class Locale { kEnglish, kChinese };
constexpr std::array kLocales{Locale::kEnglish, Locale::kChinese};

std::string_view code_of(Locale locale);
std::optional<Locale> parse_locale(std::string_view code);
// From LC_ALL, LC_MESSAGES or LANG.
Locale locale_from_environment();

// Words for a person, in every locale at once, so that the reader's language is chosen only where
// the words are shown. A plain string reads the same in all of them.
class Text {
public:
    Text() = default;
    Text(const std::string& same) { versions_.fill(same); }
    Text(const char* same) : Text(std::string(same)) {}
    Text(std::string_view same) : Text(std::string(same)) {}
    template <std::integral Number>
    explicit Text(Number number) : Text(std::to_string(number)) {}

    const std::string& in(Locale locale) const { return versions_[static_cast<size_t>(locale)]; }
    const std::string& english() const { return in(Locale::kEnglish); }
    void set(Locale locale, std::string words) {
        versions_[static_cast<size_t>(locale)] = std::move(words);
    }
    bool empty() const { return english().empty(); }

    bool operator==(const Text&) const = default;
    friend Text operator+(Text left, const Text& right);

private:
    std::array<std::string, kLocales.size()> versions_;
};

Text fill_message(std::string_view key, std::initializer_list<Text> values);

// The message `key` of the catalogues in judge/messages, with {0}, {1}, ... filled in.
template <typename... Values>
Text say(std::string_view key, const Values&... values) {
    return fill_message(key, {Text(values)...});
}

}  // namespace judge
