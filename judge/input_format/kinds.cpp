#include "input_format/kinds.hpp"

#include "base/strings.hpp"
#include "input_format/literals.hpp"
#include "input_format/reading.hpp"

namespace judge::input_format {
namespace {

constexpr size_t kMaxChoices = 8;
constexpr size_t kUsesPerChoice = 4;

bool is_letter(char c) {
    return to_lower(c) >= 'a' && to_lower(c) <= 'z';
}

bool is_mark(char c) {
    return !is_letter(c) && !is_digit(c) && c != ' ';
}

struct FieldCensus {
    size_t values = 0;
    bool are_ints = true;
    bool are_reals = true;
    bool are_digits = true;
    int places = 0;
    std::set<std::string_view> words;  // up to one too many for a choice
    std::set<char> letters;
    bool has_number = false;  // as a word of its own
    bool has_mixed_word = false;
    bool has_unmatched_bracket = false;

    void add(std::string_view text) {
        ++values;
        if (words.size() <= kMaxChoices) {
            words.insert(text);
        }
        const bool is_digits = std::ranges::all_of(text, is_digit);
        are_digits = are_digits && is_digits;
        if (parse_int(text)) {
            has_number = true;
            are_reals = are_reals && text.size() <= 12;
            return;
        }
        are_ints = false;
        // Padded digits are a word, as a row of a grid is.
        are_reals = are_reals && !is_digits && parse_real(text);
        if (are_reals && contains(text, ".")) {
            places = std::max(places, static_cast<int>(text.size() - text.find('.') - 1));
        }
        add_letters(text);
    }

    void add_letters(std::string_view text) {
        int depth = 0;
        for (const char letter : text) {
            letters.insert(letter);
            depth += contains("([{", {&letter, 1}) ? 1 : contains(")]}", {&letter, 1}) ? -1 : 0;
            has_unmatched_bracket = has_unmatched_bracket || depth < 0;
        }
        has_unmatched_bracket = has_unmatched_bracket || depth != 0;
        for (std::string_view rest = text; !rest.empty();) {
            const std::string_view word = take_word(rest);
            const auto digits = std::ranges::count_if(word, is_digit);
            has_number = has_number || parse_real(word);
            has_mixed_word =
                has_mixed_word || (digits != 0 && std::ranges::any_of(word, is_letter));
        }
    }

    bool has_any_of(std::string_view wanted) const {
        return std::ranges::any_of(wanted, [&](char letter) { return letters.contains(letter); });
    }

    bool is_free_text() const {
        const bool has_digits = has_number || std::ranges::any_of(letters, is_digit);
        const bool has_letters = std::ranges::any_of(letters, is_letter);
        return std::ranges::all_of(letters, [](char c) { return c >= ' ' && c <= '~'; }) &&
               !has_any_of("\"\\") && (has_unmatched_bracket || !has_any_of("()[]{}")) &&
               !(has_digits && (std::ranges::any_of(letters, is_mark) || letters.contains(' '))) &&
               !(has_number && has_letters && !has_mixed_word);
    }

    bool is_choice(std::string_view reference) const {
        const auto is_quoted = [&](std::string_view word) { return is_quoted_in(reference, word); };
        const auto is_keyword = [](std::string_view word) {
            return !word.empty() && is_letter(word.front()) && !contains(word, " ");
        };
        return words.size() <= kMaxChoices && std::ranges::all_of(words, is_keyword) &&
               (values >= kUsesPerChoice * words.size() || (words.size() == 1 && values > 1) ||
                2 * static_cast<size_t>(std::ranges::count_if(words, is_quoted)) >= words.size());
    }
};

// "Ann", "May"
bool is_proper_name(std::string_view text) {
    return !text.empty() && to_lower(text[0]) != text[0] &&
           std::ranges::all_of(text.substr(1), [](char c) { return c >= 'a' && c <= 'z'; });
}

bool takes_any_letters(std::span<const std::string_view> strings, const FieldCensus& seen) {
    constexpr size_t kLongestNumeral = 4;  // a day or a year, rather than a row of digits
    const auto all_are = [&](auto holds) { return std::ranges::all_of(strings, holds, unquoted); };
    if (seen.are_digits) {
        return !all_are([](std::string_view text) { return text.size() <= kLongestNumeral; });
    }
    const bool is_roman = all_are(
        [](std::string_view text) { return text.find_first_not_of("IVXLCDM") == text.npos; });
    // An address, a path or a file's name.
    const bool is_code = !seen.letters.contains(' ') &&
                         std::ranges::any_of(seen.letters, is_mark) && seen.has_any_of("aeiu");
    return seen.is_free_text() && !is_roman && !is_code && !all_are(is_proper_name);
}

}  // namespace

bool is_quoted_in(std::string_view source, std::string_view word) {
    return contains(source, "\"" + std::string(word) + "\"") ||
           contains(source, "'" + std::string(word) + "'");
}

Field field_of_literals(std::span<const std::string_view> literals, std::string_view reference) {
    FieldCensus seen;
    for (const std::string_view literal : literals) {
        seen.add(unquoted(literal));
    }
    if (is_boolean(literals.front())) {
        return {.kind = Field::Kind::kChoice};
    }
    if (!is_string(literals.front())) {
        return {.kind = seen.are_ints ? Field::Kind::kInt : Field::Kind::kReal,
                .places = std::min(seen.places, kRealPlaces)};
    }
    const auto is_single = [](std::string_view literal) { return literal.starts_with('\''); };
    const bool has_clash = seen.letters.contains('\'') && std::ranges::any_of(literals, is_single);
    if (has_clash || seen.is_choice(reference) || !takes_any_letters(literals, seen)) {
        return {.kind = Field::Kind::kChoice, .is_quoted = true};
    }
    Field field{.kind = Field::Kind::kString, .is_quoted = true};
    if (std::ranges::all_of(literals, is_single)) {
        field.traits.insert(Trait::kApostrophes);
    }
    return field;
}

bool settle_kinds(Format& format, std::span<const std::string_view> inputs,
                  std::string_view reference) {
    struct : Listener {
        void on_value(const Value& value) override { fields[value.field].add(value.text); }
        std::vector<FieldCensus> fields;
    } census;
    census.fields.resize(format.fields.size());
    for (const std::string_view input : inputs) {
        read(format, input, census);
    }
    for (FieldId id = 0; id < format.fields.size(); ++id) {
        Field& field = format.fields[id];
        const FieldCensus& seen = census.fields[id];
        if (field.kind == Field::Kind::kWord && (seen.are_ints || seen.are_reals)) {
            field.kind = seen.are_ints ? Field::Kind::kInt : Field::Kind::kReal;
            field.places = std::min(seen.places, kRealPlaces);
        } else if (field.kind == Field::Kind::kWord && seen.is_choice(reference)) {
            field.kind = Field::Kind::kChoice;
        } else if (field.has_letters() && !seen.are_digits && !seen.is_free_text()) {
            return false;
        }
        if (seen.values == 0) {
            return false;
        }
    }
    return true;
}

}  // namespace judge::input_format
