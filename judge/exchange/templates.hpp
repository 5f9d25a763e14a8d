#pragma once

#include <string>

#include "base/resources.hpp"

namespace judge::exchange {

// The files in the folders of templates/, each under its own name alone.
Resources template_files();

inline std::string template_text(std::string_view name) {
    return std::string(find_resource(template_files(), name));
}

}  // namespace judge::exchange
