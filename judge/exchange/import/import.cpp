#include "exchange/import/import.hpp"

#include "base/strings.hpp"
#include "engine/sources.hpp"
#include "exchange/import/lab/folder.hpp"
#include "exchange/import/readers.hpp"
#include "exchange/problem_files.hpp"
#include "exchange/scaffold/problem_copy.hpp"
#include "exchange/scaffold/scaffold.hpp"
#include "intake/file_names.hpp"
#include "problem/course/manifest.hpp"
#include "problem/course/test_pairs.hpp"
#include "problem/kattis/package.hpp"
#include "problem/unpacked.hpp"

namespace judge::exchange {
namespace {

constexpr size_t kDeepestSearch = 4;

struct Form {
    const char* name;
    bool (*is_at)(const fs::path&);
    Problems (*read)(const ImportJob&);
};

constexpr Form kForms[] = {
    {"hydro", is_hydro_folder, read_hydro},
    {"kattis",
     [](const fs::path& path) { return fs::is_directory(path) && problem::is_package(path); },
     read_kattis},
    // HUSTOJ exports under the same name.
    {"polygon",
     [](const fs::path& path) {
         return fs::exists(path / "problem.xml") && !is_fps_file(path / "problem.xml");
     },
     read_polygon},
    {"vpl", [](const fs::path& path) { return path.extension() == ".cases"; }, read_vpl},
    {"fps", is_fps_file, read_fps},
    {"other", is_foreign_folder, read_foreign_folder},
};
constexpr Form kLabForm{"lab", nullptr, read_lab};
constexpr Form kPlainForm{"tests", nullptr, read_plain_tests};

using Finds = std::vector<std::pair<const Form*, fs::path>>;

void find_forms(const fs::path& path, size_t depth, Finds& finds) {
    for (const Form& form : kForms) {
        if (form.is_at(path)) {
            finds.emplace_back(&form, path);
            return;
        }
    }
    for (const fs::directory_entry& entry : depth < kDeepestSearch && fs::is_directory(path)
                                                ? list_folder(path)
                                                : std::vector<fs::directory_entry>()) {
        if (!entry.is_symlink() && !intake::clutter_in(entry.path().filename())) {
            find_forms(entry, depth + 1, finds);
        }
    }
}

std::string id_from(std::string_view name) {
    return replace_all(to_lower(problem::plain_test_name(name.substr(0, 50))), ".", "-");
}

// A file whose name is the same in every problem goes by its folder's. `root` holds what the user
// named, `given`.
std::string name_of_find(const fs::path& place, const fs::path& root, const fs::path& given) {
    const fs::path folder = place.parent_path();
    if (is_vpl_activity(place)) {
        return folder == root && !fs::is_directory(given) ? problem::package_id(given)
                                                          : folder.filename().string();
    }
    if (place == root || place == root / "problem.xml") {
        return problem::package_id(given);
    }
    return place.filename() == "problem.xml" ? folder.filename()
           : fs::is_directory(place)         ? place.filename()
                                             : place.stem();
}

void add_solutions(NewFiles& files, const fs::path& folder, Revision& revision,
                   std::vector<Text>& notes) {
    const Problem& problem = revision.problem();
    std::set<fs::path> taken;
    for (const problem::KnownSolution& known : problem.solutions) {
        try {
            const Source source =
                engine::read_solution(problem, known, revision.engine().languages);
            const std::string_view verdict = problem::folder_of(known.expected.verdict);
            const fs::path place =
                problem.reference && problem.reference->root == known.path
                    ? folder / "reference"
                    : folder / verdict / problem::plain_test_name(known.path.stem().string());
            const bool is_lone = source.units.size() + source.headers.size() == 1;
            const fs::path file =
                is_lone ? fs::path(place.string() + source.language->extensions.front()) : place;
            if (verdict.empty() || !is_lone || !taken.insert(file).second) {
                throw UserError(say("import.not_plain"));
            }
            // The groups that such a tag names are gone.
            std::string text = replace_all(source.units.front().text, "judge-passes:", "passes:");
            // A package has no folder for the limits of memory and output.
            if (known.expected.is_coarse && known.expected.verdict == Verdict::kRE) {
                text += std::string(text.ends_with('\n') ? "" : "\n") +
                        (source.language->interpreted ? "#" : "//") + " judge-also: MLE OLE\n";
            }
            files.add(file, text);
        } catch (const Error& error) {
            notes.push_back(say("import.left_out", known.name, error.text()));
        }
    }
}

// The reference gives those that are missing.
void add_answers(const ImportJob& job, Problem& problem) {
    const Problem given = problem;
    engine::Tools tools(job.engine, given);
    parallel_for(problem.tests.size(), job.engine.options.jobs, [&](size_t i) {
        if (problem::Test& test = problem.tests[i]; test.answer.empty() && test.judges_output) {
            test.answer =
                job.keep(problem.id + "/answer-" + std::to_string(i),
                         tools.solve(open_file(test.input, problem::kMaxTestFileSize)).text());
        }
    });
}

void add_lab_to_course(const ImportJob& job, const Course& course, Problem problem,
                       std::vector<Text>& notes) {
    Revision revision(job.engine, std::move(problem));
    const Problem& lab = revision.problem();
    // With no groups in problem.json, the points follow the weights in the tests.
    const bool needs_groups =
        std::ranges::any_of(lab.groups, &problem::Group::hidden) || !lab.has_weights();
    NewFiles files;
    add_problem_files(files, course.root(), revision,
                      [&](const problem::Group& /*group*/) { return needs_groups; });
    for (const fs::path& file : lab.driver_files) {
        files.add(course.root() / "problems" / lab.id / file.lexically_relative(lab.folder),
                  open_file(file, compile::kMaxProgramFileSize));
    }
    const fs::path reference = fs::path("solutions") / lab.id / "reference";
    if (lab.reference) {
        for (const std::string& path : problem::Unpacked(lab.reference->root).files()) {
            files.add(course.root() / reference / path,
                      open_file(lab.reference->root / path, compile::kMaxProgramFileSize));
        }
    }
    if (lab.is_draft) {
        notes.push_back(say("import_lab.next", reference.string(), lab.id));
    }
    files.keep();
}

void add_to_course(const ImportJob& job, const Course& course, Problem problem,
                   std::vector<Text>& notes) {
    require_free_id(course, problem.id);
    if (!problem.unsupported.empty() || problem.tests.empty()) {
        throw UserError(problem.unsupported.empty() ? say("import.no_tests")
                                                    : problem.unsupported.front());
    }
    if (problem.lab.framework != nullptr) {
        add_lab_to_course(job, course, std::move(problem), notes);
        return;
    }
    add_answers(job, problem);
    std::erase_if(problem.validators, [&](const problem::Validator& validator) {
        const bool is_left = !is_one_source(problem, validator.files, job.engine.languages);
        if (is_left) {
            notes.push_back(say("import.left_out", validator.name, say("import.not_plain")));
        }
        return is_left;
    });
    Revision revision(job.engine, std::move(problem));
    const Problem& whole = revision.problem();
    NewFiles files;
    add_problem_files(files, course.root(), revision, [](const problem::Group&) { return true; });
    for (const problem::Validator& validator : whole.validators) {
        add_program_files(files, course.root() / "problems" / whole.id, revision, "validator",
                          validator.files);
    }
    add_solutions(files, course.root() / "solutions" / whole.id, revision, notes);
    files.keep();
}

// A course, or a problem that was downloaded from one. A zip may have one folder round it.
std::optional<Course> course_in(const fs::path& root) {
    std::vector<fs::directory_entry> places = list_folder(root);
    places.insert(places.begin(), fs::directory_entry(root));
    for (const fs::directory_entry& place : places) {
        if (std::ranges::any_of(list_folder(place.path() / "problems"),
                                [](const fs::directory_entry& entry) {
                                    return fs::exists(entry.path() / problem::kManifestFile);
                                })) {
            return Course(place);
        }
    }
    return std::nullopt;
}

std::vector<Imported> import_course(const Course& from, const Course& to,
                                    const std::optional<std::string>& id) {
    std::vector<Imported> all;
    const std::vector<std::string> ids = from.problem_ids();
    const std::vector<std::string> missing = missing_shared_files(from, to);
    for (const std::string& own : ids) {
        Imported& imported = all.emplace_back(Imported{!id               ? own
                                                       : ids.size() == 1 ? *id
                                                                         : *id + "-" + own,
                                                       "judge"});
        try {
            if (from.package_of(own)) {
                throw UserError(say("edit.import.package", own));
            }
            copy_problem(from, own, to, imported.id);
            if (!missing.empty()) {
                imported.notes.push_back(say("edit.import.shared", intake::list_of_names(missing)));
            }
        } catch (const Error& error) {
            imported.refusal = error.text();
        }
    }
    return all;
}

}  // namespace

Problem ImportJob::new_problem(const std::string& name) const {
    return {.id = name,
            .title = name,
            .folder = fs::is_directory(path) ? path : path.parent_path(),
            .limits = {.time = 1s, .memory = 256 * kMiB}};
}

fs::path ImportJob::keep(const std::string& name, std::string_view bytes) const {
    fs::create_directories((scratch / name).parent_path());
    write_file(scratch / name, bytes);
    return scratch / name;
}

void add_imported_test(Problem& problem, const problem::Group& group, const std::string& name,
                       fs::path input, fs::path answer) {
    if (std::ranges::count(problem.groups, group.name, &problem::Group::name) == 0) {
        problem.groups.push_back(group);
    }
    const auto index = std::ranges::find(problem.groups, group.name, &problem::Group::name) -
                       problem.groups.begin();
    problem.tests.push_back(
        {group.name + "/" + name, static_cast<size_t>(index), std::move(input), std::move(answer)});
}

fs::path file_in(const fs::path& folder, const std::string& name) {
    std::error_code missing;
    fs::path file = fs::canonical(folder / name, missing);
    if (missing || !is_within(file, fs::canonical(folder)) || !fs::is_regular_file(file)) {
        throw UserError(say("import.no_file", name));
    }
    return file;
}

std::vector<Imported> import_problems(Engine& engine, const Course& course, const fs::path& path,
                                      const ImportOptions& options) {
    const std::optional<std::string>& id = options.id;
    const bool is_plain_file = fs::is_regular_file(path) && !problem::is_package(path);
    const std::optional<problem::Unpacked> unpacked =
        is_plain_file ? std::nullopt : std::optional(problem::Unpacked(path));
    const fs::path root = fs::canonical(unpacked ? unpacked->root() : path);
    if (const std::optional<Course> own = unpacked ? course_in(root) : std::nullopt) {
        return import_course(*own, course, id);
    }
    Finds finds;
    find_forms(root, 0, finds);
    if (finds.empty() && !unpacked) {
        throw UserError(say("import.unknown", path.string()));
    }
    for (const fs::path& lab : finds.empty() ? find_labs(root) : std::vector<fs::path>()) {
        finds.emplace_back(&kLabForm, lab);
    }
    if (finds.empty()) {
        finds.emplace_back(&kPlainForm, root);
    }
    if (finds.front().first != &kLabForm && (options.solution || !options.submit.empty())) {
        throw UserError(say("import_lab.no_lab", path.string()));
    }
    std::vector<Imported> all;
    for (const auto& [form, place] : finds) {
        const std::shared_ptr<const fs::path> scratch = problem::make_scratch_folder();
        const std::string given_name = name_of_find(place, root, path);
        const ImportJob job{engine, place, *scratch, course.root(), given_name, path, options};
        Problems problems;
        try {
            problems = form->read(job);
        } catch (const Error& error) {
            all.push_back({id_from(given_name), form->name, {}, error.text()});
        }
        for (Problem& problem : problems) {
            const std::string own = id_from(problem.id.empty() ? given_name : problem.id);
            problem.id = !id                                         ? own
                         : finds.size() == 1 && problems.size() == 1 ? *id
                                                                     : *id + "-" + own;
            problem.title = problem.title.empty() ? problem.id : problem.title;
            Imported& imported =
                all.emplace_back(Imported{problem.id, form->name, problem.skipped});
            try {
                add_to_course(job, course, std::move(problem), imported.notes);
            } catch (const Error& error) {
                imported.refusal = error.text();
            }
        }
    }
    return all;
}

}  // namespace judge::exchange
