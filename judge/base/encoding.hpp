#pragma once

// An encoding is declared, never guessed. Its name is one of iconv's, and empty means UTF-8.

#include <string>
#include <string_view>

namespace judge {

// UTF-8 without a byte-order mark. The file's own mark (UTF-8 or UTF-16) overrides `encoding`.
// Bytes that do not fit give a UserError with `name`, the line and the setting to change.
std::string decode_text(std::string_view bytes, const std::string& encoding,
                        const std::string& name);

// Throws a UserError.
void require_known_encoding(const std::string& encoding);

}  // namespace judge
