#include "grade/sheets.hpp"

#include <xlsxwriter.h>

#include <cmath>

#include "base/csv.hpp"
#include "base/error.hpp"
#include "base/unicode.hpp"
#include "problem/unpacked.hpp"
#include "report/wording.hpp"

namespace judge::grade {

std::string sheet_as_xlsx(const Sheet& sheet) {
    const std::shared_ptr<const fs::path> scratch = problem::make_scratch_folder();
    std::string folder = *scratch;
    lxw_workbook_options options{.constant_memory = LXW_TRUE, .tmpdir = folder.data()};
    lxw_workbook* book = workbook_new_opt((*scratch / "sheet.xlsx").c_str(), &options);
    lxw_worksheet* page = book != nullptr ? workbook_add_worksheet(book, nullptr) : nullptr;
    for (lxw_row_t row = 0; page != nullptr && row < sheet.size(); ++row) {
        for (size_t place = 0; place < sheet[row].size(); ++place) {
            const auto column = static_cast<lxw_col_t>(place);
            if (const auto* number = std::get_if<double>(&sheet[row][place])) {
                worksheet_write_number(page, row, column, std::round(*number * 100) / 100, nullptr);
            } else {
                worksheet_write_string(
                    page, row, column,
                    printable_line(std::get<std::string>(sheet[row][place])).c_str(), nullptr);
            }
        }
    }
    if (const lxw_error error =
            book != nullptr ? workbook_close(book) : LXW_ERROR_CREATING_XLSX_FILE) {
        throw JudgeError(lxw_strerror(error));
    }
    return open_file(*scratch / "sheet.xlsx", kGiB).text();
}

std::string sheet_as_csv(const Sheet& sheet) {
    Csv csv{.byte_order_mark = true};
    for (const std::vector<SheetCell>& cells : sheet) {
        CsvRow& row = csv.rows.emplace_back();
        for (const SheetCell& cell : cells) {
            const auto* number = std::get_if<double>(&cell);
            row.push_back(number != nullptr ? format_points(*number)
                                            : text_cell(std::get<std::string>(cell)));
        }
    }
    return format_csv(csv);
}

}  // namespace judge::grade
