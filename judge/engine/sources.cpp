#include "engine/sources.hpp"

#include <algorithm>

#include "base/strings.hpp"
#include "compile/scripts.hpp"
#include "intake/file_names.hpp"
#include "problem/driven.hpp"
#include "syntax/language_guess.hpp"

namespace judge::engine {
namespace {

constexpr size_t kMaxDiagnosticsShown = 2 * kKiB;

// A package's programs may share files by links within it.
intake::ListingOptions listing_of(const Problem& problem, const fs::path& path, bool is_problems) {
    return {.links_within = is_within(path, problem.folder) ? problem.folder : path,
            .is_problems = is_problems};
}

Source read_program(const Problem& problem, const fs::path& path, const problem::SourceHints& hints,
                    const Languages& languages, bool is_problems) {
    const intake::ListingOptions listing = listing_of(problem, path, is_problems);
    intake::IntakeOptions options = is_problems ? intake::IntakeOptions{problem.id, listing}
                                                : problem::intake_options(problem, listing);
    options.language = hints.language.empty() ? nullptr : languages.named(hints.language);
    options.entry_point = hints.entry_point;
    if (!hints.language.empty() && options.language == nullptr) {
        throw compile::MissingToolchain(say("toolchain.missing", hints.language));
    }
    return intake::source_of(intake::take_in(path, languages, options).submission, languages,
                             options);
}

}  // namespace

std::vector<compile::SourceFile> all_files_in(const Problem& problem, const fs::path& folder,
                                              const Languages& languages) {
    std::vector<compile::SourceFile> files;
    for (intake::FoundFile& file :
         intake::list_work(folder, languages, listing_of(problem, folder, true))) {
        if (!file.fault.empty()) {
            throw UserError(file.fault);
        }
        if (file.bytes) {
            files.push_back({file.path, std::move(*file.bytes)});
        }
    }
    if (files.size() > intake::kMaxProgramFiles) {
        throw UserError(folder.string() + ": " +
                        say("intake.too_many_files", intake::kMaxProgramFiles));
    }
    return files;
}

Source read_solution(const Problem& problem, const problem::KnownSolution& solution,
                     const Languages& languages) {
    if (!solution.unusable.empty()) {
        throw UserError(solution.unusable);
    }
    Source source = read_program(problem, solution.path, solution.hints, languages, false);
    if (solution.is_optional) {
        refuse_python2(source);
    }
    return source;
}

Source read_tool(const Problem& problem, const problem::ProgramFiles& files,
                 const Languages& languages) {
    if (!files.sources.empty()) {
        return compile::read_sources(files.root, files.sources, files.headers, languages);
    }
    if (std::ranges::any_of(list_folder(files.root), [](const fs::directory_entry& entry) {
            return entry.is_regular_file() && compile::is_script(entry.path().filename());
        })) {
        return compile::scripted_source(files.root.filename(),
                                        all_files_in(problem, files.root, languages));
    }
    return read_program(problem, files.root, files.hints, languages, true);
}

// Both versions of Python end in .py, and a file may compile as either.
void refuse_python2(const Source& source, const std::string& diagnostics) {
    const bool says_so = contains(diagnostics, "Missing parentheses in call to") ||
                         contains(diagnostics, "multiple exception types must be parenthesized");
    if (source.language->id == "python" &&
        (says_so || syntax::looks_like_python2(source.units.front().text))) {
        throw UserError(say("package.python2"));
    }
}

compile::Program program_or_fault(compile::Build build, const std::string& role) {
    if (!build.program) {
        throw JudgeError(say("tool.no_build", say("role." + role), build.limit,
                             build.diagnostics.substr(0, kMaxDiagnosticsShown)));
    }
    return std::move(*build.program);
}

}  // namespace judge::engine
