#include "web/pages/staff/name_mask.hpp"

#include <algorithm>
#include <span>
#include <vector>

#include "base/strings.hpp"
#include "base/unicode.hpp"

namespace judge::web {
namespace {

constexpr size_t kShortestNumber = 4;

struct Letters {
    explicit Letters(std::string_view text) {
        while (!text.empty()) {
            const Character next = first_character(text);
            bytes.push_back(next.bytes);
            plain += static_cast<char32_t>(plain_letter(next.code_point));
            text.remove_prefix(next.bytes.size());
        }
    }

    // 0 for what is in no word, such as a blank or a Chinese character.
    int kind_at(size_t at) const {
        const char32_t c = at < plain.size() ? plain[at] : 0;
        return c >= '0' && c <= '9' ? 1 : c >= 'a' && c <= 'z' ? 2 : 0;
    }

    // As between the parts of JoaoSilva_19000.
    bool is_break_before(size_t at) const {
        const auto is_capital = [&](size_t place) {
            return bytes[place].front() >= 'A' && bytes[place].front() <= 'Z';
        };
        return at == 0 || kind_at(at) == 0 || kind_at(at) != kind_at(at - 1) ||
               (is_capital(at) && !is_capital(at - 1));
    }

    std::vector<std::string_view> bytes;
    std::u32string plain;
};

std::vector<std::u32string> words_naming(const term::User& student) {
    const std::string login = student.login.substr(0, student.login.find('@'));
    std::vector<std::u32string> words{Letters(login).plain,
                                      Letters(replace_all(student.name, " ", "")).plain};
    for (const std::string& part :
         split_words(replace_all(replace_all(student.name, ",", " "), "-", " "))) {
        words.push_back(Letters(part).plain);
    }
    if (const std::string number = login.substr(login.find_last_not_of("0123456789") + 1);
        number.size() >= kShortestNumber) {
        words.push_back(Letters(number).plain);
    }
    std::erase_if(words, [](const std::u32string& word) { return word.size() < 2; });
    return words;
}

}  // namespace

std::string without_names(std::string_view text, const term::User& student) {
    Letters letters(text);
    std::vector<std::string_view> shown = letters.bytes;
    for (const std::u32string& word : words_naming(student)) {
        for (size_t at = 0; (at = letters.plain.find(word, at)) != std::u32string::npos; ++at) {
            if (letters.is_break_before(at) && letters.is_break_before(at + word.size())) {
                std::ranges::fill(std::span(shown).subspan(at, word.size()), "*");
            }
        }
    }
    std::string masked;
    for (const std::string_view letter : shown) {
        masked += letter;
    }
    return masked;
}

std::string code_without_names(std::string_view code, const term::User& student) {
    constexpr std::pair<std::string_view, std::string_view> kComments[] = {
        {"//", "\n"}, {"#", "\n"}, {"/*", "*/"}, {R"(""")", R"(""")"}, {"'''", "'''"}};
    std::string masked;
    while (!code.empty()) {
        const auto* comment = std::ranges::find_if(
            kComments, [&](const auto& one) { return code.starts_with(one.first); });
        size_t size = 1;
        if (comment != std::end(kComments) && !code.starts_with("#define") &&
            !code.starts_with("#if")) {
            size =
                std::min(code.size(),
                         std::min(code.size(), code.find(comment->second, comment->first.size())) +
                             comment->second.size());
        }
        masked +=
            size == 1 ? std::string(1, code.front()) : without_names(code.substr(0, size), student);
        code.remove_prefix(size);
    }
    return masked;
}

}  // namespace judge::web
