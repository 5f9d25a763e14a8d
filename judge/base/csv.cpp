#include "base/csv.hpp"

#include <csv.h>

#include <algorithm>

#include "base/encoding.hpp"
#include "base/error.hpp"
#include "base/strings.hpp"
#include "base/unicode.hpp"

namespace judge {
namespace {

constexpr Bytes kMaxCsvSize = 16 * kMiB;

struct CsvReading {
    Csv csv;
    CsvRow row;
    size_t cells = 0;
    size_t bad_line = 0;  // 0 if all is well
};

size_t line_of_offset(std::string_view text, size_t offset) {
    return 1 + static_cast<size_t>(std::ranges::count(text.substr(0, offset), '\n'));
}

void end_csv_cell(void* bytes, size_t size, void* state) {
    static_cast<CsvReading*>(state)->row.emplace_back(
        std::string_view(static_cast<const char*>(bytes), size));
}

void end_csv_row(int /*terminator*/, void* state) {
    CsvReading& reading = *static_cast<CsvReading*>(state);
    CsvRow row = std::exchange(reading.row, {});
    if (std::ranges::any_of(row, [](const std::string& cell) { return !trim(cell).empty(); })) {
        reading.cells += row.size();
        reading.csv.rows.push_back(std::move(row));
    }
}

CsvReading read_with_separator(std::string_view text, char separator) {
    CsvReading reading{.csv = {.separator = separator}};
    csv_parser parser{};
    // Rows that were copied from a spreadsheet have tabs, and quotes that are just text.
    csv_init(&parser, separator == '\t' ? CSV_STRICT_FINI : CSV_STRICT | CSV_STRICT_FINI);
    csv_set_delim(&parser, static_cast<unsigned char>(separator));
    csv_set_space_func(&parser, [](unsigned char) { return 0; });
    const size_t read =
        csv_parse(&parser, text.data(), text.size(), end_csv_cell, end_csv_row, &reading);
    if (read != text.size() || csv_fini(&parser, end_csv_cell, end_csv_row, &reading) != 0) {
        reading.bad_line = line_of_offset(text, read);
    }
    csv_free(&parser);
    return reading;
}

// Any separator is quoted, since a spreadsheet may split by another than ours.
std::string quoted_if_needed(const std::string& cell) {
    if (cell.find_first_of(",;\t\"\r\n") == std::string::npos) {
        return cell;
    }
    std::string quoted(csv_write(nullptr, 0, cell.data(), cell.size()), '\0');
    csv_write(quoted.data(), quoted.size(), cell.data(), cell.size());
    return quoted;
}

}  // namespace

Csv parse_csv(std::string_view bytes, const std::string& name, const std::string& encoding) {
    const std::string decoded = decode_text(bytes, encoding, name);
    std::string text = clean_text(decoded, name);
    // Excel's "sep=;" names the separator. Else it is one of the first row's, that finds the most
    // cells.
    const bool is_named = to_lower(text.substr(0, 4)) == "sep=" && text.size() > 4;
    const std::string separators = is_named ? text.substr(4, 1) : ",;\t";
    text.erase(0, is_named ? text.find('\n') : 0);
    const auto merit = [](const CsvReading& reading) {
        return std::pair(!reading.csv.rows.empty() && reading.csv.rows.front().size() > 1,
                         reading.cells);
    };
    CsvReading best = read_with_separator(text, separators.front());
    for (const char separator : separators.substr(1)) {
        if (CsvReading other = read_with_separator(text, separator); merit(other) > merit(best)) {
            best = std::move(other);
        }
    }
    if (best.bad_line != 0) {
        throw UserError(say("csv.bad_quote", name, best.bad_line));
    }
    best.csv.byte_order_mark = decoded != bytes;  // it had one, or has become UTF-8
    return std::move(best.csv);
}

Csv read_csv(const fs::path& file, const std::string& encoding) {
    return parse_csv(open_file(file, kMaxCsvSize).text(), file.string(), encoding);
}

std::string format_csv(const Csv& csv) {
    std::string text(csv.byte_order_mark ? kByteOrderMark : "");
    for (const CsvRow& row : csv.rows) {
        for (size_t i = 0; i < row.size(); ++i) {
            text.append(i == 0 ? 0 : 1, csv.separator).append(quoted_if_needed(row[i]));
        }
        text += "\r\n";
    }
    return text;
}

bool looks_like_formula(std::string_view cell) {
    return trim(cell).find_first_of("=+-@") == 0;
}

std::string text_cell(std::string_view bytes) {
    const std::string line = printable_line(bytes);
    return looks_like_formula(line) ? "'" + line : line;
}

}  // namespace judge
