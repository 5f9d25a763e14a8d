#pragma once

// What a download's names say of their owners.

#include <optional>
#include <string>
#include <string_view>
#include "intake/file_names.hpp"

namespace judge::grade {

enum class Layout { kPlain, kCanvas, kMoodle };

struct Student {
    Layout layout = Layout::kPlain;
    std::string name;
    std::string id;  // Canvas's user id, Moodle's participant id, or else the name
};

// "liwei (48213)". No two students of a download share one.
std::string label_of(const Student& student);

// A file or folder at the top of a download.
struct TopName {
    Student student;
    bool late = false;
    bool is_online_text = false;
    std::string upload;     // Canvas's attachment id, which grows with time
    std::string file_name;  // as the student gave it
};

std::optional<TopName> parse_canvas_name(std::string_view name);
std::optional<TopName> parse_moodle_name(std::string_view name);

bool is_number(std::string_view text);

}  // namespace judge::grade
