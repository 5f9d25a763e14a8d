#pragma once

// Reads one value, at one step, as a table or as a list of items with numbers in them.

#include "explain/trace/replay.hpp"
#include "report/board/histories.hpp"

namespace judge::report {

std::optional<long> whole_number(const explain::Value& value);

struct TableShape {
    size_t height = 0;
    size_t width = 0;
    size_t flat_size = 0;
    bool is_cut = false;  // some of the corner was not recorded
    std::vector<std::string> corner;
};

struct ListShape {
    Layer::Kind kind = Layer::Kind::kList;
    bool is_chain = false;
    std::vector<ItemNumbers> items;
    std::vector<std::string> texts;  // of a map's values
};

class ShapeReader {
public:
    ShapeReader(const explain::Replay& replay, const InputGrid& grid)
        : replay_(replay), grid_(grid) {}

    std::optional<TableShape> table(const explain::Value& value);
    std::optional<ListShape> list(const explain::Value& value);
    void add_numbers(const explain::Value& value, const std::string& owner, const std::string& name,
                     ItemNumbers& numbers);

    // All that was looked at. A shape stays as it is until one of these changes.
    const std::set<explain::ObjectId>& objects_read() const { return objects_read_; }

private:
    const explain::Object* read(const explain::Value& value);
    std::string cell_text(const explain::Value& value);
    std::optional<size_t> add_row(const explain::Value& row, size_t first, size_t count,
                                  size_t number, TableShape& shape);
    bool is_path(const explain::Object& list) const;
    ItemNumbers numbers_in(const explain::Value& item);
    std::optional<ListShape> chain(const explain::Value& first);

    const explain::Replay& replay_;
    const InputGrid& grid_;
    std::set<explain::ObjectId> objects_read_;
};

}  // namespace judge::report
