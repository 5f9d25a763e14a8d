#include "grade/canvas_names.hpp"

#include <algorithm>

#include "base/strings.hpp"
#include "grade/names.hpp"

namespace judge::grade {
namespace {

std::string without_number(const std::string& name,
                           const std::vector<const intake::FoundFile*>& files,
                           const std::string& problem) {
    const fs::path file(name);
    const std::string stem = file.stem().string();
    const size_t dash = stem.rfind('-');
    const auto includes_it = [&](const intake::FoundFile* other) {
        return other->bytes && contains(*other->bytes, '"' + name + '"');
    };
    if (dash == std::string::npos || !is_number(std::string_view(stem).substr(dash + 1)) ||
        intake::folded_name(stem) == intake::folded_name(problem) ||
        std::ranges::any_of(files, includes_it)) {
        return name;
    }
    return stem.substr(0, dash) + file.extension().string();
}

}  // namespace

UploadNames names_as_meant(const UploadNames& uploads,
                           const std::vector<const intake::FoundFile*>& files,
                           const std::string& problem) {
    std::map<std::string, std::vector<std::string>> by_plain_name;
    for (const auto& [upload, name] : uploads) {
        by_plain_name[without_number(name, files, problem)].push_back(upload);
    }
    UploadNames meant;
    for (const auto& [plain, ids] : by_plain_name) {
        const auto is_plain = [&, &name = plain](const auto& id) { return uploads.at(id) == name; };
        if (ids.size() == 1 || std::ranges::any_of(ids, is_plain)) {
            meant[std::ranges::max(ids, natural_less)] = plain;
            continue;
        }
        for (const std::string& id : ids) {  // task-1.py and task-2.py
            meant[id] = uploads.at(id);
        }
    }
    return meant;
}

}  // namespace judge::grade
