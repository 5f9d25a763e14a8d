#include "exchange/scaffold/supplies.hpp"

#include "base/strings.hpp"
#include "engine/harness/drivers.hpp"

namespace judge::exchange {

std::vector<NamedBlob> supplies_for(const Problem& problem, const Language& language,
                                    const Languages& languages) {
    std::vector<NamedBlob> supplies;
    for (const compile::SourceFile& file : engine::read_library(problem, language, languages)) {
        supplies.push_back({file.path, Blob::of(file.text)});
    }
    const auto add = [&](const problem::Files& files, const std::string& own_folder) {
        const bool clashes = std::ranges::any_of(files, [&](const auto& file) {
            const Blob* other = find_blob(supplies, file.first);
            return other != nullptr &&
                   hash_of(*other) != hash_of(open_file(file.second, problem::kMaxTestFileSize));
        });
        for (const auto& [name, path] : files) {
            if (const std::string place = fs::path(clashes ? own_folder : "") / name;
                find_blob(supplies, place) == nullptr) {
                supplies.push_back({place, open_file(path, problem::kMaxTestFileSize)});
            }
        }
    };
    add(problem.files, "files");
    for (const problem::Test& test : problem.tests) {
        if (problem.groups.at(test.group).name == problem::kSampleGroup) {
            add(test.files, replace_all(test.name, "/", "-"));
        }
    }
    return supplies;
}

}  // namespace judge::exchange
