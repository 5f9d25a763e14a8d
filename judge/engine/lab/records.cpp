#include "engine/lab/records.hpp"

#include "base/strings.hpp"
#include "engine/pattern.hpp"

namespace judge::engine {
namespace {

constexpr const char* kRequestFile = "support/request";

std::string unescaped_field(std::string_view text) {
    std::string value;
    for (size_t at = 0; at < text.size(); ++at) {
        const bool is_escape = text[at] == '\\' && at + 1 < text.size();
        const char c = text[is_escape ? ++at : at];
        value += is_escape && c == 't' ? '\t' : is_escape && c == 'n' ? '\n' : c;
    }
    return value;
}

}  // namespace

std::string LabRecord::operator[](std::string_view key) const {
    const auto found = fields.find(key);
    return found != fields.end() ? found->second : "";
}

size_t LabRecord::number(std::string_view key) const {
    return line_number((*this)[key]);
}

std::string text_of_records(const LabRecords& records) {
    std::string text;
    for (const LabRecord& record : records) {
        text += record.word;
        for (const auto& [key, value] : record.fields) {
            text.append("\t").append(key).append("=").append(replace_all(
                replace_all(replace_all(value, "\\", "\\\\"), "\t", "\\t"), "\n", "\\n"));
        }
        text += '\n';
    }
    return text;
}

LabRecords parse_records(std::string_view text) {
    LabRecords records;
    for (std::string_view line : split_lines(text.substr(0, text.rfind('\n') + 1))) {
        LabRecord& record = records.emplace_back();
        record.word = line.substr(0, line.find('\t'));
        while (contains(line, "\t")) {
            line.remove_prefix(line.find('\t') + 1);
            const std::string_view field = line.substr(0, line.find('\t'));
            if (const size_t sign = field.find('='); sign != std::string_view::npos) {
                record.fields.emplace(field.substr(0, sign),
                                      unescaped_field(field.substr(sign + 1)));
            }
        }
    }
    return records;
}

void set_request(sandbox::Request& request, const LabRecords& records) {
    std::erase_if(request.files, [](const NamedBlob& file) { return file.name == kRequestFile; });
    request.files.push_back({kRequestFile, Blob::of(text_of_records(records))});
    request.collect = "out";
}

LabRecords report_of(const sandbox::Facts& facts) {
    // Far more than an adapter writes, and little enough for a solution's scribbles to be quick.
    constexpr Bytes kLongestReport = 16 * kMiB;
    constexpr size_t kMostRecords = 200'000;
    const Blob* file = find_blob(facts.files, "report");
    const std::string text = file != nullptr ? file->text(kLongestReport) : "";
    return static_cast<size_t>(std::ranges::count(text, '\n')) <= kMostRecords ? parse_records(text)
                                                                               : LabRecords();
}

}  // namespace judge::engine
