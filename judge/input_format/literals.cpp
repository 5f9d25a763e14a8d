#include "input_format/literals.hpp"

#include <span>

#include "base/strings.hpp"

namespace judge::input_format {
namespace {

using Parts = std::vector<std::string_view>;

bool is_quote(char c) {
    return c == '"' || c == '\'';
}

bool is_closer(char c) {
    return c == ')' || c == ']' || c == '}';
}

// The place of the quote that ends the string, or else the text's size.
size_t end_of_string(std::string_view text, size_t start) {
    size_t at = start + 1;
    while (at < text.size() && text[at] != text[start]) {
        at += text[at] == '\\' ? 2U : 1U;
    }
    return std::min(at, text.size());
}

bool take_mark(std::string_view& text, std::string_view mark) {
    for (const char wanted : mark) {
        if (is_blank(wanted)) {
            continue;
        }
        skip_any(text, kBlanks);
        if (is_closer(wanted) && text.starts_with(',')) {
            text.remove_prefix(1);
            skip_any(text, kBlanks);
        }
        if (text.empty() || (text[0] != wanted && !(is_quote(wanted) && is_quote(text[0])))) {
            return false;
        }
        text.remove_prefix(1);
    }
    skip_any(text, kBlanks);
    return true;
}

std::optional<Parts> record_parts(std::span<const std::string> marks, std::string_view text) {
    Parts parts;
    for (const std::string& mark : marks.first(marks.size() - 1)) {
        if (!take_mark(text, mark) || parts.emplace_back(take_item(text, kValueEnds)).empty()) {
            return std::nullopt;
        }
    }
    return take_mark(text, marks.back()) && text.empty() ? std::optional(parts) : std::nullopt;
}

std::optional<Parts> list_parts(const Brackets& brackets, std::string_view text) {
    if (!take_mark(text, brackets.open)) {
        return std::nullopt;
    }
    const std::string_view stops = contains(brackets.separator, ",") ? "," : kBlanks;
    Parts parts;
    bool has_comma = false;
    while (!text.empty() && !is_closer(text.front())) {
        if (parts.emplace_back(trim(take_item(text, stops))).empty()) {
            return std::nullopt;
        }
        has_comma = text.starts_with(',');
        text.remove_prefix(has_comma ? 1 : 0);
        skip_any(text, kBlanks);
    }
    // To Python, (1) is a number.
    const bool is_grouping = brackets.is_tuple() && parts.size() == 1 && !has_comma;
    return !is_grouping && take_mark(text, brackets.close) && text.empty()
               ? std::optional(std::move(parts))
               : std::nullopt;
}

bool has_shape(const Format& format, const Item& item, std::string_view text, bool by_words) {
    if (item.kind == Item::Kind::kLine) {
        const Field& field = format.fields[item.fields.front()];
        return by_words && field.kind == Field::Kind::kChoice
                   ? std::ranges::count(field.choices, text) != 0
                   : is_of_kind(field, text);
    }
    if (item.kind == Item::Kind::kAlternatives) {
        return std::ranges::any_of(item.body, [&](const Item& branch) {
            return has_shape(format, branch, text, by_words);
        });
    }
    const std::optional<Parts> parts = parts_of(item, text);
    for (size_t i = 0; parts && i < parts->size(); ++i) {
        if (!has_shape(format, item.part(i), (*parts)[i], by_words)) {
            return false;
        }
    }
    return parts.has_value();
}

}  // namespace

std::string_view take_item(std::string_view& text, std::string_view stops) {
    size_t end = 0;
    for (size_t depth = 0; end < text.size(); ++end) {
        const char c = text[end];
        if (depth == 0 && (is_closer(c) || stops.find(c) != std::string_view::npos)) {
            break;
        }
        if (is_quote(c)) {
            end = end_of_string(text, end);
        } else if (c == '(' || c == '[' || c == '{') {
            ++depth;
        } else if (is_closer(c)) {
            --depth;
        }
    }
    const std::string_view item = text.substr(0, end);
    text.remove_prefix(item.size());
    return item;
}

void skip_any(std::string_view& text, std::string_view letters) {
    text.remove_prefix(std::min(text.size(), text.find_first_not_of(letters)));
}

bool is_string(std::string_view text) {
    return !text.empty() && is_quote(text[0]) && end_of_string(text, 0) + 1 == text.size();
}

bool is_boolean(std::string_view text) {
    return text == "True" || text == "False" || text == "true" || text == "false";
}

std::string_view unquoted(std::string_view text) {
    return is_string(text) ? text.substr(1, text.size() - 2) : text;
}

std::string without_style(std::string_view text) {
    std::string plain;
    for (const char c : text.substr(0, text.find_last_not_of(" \t\r\n,") + 1)) {
        if (is_closer(c) && plain.ends_with(',')) {
            plain.pop_back();
        }
        if (!is_blank(c)) {
            plain += is_quote(c) ? '"' : c;
        }
    }
    return plain;
}

std::optional<Parts> parts_of(const Item& item, std::string_view text) {
    if (item.kind == Item::Kind::kRecord) {
        return record_parts(item.marks, text);
    }
    for (const Brackets& brackets : item.brackets) {
        if (std::optional<Parts> parts = list_parts(brackets, text)) {
            return parts;
        }
    }
    return std::nullopt;
}

const Item* branch_for(const Format& format, const Item& alternatives, std::string_view text) {
    for (const bool by_words : {true, false}) {
        for (const Item& branch : alternatives.body) {
            if (has_shape(format, branch, text, by_words)) {
                return &branch;
            }
        }
    }
    return nullptr;
}

bool is_of_kind(const Field& field, std::string_view text) {
    switch (field.kind) {
        case Field::Kind::kInt:
            return parse_int(text).has_value();
        case Field::Kind::kReal:
            return parse_real(text).has_value();
        case Field::Kind::kString:
            // Cutting letters out would break an escape, or a character of several bytes.
            return is_string(text) && std::ranges::all_of(text, [](char c) {
                       return c >= ' ' && c <= '~' && c != '\\';
                   });
        case Field::Kind::kChoice:
            return field.is_quoted
                       ? is_string(text)
                       : is_boolean(text) || std::ranges::count(field.choices, text) != 0;
        default:
            return !is_string(text) && text.find_first_of("([{") == std::string_view::npos;
    }
}

}  // namespace judge::input_format
