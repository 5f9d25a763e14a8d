#include "input_format/notation.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cctype>

#include "base/strings.hpp"

namespace judge::input_format {
namespace {

std::string hex_escape(char letter) {
    return fmt::format("\\x{:02x}", static_cast<unsigned char>(letter));
}

std::string letters_text(const std::set<char>& letters) {
    std::string text;
    for (auto first = letters.begin(); first != letters.end(); ++first) {
        const auto is_plain = [](int letter) {
            return std::isalnum(static_cast<unsigned char>(letter)) != 0;
        };
        char last = *first;
        while (is_plain(last) && is_plain(last + 1) &&
               letters.contains(static_cast<char>(last + 1))) {
            ++last;
        }
        if (last - *first > 2) {
            text += {*first, '-', last};
            first = letters.find(last);
        } else {
            text +=
                *first == '-' && first != letters.begin() ? hex_escape('-') : escaped({&*first, 1});
        }
    }
    return text;
}

std::string range_text(const Field& field) {
    const std::string least = number_text(field, field.range.least);
    return field.range.least == field.range.most
               ? least
               : least + ".." + number_text(field, field.range.most);
}

std::string sum_text(const Format& format, FieldId field, Number offset) {
    const std::string name =
        field == kPosition ? std::string(kPositionName) : format.fields[field].name;
    return offset == 0 ? name : fmt::format("{}{:+}", name, offset);
}

std::string count_text(const Format& format, const Count& count) {
    if (count.is_open) {
        return field_text(format, count.field);
    }
    return (count.factor == 1 ? "" : fmt::format("{}*", count.factor)) +
           sum_text(format, count.field, count.offset);
}

// Empty for the second half of an equality.
std::string relation_text(const Format& format, const Field& field, const Relation& relation) {
    const auto with = [&](std::string_view sign, Number offset) {
        return fmt::format(" {} {}", sign, sum_text(format, relation.other, offset));
    };
    if (relation.kind == Relation::Kind::kUnequal) {
        return with("!=", relation.offset);
    }
    const bool is_upper = relation.kind == Relation::Kind::kAtMost;
    if (field.is_tied_to(relation.other)) {
        return is_upper ? with("=", relation.offset) : "";
    }
    if (relation.offset == (is_upper ? -1 : 1)) {
        return with(is_upper ? "<" : ">", 0);
    }
    return with(is_upper ? "<=" : ">=", relation.offset);
}

std::string rules_text(const Format& format, const Field& field) {
    std::string text;
    for (const Relation& relation : field.relations) {
        text += relation_text(format, field, relation);
    }
    for (const Link& link : field.links) {
        text += fmt::format(" {} {}", kLinkNames[static_cast<size_t>(link.kind)],
                            format.fields[link.other].name);
    }
    text += field.alphabet.empty() ? "" : " of " + letters_text(field.alphabet);
    text += field.once.empty() ? "" : " once " + letters_text(field.once);
    for (const Trait trait : field.traits) {
        text += fmt::format(" {}", name_of(trait));
    }
    return text;
}

std::string heading_of(const Format& format, const Item& block) {
    switch (block.kind) {
        case Item::Kind::kRepeat:
            return "repeat " + count_text(format, block.count);
        case Item::Kind::kList:
            return fmt::format("list {} {}", count_text(format, block.count), pattern_text(block));
        case Item::Kind::kRecord:
            return std::string(trim("record " + pattern_text(block)));
        default:
            return "either";
    }
}

std::string items_text(const Format& format, const std::vector<Item>& items,
                       const std::string& indent) {
    std::string text;
    for (const Item& item : items) {
        if (item.kind == Item::Kind::kLine) {
            std::vector<std::string> fields;
            std::ranges::transform(item.fields, std::back_inserter(fields),
                                   [&](FieldId field) { return field_text(format, field); });
            text += indent + (fields.empty() ? "blank" : fmt::to_string(fmt::join(fields, "; ")));
        } else if (item.body.empty()) {
            text += indent + heading_of(format, item);
        } else {
            text += fmt::format("{0}{1}\n{2}{0}end", indent, heading_of(format, item),
                                items_text(format, item.body, indent + "  "));
        }
        text += '\n';
    }
    return text;
}

}  // namespace

std::string escaped(std::string_view word) {
    std::string text;
    for (const char letter : word) {
        const bool is_plain = letter > ' ' && letter <= '~' && letter != ';' && letter != '\\';
        text += is_plain ? std::string(1, letter) : hex_escape(letter);
    }
    return text;
}

std::string pattern_text(const Item& item) {
    std::vector<std::string> pieces;
    for (const Brackets& brackets : item.brackets) {
        pieces.push_back(
            fmt::format("{}?{}?{}", brackets.open, brackets.separator, brackets.close));
    }
    for (const std::string& mark : item.marks) {
        std::string& piece = pieces.emplace_back();
        for (const char letter : mark) {
            const bool is_plain = letter >= ' ' && letter <= '~' && letter != '?' && letter != '\\';
            piece += is_plain ? std::string(1, letter) : hex_escape(letter);
        }
    }
    return fmt::to_string(fmt::join(pieces, item.kind == Item::Kind::kList ? " or " : "?"));
}

std::string field_text(const Format& format, FieldId id) {
    const Field& field = format.fields[id];
    if (field.kind == Field::Kind::kTally) {
        return field.name + ":" + range_text(field) + rules_text(format, field);
    }
    std::string text = fmt::format(
        "{}{} {}", field.name,
        field.count && !field.count->is_nested ? "[" + count_text(format, *field.count) + "]" : "",
        kKindNames[static_cast<size_t>(field.kind)]);
    if (field.kind == Field::Kind::kChoice) {
        for (const std::string& choice : field.choices) {
            text += " " + escaped(choice);
        }
        return text + rules_text(format, field);
    }
    text += " " + range_text(field);
    if (field.kind == Field::Kind::kReal) {
        text += fmt::format(" places {}", field.places);
    }
    return text + rules_text(format, field);
}

std::string to_text(const Format& format) {
    return items_text(format, format.items, "");
}

}  // namespace judge::input_format
