#include "input_format/line_shapes.hpp"

#include "input_format/reading.hpp"

namespace judge::input_format {
namespace {

constexpr size_t kMaxSingleValues = 8;
constexpr size_t kMaxValuesBeforeList = 4;
constexpr size_t kMaxTags = 12;
constexpr size_t kMaxTagsOfOneWidth = 4;
constexpr size_t kLinesPerTag = 4;
constexpr int kTextCost = 12;

std::string_view word_at(std::string_view line, size_t position) {
    for (; position != 0; --position) {
        take_word(line);
    }
    return take_word(line);
}

std::string_view last_word(std::string_view line) {
    line = line.substr(0, line.find_last_not_of(" \t") + 1);
    return line.substr(line.find_last_of(" \t") + 1);
}

bool starts_with_numbers(const SeenLine& line) {
    std::string_view rest = line.text;
    for (size_t i = 0; i < std::min(line.width, kMaxSingleValues); ++i) {
        const std::string_view word = take_word(rest);
        if (word.find_first_not_of("0123456789") != std::string_view::npos && !parse_real(word) &&
            !parse_int(word)) {
            return false;
        }
    }
    return true;
}

void add_counted_lists(std::vector<LineShape>& shapes, const std::vector<SeenLine>& lines,
                       LineShape shape, FieldId field) {
    for (const Count& count : counts_from(field)) {
        const bool fits = std::ranges::all_of(lines, [&](const SeenLine& line) {
            const Number items =
                count.of(shape.is_counted_here ? parse_int(word_at(line.text, field)).value_or(-1)
                                               : line.known->at(field));
            return items >= 0 &&
                   static_cast<size_t>(items) + shape.before + shape.after == line.width;
        });
        if (fits) {
            shape.list = count;
            // Where two counts fit, the one that leaves fewer values beside the list is meant.
            shape.cost = kFieldCost * static_cast<int>(shape.before + shape.after + 1) +
                         cost_of(count) + static_cast<int>(shape.after);
            shapes.push_back(shape);
        }
    }
}

LineShape unexplained_shape(const std::vector<SeenLine>& lines) {
    if (!std::ranges::all_of(lines, starts_with_numbers)) {
        return {.is_text = true, .cost = kTextCost};
    }
    const bool has_end_mark =
        lines.size() > 1 && std::ranges::all_of(lines, [&](const SeenLine& line) {
            return line.width != 0 && last_word(line.text) == last_word(lines.front().text);
        });
    return {.list = Count{.is_open = true}, .after = has_end_mark ? 1U : 0U, .cost = kOpenCost};
}

// Where all have one width, a small number in front may as well be a vertex.
bool looks_like_tags(const std::map<std::string_view, std::vector<SeenLine>>& by_tag,
                     const std::vector<SeenLine>& lines) {
    const bool are_numbers = std::ranges::all_of(
        by_tag, [](const auto& tagged) { return parse_real(tagged.first).has_value(); });
    if (are_numbers &&
        std::ranges::any_of(by_tag, [](const auto& tagged) { return tagged.first.size() > 2; })) {
        return false;
    }
    if (std::ranges::count(lines, lines.front().width, &SeenLine::width) != std::ssize(lines)) {
        return lines.size() >= 2 * by_tag.size() || !are_numbers;
    }
    std::set<std::string_view> seconds;
    for (const SeenLine& line : lines) {
        seconds.insert(word_at(line.text, 1));
    }
    return by_tag.size() <= kMaxTagsOfOneWidth && lines.size() >= kLinesPerTag * by_tag.size() &&
           seconds.size() > 2 * by_tag.size() && lines.front().width > 2;
}

}  // namespace

std::vector<Count> counts_from(FieldId field) {
    return {{field}, {field, 1, -1}, {field, 1, 1}, {field, 2}};
}

int cost_of(const Count& count) {
    return count.factor == 1 && count.offset == 0 ? 0 : 1;
}

std::vector<LineShape> shapes_of(const std::vector<SeenLine>& lines,
                                 const std::vector<FieldId>& counts) {
    std::vector<LineShape> shapes;
    const size_t width = lines.front().width;
    const bool is_even = std::ranges::count(lines, width, &SeenLine::width) == std::ssize(lines);
    if (is_even && width <= kMaxSingleValues) {
        shapes.push_back({.before = width, .cost = kFieldCost * static_cast<int>(width)});
    }
    for (size_t before = 0; before <= std::min(width, kMaxValuesBeforeList); ++before) {
        for (const size_t after : {0U, 1U}) {
            for (const FieldId field : counts) {
                add_counted_lists(shapes, lines, {.before = before, .after = after}, field);
            }
            for (size_t own = 0; own < before; ++own) {
                add_counted_lists(shapes, lines,
                                  {.before = before, .is_counted_here = true, .after = after}, own);
            }
        }
    }
    if (!is_even || width > kMaxSingleValues) {
        shapes.push_back(unexplained_shape(lines));
    }
    std::ranges::stable_sort(shapes, {}, &LineShape::cost);
    return shapes;
}

Branches branches_of(const std::vector<SeenLine>& lines, const std::vector<FieldId>& counts) {
    std::map<std::string_view, std::vector<SeenLine>> by_tag;
    for (const SeenLine& line : lines) {
        std::string_view rest = line.text;
        const std::string_view tag = take_word(rest);
        by_tag[tag].push_back({rest, line.width - 1, line.known});
        if (tag.empty() || by_tag.size() > kMaxTags) {
            return {};
        }
    }
    if (by_tag.size() < 2 || !looks_like_tags(by_tag, lines)) {
        return {};
    }
    Branches branches;
    for (const auto& [tag, tagged] : by_tag) {
        const std::vector<LineShape> shapes = shapes_of(tagged, counts);
        const auto plain =
            std::ranges::find_if(shapes, [](const LineShape& shape) { return !shape.list; });
        branches[tag] = plain != shapes.end() && !plain->is_text ? *plain : shapes.front();
        if (branches[tag].cost >= kTextCost) {
            return {};
        }
    }
    return branches;
}

void use_as_count(Format& format, const Count& count) {
    Field::Kind& kind = format.fields[count.field].kind;
    kind = kind == Field::Kind::kTally ? kind : Field::Kind::kInt;
}

Item add_line(Format& format, const LineShape& shape) {
    Item line;
    for (size_t i = 0; i < shape.before; ++i) {
        line.fields.push_back(format.add({}));
    }
    if (std::optional<Count> count = shape.list) {
        if (count->is_open) {
            count->field = format.add({.kind = Field::Kind::kTally});
        } else if (shape.is_counted_here) {
            count->field = line.fields[count->field];
        }
        use_as_count(format, *count);
        line.fields.push_back(format.add({.count = count}));
    }
    for (size_t i = 0; i < shape.after; ++i) {
        line.fields.push_back(format.add({}));
    }
    if (shape.is_text) {
        line.fields.push_back(format.add({.kind = Field::Kind::kText}));
    }
    return line;
}

Item add_either(Format& format, const Branches& branches) {
    Item either{.kind = Item::Kind::kEither};
    for (const auto& [tag, shape] : branches) {
        const FieldId first =
            format.add({.kind = Field::Kind::kChoice, .choices = {std::string(tag)}});
        Item& line = either.body.emplace_back(add_line(format, shape));
        line.fields.insert(line.fields.begin(), first);
    }
    return either;
}

}  // namespace judge::input_format
