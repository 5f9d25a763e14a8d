#include "exchange/import/vpl_cases.hpp"

#include <algorithm>
#include <cstdlib>

#include "base/error.hpp"
#include "base/strings.hpp"

namespace judge::exchange {
namespace {

// The only keys that end a value of several lines. An input does not end an input.
constexpr std::string_view kVplEndingKeys = " case input output gradereduction ";
// With those of VPL's other evaluator, GIOTES, for which any key ends a value.
constexpr std::string_view kVplKeys =
    " case input output gradereduction inputend outputend failmessage programtorun"
    " programarguments expectedexitcode variation multilineend failoutputmessage passmessage"
    " timeoutmessage failexitcodemessage timelimit finalreportmessage casetitleformat failmark"
    " passmark errormark timeoutmark ";

struct VplLine {
    explicit VplLine(std::string_view line) {
        const size_t sign = line.find('=');
        if (sign == std::string_view::npos) {
            return;
        }
        name = trim(line.substr(0, sign + 1));
        value = line.substr(sign + 1);
        key = to_lower(name);
        std::erase_if(key, [](char c) { return c < 'a' || c > 'z'; });
    }

    bool is_among(std::string_view keys) const { return contains(keys, " " + key + " "); }

    std::string_view name;  // as it is written, with its "="; empty if the line has none
    std::string key;        // its letters alone
    std::string_view value;
};

// Parted by spaces. A quote counts only at the start of one, and nothing is escaped.
std::vector<std::string> split_vpl_arguments(std::string_view text) {
    std::vector<std::string> args;
    for (size_t at = text.find_first_not_of(' '); at < text.size();) {
        const bool is_quoted = text[at] == '"' || text[at] == '\'';
        const size_t start = is_quoted ? at + 1 : at;
        const size_t end = std::min(text.find(is_quoted ? text[at] : ' ', start), text.size());
        args.emplace_back(text.substr(start, end - start));
        at = text.find_first_not_of(' ', end + 1);
    }
    return args;
}

class VplParser {
public:
    std::vector<VplCase> parse(std::string_view text) {
        for (const std::string_view line : split_lines(text)) {
            ++number_;
            const VplLine parts(line);
            if (open_ == nullptr || !goes_on(line, parts)) {
                open_ = nullptr;
                take_key(parts);
            }
        }
        if (!is_in_case_) {
            cases_.clear();
        }
        return std::move(cases_);
    }

private:
    const std::string& end_mark() const {
        return open_ == &cases_.back().input ? input_end_ : output_end_;
    }

    void append(std::string_view text) {
        const size_t end = end_mark().empty() ? std::string_view::npos : text.find(end_mark());
        open_->append(text.substr(0, end));
        if (end == std::string_view::npos) {
            *open_ += '\n';
        } else {
            open_ = nullptr;
        }
    }

    // Whether the line belongs to the open value.
    bool goes_on(std::string_view line, const VplLine& parts) {
        if (end_mark().empty() && parts.is_among(kVplKeys)) {
            if (!parts.is_among(kVplEndingKeys) ||
                (parts.key == "input" && open_ == &cases_.back().input)) {
                throw UserError(say("vpl.key_in_value", number_, parts.name));
            }
            return false;
        }
        append(line);
        return true;
    }

    void take_key(const VplLine& line) {
        if (line.name.empty() || (line.name.starts_with('#') && !line.is_among(kVplKeys))) {
            return;
        }
        if (line.name.starts_with('#')) {
            throw UserError(say("vpl.key_in_comment", number_, line.name));
        }
        if (line.key == "case" && is_in_case_) {
            cases_.emplace_back();
        }
        is_in_case_ |= line.is_among(kVplEndingKeys);
        VplCase& own = cases_.back();
        own.line = own.line == 0 ? number_ : own.line;
        const std::string value(trim(line.value));
        if (line.key == "case") {
            own.title = value;
        } else if (line.key == "input" || line.key == "output") {
            open_ = line.key == "input" ? &own.input : &own.outputs.emplace_back();
            append(line.value);
        } else if (line.key == "inputend" || line.key == "outputend") {
            (line.key == "inputend" ? input_end_ : output_end_) = value;
        } else if (line.key == "gradereduction") {
            own.reduction = percentage(value);
        } else if (line.key == "programarguments") {
            own.args = split_vpl_arguments(value);
        } else if (line.key == "expectedexitcode") {
            own.status = status(value);
        } else if (line.key == "failmessage") {
            own.has_fail_message = !value.empty();
        } else if (!line.is_among(" variation programtorun ") || !value.empty()) {
            throw UserError(say("vpl.key", number_, line.name));
        }
    }

    double percentage(const std::string& value) const {
        const double number = std::strtod(value.c_str(), nullptr);
        if (number != 0 && (!value.ends_with('%') || !(number > 0))) {
            throw UserError(say("vpl.reduction", number_, value));
        }
        return std::min(number, 100.0);
    }

    int status(const std::string& value) const {
        const long number = std::strtol(value.c_str(), nullptr, 10);
        if (number < 0 || number > 255) {
            throw UserError(say("vpl.key", number_, "expected exit code = " + value));
        }
        return static_cast<int>(number);
    }

    std::vector<VplCase> cases_{1};
    bool is_in_case_ = false;  // or else the keys so far go to the first
    size_t number_ = 0;        // of the line
    std::string* open_ = nullptr;
    std::string input_end_;
    std::string output_end_;
};

}  // namespace

std::vector<VplCase> parse_vpl_cases(std::string_view text) {
    return VplParser().parse(replace_all(text, "\r", contains(text, "\n") ? "" : "\n"));
}

}  // namespace judge::exchange
