#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/files.hpp"

namespace judge {

using CsvRow = std::vector<std::string>;

struct Csv {
    std::vector<CsvRow> rows;  // they need not be equally long
    char separator = ',';
    bool byte_order_mark = false;  // without one, Excel does not read the file as UTF-8
};

// As a spreadsheet saves it: with commas, semicolons or tabs, and any line ends. Cells keep their
// blanks, and rows of nothing but blanks are left out. Both throw a UserError that names the cause.
// For `encoding`, see decode_text().
Csv parse_csv(std::string_view bytes, const std::string& name, const std::string& encoding = "");
Csv read_csv(const fs::path& file, const std::string& encoding = "");

// Writes the cells as they are, so text from users must pass through text_cell() first.
std::string format_csv(const Csv& csv);

bool looks_like_formula(std::string_view cell);
// Any bytes as one printable line that no spreadsheet takes for a formula.
std::string text_cell(std::string_view bytes);

}  // namespace judge
