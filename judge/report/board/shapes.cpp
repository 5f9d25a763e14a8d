#include "report/board/shapes.hpp"

#include <algorithm>

#include "base/strings.hpp"
#include "input_format/format.hpp"

namespace judge::report {

using explain::Object;
using explain::Value;

namespace {

constexpr size_t kMostFieldsOfItem = 8;
constexpr size_t kWidthOfCellText = 24;

// "2,3", as a key.
ItemNumbers numbers_in_text(std::string text) {
    std::ranges::replace_if(
        text, [](char c) { return contains("(),:_", std::string_view(&c, 1)); }, ' ');
    ItemNumbers numbers;
    for (const std::string& word : split_words(text)) {
        const auto number = input_format::parse_int(word);
        if (!number || numbers.size() == 2) {
            return {};
        }
        numbers.push_back({"text", std::to_string(numbers.size()), *number});
    }
    return numbers;
}

Layer::Kind layer_kind_of(Object::Kind kind) {
    switch (kind) {
        case Object::Kind::kQueue:
            return Layer::Kind::kQueue;
        case Object::Kind::kStack:
            return Layer::Kind::kStack;
        case Object::Kind::kSet:
            return Layer::Kind::kSet;
        case Object::Kind::kMap:
            return Layer::Kind::kTable;
        default:
            return Layer::Kind::kList;
    }
}

}  // namespace

std::optional<long> whole_number(const Value& value) {
    return value.kind == Value::Kind::kNumber ? input_format::parse_int(value.text) : std::nullopt;
}

const Object* ShapeReader::read(const Value& value) {
    if (value.kind == Value::Kind::kObject) {
        objects_read_.insert(value.object);
    }
    return replay_.object(value);
}

std::string ShapeReader::cell_text(const Value& value) {
    if (const Object* object = read(value)) {
        const auto is_unset = [](const Value& item) { return item.kind == Value::Kind::kUnset; };
        if (!object->items.empty() && std::ranges::all_of(object->items, is_unset)) {
            return "";
        }
        if (object->size == 2 && object->items.size() == 2) {
            return replay_.text_of(object->items[0], kWidthOfCellText) + "," +
                   replay_.text_of(object->items[1], kWidthOfCellText);
        }
    }
    const bool is_spelt = value.kind == Value::Kind::kObject || value.kind == Value::Kind::kNull;
    return is_spelt ? replay_.text_of(value, kWidthOfCellText) : value.text;
}

// The size of a list or a text, of which `count` cells from `first` on become a row of the corner.
std::optional<size_t> ShapeReader::add_row(const Value& row, size_t first, size_t count,
                                           size_t number, TableShape& shape) {
    std::string* cells = &shape.corner[number * (grid_.cols + 2)];
    if (row.kind == Value::Kind::kText) {
        const std::string_view text =
            std::string_view(row.text).substr(0, row.text.find_last_not_of("\r\n") + 1);
        for (size_t at = first; at < std::min(text.size(), first + count); ++at) {
            cells[at - first] = text[at];
        }
        return text.size();
    }
    const Object* list = read(row);
    if (list == nullptr || list->kind != Object::Kind::kList) {
        return std::nullopt;
    }
    for (size_t at = first; at < std::min(list->items.size(), first + count); ++at) {
        cells[at - first] = cell_text(list->items[at]);
    }
    shape.is_cut |= list->items.size() < std::min(list->size, first + count);
    return list->size;
}

std::optional<TableShape> ShapeReader::table(const Value& value) {
    const Object* list = read(value);
    const bool is_text = value.kind == Value::Kind::kText;
    if (!is_text && (list == nullptr || list->kind != Object::Kind::kList || list->items.empty())) {
        return std::nullopt;
    }
    const size_t stride = grid_.cols + 2;
    TableShape shape{.corner = std::vector<std::string>((grid_.rows + 2) * stride)};
    const size_t size = is_text ? value.text.size() : list->size;
    const bool has_rows = !is_text && std::ranges::any_of(list->items, [&](const Value& item) {
        return item.kind == Value::Kind::kObject ||
               (item.kind == Value::Kind::kText && (item.text.size() != 1 || grid_.cols == 1));
    });
    if (has_rows) {
        shape.height = size;
        shape.is_cut = list->items.size() < std::min(size, grid_.rows + 2);
        for (size_t row = 0; row < std::min(list->items.size(), grid_.rows + 2); ++row) {
            const auto width = add_row(list->items[row], 0, stride, row, shape);
            shape.width = std::max(shape.width, width.value_or(0));
        }
        return shape.width != 0 ? std::optional(std::move(shape)) : std::nullopt;
    }
    if (size < grid_.cells.size() || std::min(grid_.rows, grid_.cols) < 2) {
        return std::nullopt;
    }
    const size_t padding = size == shape.corner.size() ? 2 : 0;
    shape.flat_size = size;
    shape.height = grid_.rows + padding;
    shape.width = grid_.cols + padding;
    for (size_t row = 0; row < shape.height; ++row) {
        add_row(value, row * shape.width, shape.width, row, shape);
    }
    return shape;
}

void ShapeReader::add_numbers(const Value& value, const std::string& owner, const std::string& name,
                              ItemNumbers& numbers) {
    if (const auto number = whole_number(value)) {
        numbers.push_back({owner, name, *number});
        return;
    }
    const Object* object = read(value);
    const bool is_inner = !owner.empty();
    if (object == nullptr || object->size > kMostFieldsOfItem ||
        contains(owner.substr(is_inner ? 1 : 0), ".") ||
        (object->kind != Object::Kind::kRecord && object->kind != Object::Kind::kTuple &&
         (object->kind != Object::Kind::kList || is_inner))) {
        return;
    }
    const std::string path = owner + "." + name;
    for (size_t at = 0; at < object->items.size(); ++at) {
        const Object* inner = replay_.object(object->items[at]);
        // A link to another node is not a part of this one.
        if (inner == nullptr || inner->kind != Object::Kind::kRecord ||
            inner->type != object->type) {
            add_numbers(object->items[at], path,
                        object->names.empty() ? std::to_string(at) : object->names[at], numbers);
        }
    }
}

bool ShapeReader::is_path(const Object& list) const {
    const Object* first = list.items.empty() ? nullptr : replay_.object(list.items.front());
    return list.kind == Object::Kind::kList && list.is_whole() && first != nullptr &&
           std::ranges::all_of(list.items, [&](const Value& item) {
               const Object* cell = replay_.object(item);
               return cell != nullptr && cell->type == first->type && cell->size == first->size;
           });
}

ItemNumbers ShapeReader::numbers_in(const Value& item) {
    if (item.kind == Value::Kind::kText) {
        return numbers_in_text(item.text);
    }
    ItemNumbers numbers;
    // A path stands for the cell at one of its ends.
    if (const Object* path = read(item); path != nullptr && is_path(*path)) {
        add_numbers(path->items.front(), "", "first", numbers);
        add_numbers(path->items.back(), "", "last", numbers);
        return numbers;
    }
    add_numbers(item, "", "", numbers);
    if (const auto code = whole_number(item)) {
        for (const std::string_view owner : {kPlainCode, kPaddedCode}) {
            const auto width = static_cast<long>(grid_.cols) + (owner == kPaddedCode ? 2 : 0);
            numbers.push_back({std::string(owner), "row", *code / width});
            numbers.push_back({std::string(owner), "col", *code % width});
        }
    }
    return numbers;
}

std::optional<ListShape> ShapeReader::chain(const Value& first) {
    ListShape shape{.is_chain = true};
    std::set<explain::ObjectId> seen;
    for (const Value* link = &first; link != nullptr && seen.insert(link->object).second;) {
        const Object& node = *read(*link);
        shape.items.push_back(numbers_in(*link));
        const auto next = std::ranges::find_if(node.items, [&](const Value& item) {
            const Object* other = read(item);
            return other != nullptr && other->type == node.type && !seen.contains(item.object);
        });
        link = next == node.items.end() ? nullptr : &*next;
    }
    return shape;
}

std::optional<ListShape> ShapeReader::list(const Value& value) {
    const Object* object = read(value);
    if (object == nullptr || object->kind == Object::Kind::kTuple) {
        return std::nullopt;
    }
    if (object->kind == Object::Kind::kRecord) {
        return chain(value);
    }
    ListShape shape{layer_kind_of(object->kind)};
    const bool is_map = object->kind == Object::Kind::kMap;
    for (size_t at = 0; at < object->items.size(); ++at) {
        shape.items.push_back(numbers_in(object->items[at]));
        if (is_map) {
            shape.texts.push_back(cell_text(object->items[++at]));
        }
    }
    return shape;
}

}  // namespace judge::report
