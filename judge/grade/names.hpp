#pragma once

// What a download's names say of their owners.

#include <optional>
#include <string>
#include <string_view>

namespace judge {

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

// "bfs-2.cpp", as Canvas renames a file that is handed in again, gives "bfs.cpp".
std::string without_resubmission_number(const std::string& file_name);

// No-break spaces, which come with text from a web page, become ordinary ones.
std::string with_plain_spaces(std::string_view text);

// For comparing names: in lower case, without blanks and ASCII punctuation.
std::string folded_name(std::string_view name);

bool is_number(std::string_view text);

}  // namespace judge
