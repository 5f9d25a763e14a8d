#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace judge::grade {

// A string stays text, as an id with leading zeros must. An empty one is a blank.
using SheetCell = std::variant<std::string, double>;
using Sheet = std::vector<std::vector<SheetCell>>;

inline SheetCell score_cell(std::optional<double> score) {
    return score ? SheetCell(*score) : SheetCell();
}

constexpr const char* kXlsxType =
    "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet";
constexpr const char* kCsvType = "text/csv; charset=utf-8";

std::string sheet_as_xlsx(const Sheet& sheet);
std::string sheet_as_csv(const Sheet& sheet);

}  // namespace judge::grade
