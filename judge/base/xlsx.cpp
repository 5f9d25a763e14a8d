#include "base/xlsx.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <list>
#include <map>
#include <pugixml.hpp>

#include "base/archive.hpp"
#include "base/strings.hpp"

namespace judge {
namespace {

constexpr Bytes kMaxWorkbookSize = 32 * kMiB;  // of its XML, and again of its cells
constexpr double kFirstRoundedNumber = 1e15;   // Excel keeps 15 digits

// Writers choose their own prefixes for the namespaces.
std::string_view local_name(std::string_view name) {
    return name.substr(name.find(':') + 1);
}

// All that the names lead to, one level each.
std::vector<pugi::xml_node> elements_at(pugi::xml_node parent,
                                        std::initializer_list<std::string_view> path) {
    std::vector<pugi::xml_node> found{parent};
    for (const std::string_view name : path) {
        for (const pugi::xml_node node : std::exchange(found, {})) {
            std::copy_if(node.begin(), node.end(), std::back_inserter(found),
                         [&](pugi::xml_node child) { return local_name(child.name()) == name; });
        }
    }
    return found;
}

std::string text_at(pugi::xml_node parent, std::initializer_list<std::string_view> path) {
    std::string text;
    for (const pugi::xml_node node : elements_at(parent, path)) {
        text += node.child_value();
    }
    return text;
}

// Plain, or in runs of several fonts. Excel escapes the CR of a line's end.
std::string string_in(pugi::xml_node item) {
    return replace_all(text_at(item, {"t"}) + text_at(item, {"r", "t"}), "_x000D_", "");
}

// 27 for "AB12".
size_t column_in(std::string_view reference) {
    size_t number = 0;
    for (const char letter : reference.substr(0, 3)) {
        number = letter >= 'A' && letter <= 'Z' ? number * 26 + static_cast<size_t>(letter - '@')
                                                : number;
    }
    return std::max<size_t>(number, 1) - 1;
}

// A whole number in all its digits, unless some were lost.
std::string number_as_shown(const std::string& stored, size_t least_digits) {
    double number = 0;
    const char* end = stored.data() + stored.size();
    if (stored.empty() || std::from_chars(stored.data(), end, number).ptr != end) {
        return stored;
    }
    return std::abs(number) >= kFirstRoundedNumber ? fmt::format("{:E}", number)
           : number == std::floor(number)          ? fmt::format("{:0{}.0f}", number, least_digits)
                                                   : fmt::format("{:.15g}", number);
}

class XlsxReader {
public:
    XlsxReader(std::string_view bytes, std::string name) : name_(std::move(name)) {
        if (bytes.starts_with("PK")) {
            walk_zip(Blob::of(bytes), name_, {.max_unpacked = kMaxWorkbookSize},
                     [&](ZipEntry& entry) {
                         if (entry.name().ends_with(".xml") || entry.name().ends_with(".rels")) {
                             parts_[entry.name()] = entry.text(kMaxWorkbookSize + 1);
                         }
                     });
        }
    }

