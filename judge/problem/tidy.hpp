#pragma once

// Test files as people really save them.

#include <string>
#include <string_view>
#include <vector>

#include "base/blob.hpp"

namespace judge::problem {

// Whether it has a control character that no text has. Text in any 8-bit encoding has none.
bool is_binary(const Blob& file);

// Drops a byte-order mark, makes every line end LF and ends the last line. No problem can depend
// on those, but that an answer under "exact" keeps its last line as it is. Throws a UserError for
// UTF-16. A binary file stays as it is.
Blob with_plain_line_ends(const Blob& file, const std::string& name, bool ends_last_line = true);

// For text with plain line ends. Some problems do depend on blanks, so this applies only to an
// input that the problem's validator refuses as it is.
struct Tidied {
    std::string text;  // one space between words; no blanks at either end, and no empty lines
    std::vector<size_t> original_lines;  // of each line, from 1
};
Tidied tidy_blanks(std::string_view text);
// False only if tidy_blanks() would change nothing, or the file is binary.
bool may_have_stray_blanks(const Blob& file);

}  // namespace judge::problem
