#include "intake/signposts.hpp"

#include <algorithm>

namespace judge::intake {

std::vector<compile::SourceFile> signposts_for(const Places& places) {
    const std::map<const Project::File*, fs::path> paths(places.begin(), places.end());
    std::set<fs::path> taken;
    for (const auto& [file, path] : places) {
        taken.insert(path);
    }
    std::vector<compile::SourceFile> signposts;
    for (const auto& [file, path] : places) {
        for (const auto& [include, target] : file->included) {
            const fs::path from = include.is_quoted ? path.parent_path() : "";
            const fs::path place = (from / include.path).lexically_normal();
            if (paths.contains(target) && place.is_relative() && *place.begin() != ".." &&
                taken.insert(place).second) {
                const fs::path way = paths.at(target).lexically_relative(place.parent_path());
                signposts.push_back({place, "#include \"" + way.string() + "\"\n"});
            }
        }
    }
    return signposts;
}

}  // namespace judge::intake
