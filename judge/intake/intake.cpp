#include "intake/intake.hpp"

#include <algorithm>

#include "base/encoding.hpp"
#include "base/error.hpp"
#include "base/strings.hpp"
#include "intake/coding_line.hpp"
#include "intake/file_names.hpp"
#include "intake/main_file.hpp"
#include "intake/named_files.hpp"

namespace judge::intake {
namespace {

constexpr size_t kMaxSourcesToChooseFrom = 500;

using Selection = std::vector<const FoundFile*>;

// Whatever it is called, a virtual environment has a pyvenv.cfg.
void leave_out_environments(Selection& files) {
    std::set<fs::path> folders;
    for (const FoundFile* file : files) {
        if (syntax::last_name_in(file->path) == "pyvenv.cfg") {
            for (const char* name : {"bin", "Scripts", "lib", "Lib", "include", "Include"}) {
                folders.insert(fs::path(file->path).parent_path() / name);
            }
        }
    }
    std::erase_if(files, [&](const FoundFile* file) {
        return std::ranges::any_of(
            folders, [&](const fs::path& folder) { return is_within(file->path, folder); });
    });
}

Selection select_files(const FoundFiles& found, const Languages& languages,
                       const Language* wanted) {
    Selection files;
    for (const FoundFile& file : found) {
        const Language* language = languages.of_file(file.path);
        if ((file.kind == FoundFile::Kind::kSource || file.kind == FoundFile::Kind::kOther) &&
            (wanted == nullptr || language == nullptr || language == wanted)) {
            files.push_back(&file);
        }
    }
    leave_out_environments(files);
    const auto is_source = [&](const FoundFile* file) {
        return languages.of_file(file->path) != nullptr;
    };
    if (static_cast<size_t>(std::ranges::count_if(files, is_source)) > kMaxSourcesToChooseFrom) {
        throw UserError(say("intake.too_many_sources", kMaxSourcesToChooseFrom));
    }
    return files;
}

Text why_no_source(const Selection& files) {
    std::vector<std::string> names;
    for (const FoundFile* file : files) {
        if (file->kind == FoundFile::Kind::kSource) {
            return file->fault;
        }
        names.emplace_back(syntax::last_name_in(file->path));
    }
    return names.empty() ? say("intake.no_files") : say("intake.no_source", list_of_names(names));
}

const Project::File& find_entry_point(const Project& project, const std::string& name) {
    for (const Project::File* file : project.sources()) {
        const fs::path path = file->path();
        // By its path, or by the name of a class, with or without its package.
        if (path == fs::path(name).lexically_normal() ||
            path.stem() == name.substr(name.rfind('.') + 1)) {
            return *file;
        }
    }
    throw UserError(say("intake.no_entry", name));
}

Project::Files files_of_program(const Project& project, const Project::File& main,
                                bool takes_everything) {
    const Project::Parts parts = project.parts_of(main);
    Project::Files files = parts.units;
    for (const Project::File* file : project.files()) {
        const bool is_extra = takes_everything && file->found->bytes &&
                              (file->language == nullptr || file->language->interpreted) &&
                              std::ranges::count(parts.units, file) == 0 &&
                              file->found->bytes->find('\0') == std::string::npos;
        if (is_extra ||
            std::ranges::count(parts.spare_units, file) + std::ranges::count(parts.others, file) !=
                0) {
            files.push_back(file);
        }
    }
    return files;
}

// The folders round the whole program, up to one that its imports or the problem name.
std::string wrapper_of(const Project::Files& files, const std::vector<std::string>& wanted) {
    std::string wrapper;
    for (const fs::path& folder : fs::path(files.front()->path()).parent_path()) {
        const std::string longer = wrapper + folder.string() + "/";
        const bool is_wanted = std::ranges::any_of(
            wanted, [&](const fs::path& path) { return *path.begin() == folder; });
        if (is_wanted || std::ranges::any_of(files, [&](const Project::File* file) {
                return !file->path().starts_with(longer) ||
                       (files.size() > 1 && file->language != nullptr &&
                        file->language->interpreted &&
                        file->outline.mentions.contains(folder.string()));
            })) {
            break;
        }
        wrapper = longer;
    }
    return wrapper;
}

// A zip within a zip stays shut. Beside a program that reads nothing, it may hold the real one.
void refuse_if_it_may_be_zipped(const Selection& files, const Project::Files& program) {
    const auto zip =
        std::ranges::find_if(files, [](const FoundFile* file) { return is_zip_name(file->path); });
    if (zip != files.end() && std::ranges::none_of(program, [](const Project::File* file) {
            return file->outline.reads_input;
        })) {
        throw UserError(
            say("intake.ambiguous", list_of_names({program.front()->path(), (*zip)->path})));
    }
}

Project::Files choose_program(const Selection& selection, const Project& project,
                              const IntakeOptions& options) {
    const Project::Files sources = project.sources();
    if (sources.empty()) {
        throw UserError(why_no_source(selection));
    }
    const bool is_told = !options.entry_point.empty() && sources.size() > 1 &&
                         !sources.front()->language->is_native();
    Project::Files program =
        files_of_program(project,
                         is_told ? find_entry_point(project, options.entry_point)
                                 : choose_main_file(project, options.problem),
                         options.listing.is_problems);
    if (!options.listing.is_problems) {
        refuse_if_it_may_be_zipped(selection, program);
    }
    return program;
}

Intake lone_file(SubmittedFile file, const Languages& languages, const IntakeOptions& options) {
    Intake intake{.submission = {{file}, options.listing.encoding}, .paths = {file.name}};
    source_of(intake.submission, languages, options);
    return intake;
}

}  // namespace

Text Intake::note() const {
    return passed_over.empty()
               ? Text()
               : say("intake.chosen", submission.name(), list_of_names(passed_over));
}

Intake take_in(const FoundFiles& files, const Languages& languages, const IntakeOptions& options) {
    const Selection selection = select_files(files, languages, options.language);
    const Project project(selection, languages);
    const Project::Files sources = project.sources();
    const Project::Files program = options.wanted.empty()
                                       ? choose_program(selection, project, options)
                                       : choose_named_files(project, languages, options);

    Intake intake{.submission = {.encoding = options.listing.encoding}};
    const std::string wrapper = wrapper_of(program, options.wanted);
    for (const Project::File* file : program) {
        const FoundFile& found = *file->found;
        if (!found.bytes) {
            throw UserError(found.fault.empty() ? say("intake.not_taken", found.path)
                                                : found.fault);
        }
        intake.submission.files.push_back({found.path.substr(wrapper.size()), *found.bytes});
        intake.paths.push_back(found.path);
    }
    for (const Project::File* source : sources) {
        if (std::ranges::count(program, source) == 0 &&
            std::ranges::count(options.provided, syntax::last_name_in(source->path())) == 0) {
            const std::string& path = source->path();
            intake.passed_over.push_back(
                path.substr(path.starts_with(wrapper) ? wrapper.size() : 0));
        }
    }
    source_of(intake.submission, languages, options);
    return intake;
}

Intake take_in(const fs::path& path, const Languages& languages, const IntakeOptions& options) {
    std::error_code missing;
    if (fs::is_directory(path, missing) || is_zip_name(path.native())) {
        const FoundFiles files = list_work(path, languages, options.listing);
        try {
            return take_in(files, languages, options);
        } catch (const UserError& error) {
            throw UserError(path.string() + ": " + error.text());
        }
    }
    // Only the start of a huge file is read. It may show a binary, which says more than the size.
    const Bytes most =
        options.listing.is_problems ? compile::kMaxProgramFileSize : compile::kMaxSourceSize;
    const Bytes size = fs::is_regular_file(path, missing) ? fs::file_size(path) : most;
    return lone_file({path.filename(), open_file(path, size).text(most + 1)}, languages, options);
}

Intake take_in(const std::vector<SubmittedFile>& uploads, const Languages& languages,
               const IntakeOptions& options) {
    return uploads.size() == 1 && !is_zip_name(uploads.front().name)
               ? lone_file(uploads.front(), languages, options)
               : take_in(list_uploads(uploads, languages, options.listing), languages, options);
}

bool is_one_project(const FoundFiles& files, const Languages& languages,
                    const std::string& problem) try {
    const Project project(select_files(files, languages, nullptr), languages);
    const auto is_sign = [&](const FoundFile& file) {
        const fs::path path = file.path;
        const bool is_source = languages.of_file(path) != nullptr;
        return !path.has_parent_path() &&
               (is_project_file(path) || path == ".idea" || path == ".project" || path == "src" ||
                path.extension() == ".sln" || path.extension() == ".iml" ||
                (is_source && (is_called_main(path) ||
                               folded_name(path.stem().string()) == folded_name(problem))));
    };
    if (project.sources().empty() || std::ranges::any_of(files, is_sign)) {
        return !project.sources().empty();
    }
    return !choose_main_file(project, problem).used.empty();
} catch (const UserError&) {
    return false;
}

std::vector<ShownFile> shown_files(const Submission& submission) {
    std::vector<ShownFile> shown;
    for (const SubmittedFile& file : submission.files) {
        shown.push_back({file.name, file.bytes});
        const std::string own = own_encoding(file);
        try {
            shown.back().text =
                decode_text(file.bytes, own.empty() ? submission.encoding : own, file.name);
        } catch (const UserError& error) {
            shown.back().note =
                own.empty() ? error.text() : say("intake.coding_line", file.name, own);
        }
        shown.back().text = replace_all(shown.back().text, "\r\n", "\n");
    }
    return shown;
}

}  // namespace judge::intake
