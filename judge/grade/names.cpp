#include "grade/names.hpp"

#include <algorithm>
#include <span>
#include <vector>

#include "base/files.hpp"
#include "base/strings.hpp"

namespace judge::grade {
namespace {

using NameParts = std::span<const std::string_view>;

std::vector<std::string_view> split_at_underscores(std::string_view name) {
    std::vector<std::string_view> parts;
    for (size_t end = name.find('_'); end != std::string_view::npos; end = name.find('_')) {
        parts.push_back(name.substr(0, end));
        name.remove_prefix(end + 1);
    }
    parts.push_back(name);
    return parts;
}

std::string join_with_underscores(NameParts parts) {
    return parts.empty() ? "" : std::string(parts.front().begin(), parts.back().end());
}

// A database's number, unlike one that a person pads with zeros.
bool is_canvas_id(std::string_view text) {
    return is_number(text) && !text.starts_with('0');
}

// `parts` are what follows the student's id: UPLOAD_FILE, text.html or link.html.
std::optional<TopName> parse_canvas_upload(NameParts parts) {
    if (parts.size() == 1 && (parts[0] == "text.html" || parts[0] == "link.html")) {
        return TopName{.is_online_text = true};
    }
    if (parts.size() >= 2 && is_canvas_id(parts[0])) {
        return TopName{.upload = std::string(parts[0]),
                       .file_name = join_with_underscores(parts.subspan(1))};
    }
    return std::nullopt;
}

}  // namespace

std::string label_of(const Student& student) {
    return student.id == student.name || student.id.empty()
               ? student.name
               : student.name + " (" + student.id + ")";
}

bool is_number(std::string_view text) {
    return !text.empty() && std::ranges::all_of(text, is_digit);
}

// NAME[_LATE]_ID_UPLOAD_FILE, or [LATE_]anon_ID_UPLOAD_FILE with letters in the id.
std::optional<TopName> parse_canvas_name(std::string_view name) {
    const std::vector<std::string_view> all = split_at_underscores(name);
    const NameParts parts(all);
    for (size_t at = 1; at < parts.size(); ++at) {
        const bool starts_late = to_lower(parts[0]) == "late";
        const bool anonymous =
            parts[at - 1] == "anon" && at == (starts_late ? 2 : 1) && to_lower(parts[at]) != "late";
        std::optional<TopName> top = parse_canvas_upload(parts.subspan(at + 1));
        if (!top || !(anonymous || is_canvas_id(parts[at]))) {
            continue;
        }
        const std::string id(parts[at]);
        if (anonymous) {
            top->late = starts_late;
            top->student = {Layout::kCanvas, "anon", "anon_" + id};
        } else {
            top->late = at > 1 && to_lower(parts[at - 1]) == "late";
            top->student = {Layout::kCanvas,
                            join_with_underscores(parts.first(top->late ? at - 1 : at)), id};
        }
        return top;
    }
    return std::nullopt;
}

// NAME_ID_assignsubmission_PLUGIN[_[FILE]]. A team's default group has no id.
std::optional<TopName> parse_moodle_name(std::string_view name) {
    const std::vector<std::string_view> all = split_at_underscores(name);
    const NameParts parts(all);
    for (size_t at = 1; at + 1 < parts.size(); ++at) {
        if (parts[at] == "assignsubmission") {
            const bool has_id = at > 1 && (parts[at - 1].empty() || is_number(parts[at - 1]));
            return TopName{.student = {Layout::kMoodle,
                                       join_with_underscores(parts.first(at - (has_id ? 1 : 0))),
                                       std::string(has_id ? parts[at - 1] : "")},
                           .is_online_text = parts[at + 1] == "onlinetext",
                           .file_name = join_with_underscores(parts.subspan(at + 2))};
        }
    }
    return std::nullopt;
}

}  // namespace judge::grade
