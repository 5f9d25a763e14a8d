#pragma once

#include "base/csv.hpp"

namespace judge {

struct Workbook {
    std::vector<std::string> sheets;  // the names of those that are not hidden
    std::vector<CsvRow> rows;         // of the first of them, without the blank ones
};

// Whether the bytes start as a spreadsheet program's own files do, and so are no CSV.
bool is_workbook(std::string_view bytes);

// An Excel workbook, with each cell as text. Throws a UserError, which says how to save any other
// kind of workbook.
Workbook parse_xlsx(std::string_view bytes, const std::string& name);

}  // namespace judge
