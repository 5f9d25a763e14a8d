#pragma once

#include <string>
#include <vector>

#include "report/display.hpp"

namespace judge::report {

enum class Align { kLeft, kRight };

struct Cell {
    Text text;  // any bytes; the table escapes them
    Style style = Style::kPlain;
};

// Columns that line up, Chinese included.
class Table {
public:
    struct Column {
        Text heading;  // if all are empty, there is no line of headings
        Align align = Align::kLeft;
        bool optional = false;  // at the right end, it is dropped if the terminal is too narrow
    };

    explicit Table(std::vector<Column> columns) : columns_(std::move(columns)) {}

    // A row may have fewer cells than there are columns.
    void add(std::vector<Cell> row) { rows_.push_back(std::move(row)); }
    // A last column that is too wide for the display goes on in further lines.
    std::string render(const Display& display, size_t indent = 0) const;

private:
    std::vector<Column> columns_;
    std::vector<std::vector<Cell>> rows_;
};

}  // namespace judge::report
