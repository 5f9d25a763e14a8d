#include "exchange/export/kattis_parts.hpp"

#include <fmt/format.h>

#include "base/json.hpp"
#include "base/strings.hpp"

namespace judge::exchange {

void OutgoingPackage::add_text(const std::string& name, std::string text,
                               ZipWriter::Mode mode) const {
    if (!text.empty() && !text.ends_with('\n')) {
        text += '\n';
    }
    zip.add_text(wrapper + name, text, mode);
}

std::string legal_name(std::string_view name) {
    constexpr size_t kLongestStem = 200;  // of 255, with a number and an extension
    std::string legal;
    for (const char c : name.substr(0, kLongestStem)) {
        if (is_digit(c) || (to_lower(c) >= 'a' && to_lower(c) <= 'z')) {
            legal += c;
        } else if (!legal.empty() && !legal.ends_with('_')) {
            legal += c == '-' ? '-' : '_';
        }
    }
    legal.erase(legal.find_last_not_of("-_") + 1);
    return legal.empty() ? "unnamed" : legal;
}

std::string FileNames::take(const std::string& stem, const std::string& extension) {
    std::string name = legal_name(stem) + extension;
    for (int number = 2; !taken_.insert(to_lower(name)).second; ++number) {
        name = fmt::format("{}_{}{}", legal_name(stem), number, extension);
    }
    return name;
}

std::string yaml_string(const std::string& text) {
    return Json(text).dump();  // JSON is YAML
}

}  // namespace judge::exchange
