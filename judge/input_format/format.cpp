#include "input_format/format.hpp"

#include <fmt/format.h>

#include <charconv>
#include <cmath>

#include "base/strings.hpp"

namespace judge::input_format {
namespace {

void add_repeat_counts(const std::vector<Item>& items, std::set<FieldId>& counts) {
    for (const Item& item : items) {
        if (item.kind == Item::Kind::kRepeat || item.kind == Item::Kind::kList) {
            counts.insert(item.count.field);
        }
        add_repeat_counts(item.body, counts);
    }
}

bool has_nested(const std::vector<Item>& items) {
    return std::ranges::any_of(
        items, [](const Item& item) { return item.is_nested() || has_nested(item.body); });
}

Number leading_unit(Number positive) {
    Number unit = 1;
    while (positive / unit >= 10) {
        unit *= 10;
    }
    return unit;
}

}  // namespace

void Format::set_items(Item& list, Item item) {
    list.body = {std::move(item)};
    if (list.is_flat_list()) {
        fields[list.body.front().fields.front()].count = list.count;
    }
}

bool Format::is_nested() const {
    return has_nested(items);
}

std::set<FieldId> Format::counts() const {
    std::set<FieldId> found;
    add_repeat_counts(items, found);
    for (const Field& field : fields) {
        if (field.count) {
            found.insert(field.count->field);
        }
        for (const Relation& relation : field.relations) {
            if ((field.has_letters() || field.kind == Field::Kind::kTally) &&
                relation.other != kPosition && field.is_tied_to(relation.other)) {
                found.insert(relation.other);
            }
        }
    }
    return found;
}

std::vector<FieldId> own_fields(const Item& item) {
    std::vector<FieldId> fields = item.fields;
    for (const Item& part : item.body) {
        if (part.kind == Item::Kind::kList) {
            fields.push_back(part.count.field);
        }
        if (part.kind == Item::Kind::kList ? part.is_flat_list()
                                           : part.kind != Item::Kind::kRepeat) {
            std::ranges::copy(own_fields(part), std::back_inserter(fields));
        }
    }
    return fields;
}

std::optional<Number> parse_int(std::string_view text) {
    Number number = 0;
    const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
    const bool is_padded = text.size() > 1 && (text.starts_with('0') || text.starts_with("-0"));
    return error == std::errc() && end == text.end() && !is_padded && number <= kLargestNumber &&
                   number >= -kLargestNumber
               ? std::optional(number)
               : std::nullopt;
}

std::optional<Number> parse_real(std::string_view text) {
    double number = 0;
    const auto [end, error] =
        std::from_chars(text.begin(), text.end(), number, std::chars_format::fixed);
    number *= kRealUnit;
    return error == std::errc() && end == text.end() &&
                   std::abs(number) <= static_cast<double>(kLargestNumber)
               ? std::optional<Number>(std::llround(number))
               : std::nullopt;
}

std::string number_text(const Field& field, Number number) {
    if (field.kind != Field::Kind::kReal) {
        return std::to_string(number);
    }
    std::string text =
        fmt::format("{}{}.{:0{}}", number < 0 ? "-" : "", std::abs(number) / kRealUnit,
                    std::abs(number) % kRealUnit, kRealPlaces);
    text.erase(text.find_last_not_of('0') + 1);
    if (!text.ends_with('.')) {
        return text;
    }
    return field.has(Trait::kPointed) ? text + "0" : text.substr(0, text.size() - 1);
}

Number round_down(Number number) {
    return number < 0 ? -round_up(-number) : number - number % leading_unit(number);
}

Number round_up(Number number) {
    if (number < 0) {
        return -round_down(-number);
    }
    const Number down = round_down(number);
    return down == number ? number : down + leading_unit(number);
}

}  // namespace judge::input_format
