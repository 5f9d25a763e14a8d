#include "engine/sources.hpp"

#include "base/error.hpp"
#include "compile/folder.hpp"

namespace judge {
namespace {

// A package's programs may share files by links within it.
FolderOptions options_for(const Problem& problem, const fs::path& path, const SourceHints& hints) {
    return {.language = hints.language,
            .entry_point = hints.entry_point,
            .boundary = is_within(path, problem.folder) ? problem.folder : fs::path()};
}

}  // namespace

Source read_solution(const Problem& problem, const fs::path& path, const SourceHints& hints,
                     const Languages& languages) {
    return read_program(path, languages, options_for(problem, path, hints));
}

Source read_tool(const Problem& problem, const ProgramFiles& files, const Languages& languages) {
    if (!files.sources.empty()) {
        return read_sources(files.root, files.sources, files.headers, languages);
    }
    FolderOptions options = options_for(problem, files.root, files.hints);
    options.is_tool = true;
    return read_program(files.root, languages, options);
}

Source with_includes(const Problem& problem, Source source, const Languages& languages) try {
    fs::path chosen;
    for (const auto& [code, folder] : problem.includes) {
        if (languages.named(code) == source.language || (code == "default" && chosen.empty())) {
            chosen = folder;
        }
    }
    return chosen.empty() ? source : overlay(std::move(source), chosen, languages, problem.folder);
} catch (const UserError& error) {  // the files are the problem's
    throw JudgeError(error.text());
}

}  // namespace judge
