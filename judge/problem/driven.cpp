#include "problem/driven.hpp"

#include "base/error.hpp"
#include "base/strings.hpp"
#include "compile/framework.hpp"
#include "intake/file_names.hpp"
#include "intake/named_files.hpp"

namespace judge::problem {
namespace {

void list_driver_files(const fs::path& folder, std::vector<fs::path>& files) {
    for (const fs::directory_entry& entry : list_folder(folder)) {
        if (!entry.is_directory()) {
            files.push_back(entry);
        } else if (!entry.is_symlink() && !intake::clutter_in(entry.path().filename())) {
            list_driver_files(entry, files);
        }
    }
}

// Its files lie in it directly, or in a folder for each language.
void find_driver(Problem& problem) {
    const fs::path folder = problem.folder / kDriverFolder;
    const std::vector<fs::directory_entry> entries = list_folder(folder);
    // A lab has one language, and its folders may be packages, or "tests".
    const bool is_by_language = std::ranges::all_of(entries, [&](const fs::directory_entry& entry) {
        return entry.is_directory() &&
               (problem.harness != &kUnit ||
                Languages({}).named(entry.path().filename().string()) != nullptr);
    });
    for (const fs::directory_entry& entry : entries) {
        problem.drivers[is_by_language ? entry.path().filename().string() : "default"] =
            is_by_language ? entry.path() : folder;
    }
    list_driver_files(folder, problem.driver_files);
}

void read_framework(const Settings& manifest, Problem& problem) {
    problem.harness = &kUnit;
    problem.lab.framework =
        compile::framework_named(to_lower(trim(manifest.get<std::string>("unit_tests"))));
    if (problem.lab.framework == nullptr) {
        std::string ids;
        for (const compile::Framework& framework : compile::frameworks()) {
            ids += (ids.empty() ? "\"" : ", \"") + framework.id + '"';
        }
        manifest.fail(R"("unit_tests" is one of )" + ids);
    }
    if (problem.submit.empty()) {
        manifest.fail(R"(a lab needs "submit", the names of the files that a student hands in)");
    }
}

}  // namespace

void read_driven_parts(const Settings& manifest, Problem& problem) {
    for (const std::string& typed : manifest.get_or<std::vector<std::string>>("submit", {})) {
        const std::string& name = problem.submit.emplace_back(trim(typed));
        const fs::path path = name;
        if (!path.has_extension() || path.is_absolute() ||
            path.lexically_normal() != path.native() || contains(name, "//") ||
            name.find_first_of("\\\"") != std::string::npos || name.starts_with('-') ||
            name.starts_with("..")) {
            manifest.fail(R"("submit" lists files such as "queue.cpp" or "shop/cart.py", not ")" +
                          name + '"');
        }
        if (intake::is_in_judges_folder(path)) {
            manifest.fail("\"submit\" lists " + name + ", but the judge needs the folder " +
                          path.begin()->string() + " for itself");
        }
    }
    if (manifest.has("unit_tests")) {
        read_framework(manifest, problem);
    } else if (std::ranges::any_of(problem.groups,
                                   [](const Group& group) { return !group.globs.empty(); })) {
        manifest.fail(
            R"(only a lab's groups have "tests"; other tests lie in their group's folder)");
    }
    if (problem.submit.empty()) {
        return;
    }
    find_driver(problem);
    for (const fs::path& file : problem.driver_files) {
        for (const std::string& name : problem.submit) {
            if (file.native().ends_with("/" + name)) {
                manifest.fail("\"submit\" lists " + name +
                              ", which is in driver/; a file to start from belongs in starter/");
            }
        }
    }
}

intake::IntakeOptions intake_options(const Problem& problem, intake::ListingOptions listing) {
    intake::IntakeOptions options{.problem = problem.id,
                                  .listing = std::move(listing),
                                  .wanted = problem.submit,
                                  .driver_files = problem.driver_files};
    options.listing.counts_headers = std::ranges::any_of(problem.submit, intake::is_header);
    for (const fs::path& file : problem.driver_files) {
        options.provided.push_back(file.filename());
    }
    // Beside named files, a provided source is taken for a driver, which has the main().
    if (!problem.submit.empty() && std::ranges::all_of(options.provided, intake::is_header)) {
        return options;
    }
    for (const fs::directory_entry& entry : list_folder(problem.library)) {
        options.provided.push_back(entry.path().filename());
    }
    return options;
}

Source source_for(const Problem& problem, const Submission& submission,
                  const Languages& languages) {
    return intake::source_of(submission, languages, intake_options(problem));
}

std::vector<StarterFile> starters_in(const Problem& problem, const Language& language,
                                     const Languages& languages) {
    const std::vector<std::string> wanted =
        intake::wanted_in(language, languages, intake_options(problem));
    std::vector<StarterFile> files;
    for (const fs::path& path : problem.starters) {
        const bool is_own = languages.of_file(path) == &language;
        if (problem.submit.empty() && is_own) {
            return {{path}};
        }
        for (const std::string& name : wanted) {
            const bool is_plain =
                to_lower(path.stem().string()) == "starter" &&
                (path.extension() == fs::path(name).extension() || (is_own && wanted.size() == 1));
            const bool is_named =
                path.filename() == fs::path(name).filename() &&
                std::ranges::none_of(wanted, [&](const std::string& other) {
                    return intake::likeness(path, other) > intake::likeness(path, name);
                });
            if ((is_named || is_plain) &&
                std::ranges::count(files, name, &StarterFile::name) == 0) {
                files.push_back({path, name});
            }
        }
    }
    return files;
}

}  // namespace judge::problem