    Workbook read() {
        Workbook book;
        std::string first;
        for (const pugi::xml_node sheet :
             elements_at(part("xl/workbook.xml"), {"sheets", "sheet"})) {
            if (std::string_view(sheet.attribute("state").as_string("visible")) == "visible") {
                book.sheets.emplace_back(sheet.attribute("name").value());
                const auto is_link = [](pugi::xml_attribute one) {
                    return local_name(one.name()) == "id";
                };
                first = first.empty() ? sheet.find_attribute(is_link).value() : first;
            }
        }
        std::string sheet;
        for (const pugi::xml_node link : part("xl/_rels/workbook.xml.rels").children()) {
            const std::string_view type = link.attribute("Type").value();
            const std::string target = link.attribute("Target").value();
            const std::string path = target.starts_with('/') ? target.substr(1) : "xl/" + target;
            if (link.attribute("Id").value() == first) {
                sheet = path;
            } else if (type.ends_with("/sharedStrings")) {
                std::ranges::transform(elements_at(part(path), {"si"}),
                                       std::back_inserter(strings_), string_in);
            } else if (type.ends_with("/styles")) {
                read_styles(part(path));
            }
        }
        for (const pugi::xml_node row : elements_at(part(sheet), {"sheetData", "row"})) {
            if (CsvRow cells = read_row(row); !cells.empty()) {
                book.rows.push_back(std::move(cells));
            }
        }
        return book;
    }

private:
    // Each part can be had once.
    pugi::xml_node part(const std::string& path) {
        const std::string xml = std::exchange(parts_[path], {});
        pugi::xml_document& document = documents_.emplace_back();
        if (!document.load_buffer(xml.data(), xml.size(),
                                  pugi::parse_default | pugi::parse_ws_pcdata_single)) {
            throw UserError(say("xlsx.unreadable", name_));
        }
        return document.document_element();
    }

    // The format 00000 shows the number 123 as the id 00123.
    void read_styles(pugi::xml_node styles) {
        std::map<int, size_t> digits;
        for (const pugi::xml_node format : elements_at(styles, {"numFmts", "numFmt"})) {
            const std::string_view code = format.attribute("formatCode").value();
            if (code.find_first_not_of('0') == std::string_view::npos) {
                digits[format.attribute("numFmtId").as_int()] = code.size();
            }
        }
        for (const pugi::xml_node style : elements_at(styles, {"cellXfs", "xf"})) {
            digits_of_styles_.push_back(digits[style.attribute("numFmtId").as_int()]);
        }
    }

    std::string read_cell(pugi::xml_node cell) const {
        const std::string_view type = cell.attribute("t").as_string("n");
        const std::vector<pugi::xml_node> values = elements_at(cell, {"v"});
        if (values.empty()) {
            const std::vector<pugi::xml_node> inline_strings = elements_at(cell, {"is"});
            return inline_strings.empty() ? "" : string_in(inline_strings.front());
        }
        const pugi::xml_text value = values.front().text();
        if (type == "s") {
            if (value.as_ullong() >= strings_.size()) {
                throw UserError(say("xlsx.unreadable", name_));
            }
            return strings_[value.as_ullong()];
        }
        const size_t style = cell.attribute("s").as_uint();
        const size_t digits = style < digits_of_styles_.size() ? digits_of_styles_[style] : 0;
        return type == "n" ? number_as_shown(value.get(), std::max<size_t>(digits, 1))
                           : value.get();
    }

    CsvRow read_row(pugi::xml_node row) {
        CsvRow cells;
        size_t next = 0;
        for (const pugi::xml_node cell : elements_at(row, {"c"})) {
            const size_t column = std::max(next, column_in(cell.attribute("r").value()));
            next = column + 1;
            std::string text = read_cell(cell);
            const bool is_blank_cell = trim(text).empty();
            size_ += text.size() + (is_blank_cell ? 0 : next - cells.size()) * sizeof(std::string);
            if (size_ > kMaxWorkbookSize) {
                throw UserError(say("zip.too_big", name_, format_size(kMaxWorkbookSize)));
            }
            if (!is_blank_cell) {
                cells.resize(column);
                cells.push_back(std::move(text));
            }
        }
        return cells;
    }

    std::string name_;
    std::map<std::string, std::string> parts_;
    std::list<pugi::xml_document> documents_;
    std::vector<std::string> strings_;
    std::vector<size_t> digits_of_styles_;
    Bytes size_ = 0;
};

}  // namespace

bool is_workbook(std::string_view bytes) {
    return bytes.starts_with("PK\3\4") || bytes.starts_with("\xD0\xCF\x11\xE0");
}

Workbook parse_xlsx(std::string_view bytes, const std::string& name) {
    return XlsxReader(bytes, name).read();
}

}  // namespace judge
