#pragma once

#include <span>
#include <stdexcept>
#include <string>
#include <string_view>

namespace judge {

// A file built into the program by judge_embed() in cmake/Embed.cmake.
struct Resource {
    std::string_view name;
    std::string_view content;
};

using Resources = std::span<const Resource>;

inline std::string_view find_resource(Resources resources, std::string_view name) {
    for (const Resource& resource : resources) {
        if (resource.name == name) {
            return resource.content;
        }
    }
    throw std::logic_error("no built-in file named " + std::string(name));
}

}  // namespace judge
