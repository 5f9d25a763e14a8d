#include "exchange/export/gradescope.hpp"

#include <fmt/format.h>
#include <link.h>
#include <sys/auxv.h>

#include <algorithm>

#include "base/shell.hpp"
#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "compile/framework.hpp"
#include "engine/sources.hpp"
#include "exchange/export/gradescope_results.hpp"
#include "exchange/templates.hpp"
#include "intake/intake.hpp"
#include "problem/course/course.hpp"
#include "problem/course/manifest.hpp"
#include "problem/course/shared_tests.hpp"
#include "problem/driven.hpp"
#include "report/wording.hpp"

namespace judge::exchange {
namespace {

constexpr auto kExecutable = ZipWriter::Mode::kExecutable;

// Gradescope's C library may be older than the one that the judge was built for, so the judge
// brings every library that it has loaded, and the loader that goes with them.
void add_runtime(ZipWriter& zip) {
    using Libraries = std::map<std::string, fs::path>;
    Libraries libraries;
    ::dl_iterate_phdr(
        [](dl_phdr_info* object, size_t /*size*/, void* found) {
            const fs::path path = object->dlpi_name;
            if (path.has_parent_path()) {  // the program and the kernel's vDSO have none
                const bool is_loader = object->dlpi_addr == ::getauxval(AT_BASE);
                static_cast<Libraries*>(found)->emplace(is_loader ? "loader" : path.filename(),
                                                        path);
            }
            return 0;
        },
        &libraries);
    for (const auto& [name, path] : libraries) {
        zip.add_file("runtime/" + name, path, kExecutable);
    }
    zip.add_file("runtime/judge", "/proc/self/exe", kExecutable);
}

// Unzipping may change any other name, and the tests would then not find their files.
void require_portable_names(const problem::Files& files) {
    for (const auto& [name, path] : files) {
        if (printable_line(name) != name || contains(name, "\\")) {
            throw UserError(say("gradescope.odd_name", path.string()));
        }
    }
}

void add_test_data(const ExportRequest& request, ZipWriter& zip) {
    const Problem& problem = request.problem;
    const auto place_of = [&](const fs::path& path) {
        return "course" / path.lexically_relative(request.course_root);
    };
    require_portable_names(problem.files);
    for (const problem::Test& test : problem.tests) {
        require_portable_names(test.files);
        require_portable_names(test.expected_files);
    }
    for (const auto& [name, path] : problem.files) {
        zip.add_file(place_of(path), path);
    }
    if (!problem.library.empty()) {
        for (const compile::SourceFile& file :
             engine::all_files_in(problem, problem.library, Languages(request.course_root))) {
            zip.add_text(place_of(problem.library / file.path), file.text);
        }
    }
    if (fs::is_directory(problem.tests_folder)) {
        zip.add_folder(place_of(problem.tests_folder) / "", problem.tests_folder,
                       [&](const fs::path& path) {
                           return !is_desktop_clutter(path.filename()) &&
                                  path != problem.tests_folder / ".git";
                       });
    }
}

// Only what judging and explaining read: no statement, and no solution but the reference.
void add_course(const ExportRequest& request, ZipWriter& zip) {
    const Problem& problem = request.problem;
    const auto add = [&](const fs::path& file) {
        zip.add_file("course" / file.lexically_relative(request.course_root), file);
    };
    add(problem.folder / problem::kManifestFile);
    for (const std::string& other :
         problem::SharedTests(Course(request.course_root)).others_of(problem.id)) {
        add(problem.folder.parent_path() / other / problem::kManifestFile);
    }
    std::ranges::for_each(problem.driver_files, add);
    if (!problem.driver_files.empty()) {
        std::ranges::for_each(problem.starters, add);  // they show what the driver expects
    }
    for (const fs::path& file :
         {request.course_root / "languages.json", request.course_root / problem::kCourseFile,
          problem.input_format}) {
        if (fs::exists(file)) {
            add(file);
        }
    }
    if (problem.reference && fs::is_directory(problem.reference->root)) {
        const fs::path& root = problem.reference->root;
        for (const std::string& path :
             intake::take_in(root, Languages(request.course_root),
                             problem::intake_options(problem, {.links_within = root}))
                 .paths) {
            add(root / path);
        }
    } else if (problem.reference) {
        add(problem.reference->root);
    }
    std::vector programs{problem.checker, problem.generator, problem.shrinker, problem.visualizer};
    std::ranges::transform(problem.validators, std::back_inserter(programs),
                           &problem::Validator::files);
    for (const std::optional<problem::ProgramFiles>& program : programs) {
        if (program) {
            const auto add_part = [&](const fs::path& part) { add(program->root / part); };
            std::ranges::for_each(program->sources, add_part);
            std::ranges::for_each(program->headers, add_part);
        }
    }
    add_test_data(request, zip);
}

std::string settings_script(const ExportRequest& request) {
    const Languages languages(request.course_root);
    const compile::Framework* framework = request.problem.lab.framework;
    std::string packages = framework != nullptr ? framework->packages : "";
    for (const Language& language : languages.all()) {
        for (const std::string& package : split_words(language.packages)) {
            packages += " " + shell_word(package);
        }
    }
    const std::string isolation =
        request.isolation ? fmt::format(" --isolation {}", sandbox::name_of(*request.isolation))
                          : "";
    return fmt::format("problem={}\npackages=({})\noptions=(--lang {}{})\n",
                       shell_word(request.problem.id), trim(packages), code_of(request.locale),
                       isolation);
}

}  // namespace

std::vector<Text> write_gradescope(const ExportRequest& request, ZipWriter& zip) {
    if (request.problem.is_read_only) {
        throw UserError(say("package.no_gradescope", request.problem.id));
    }
    const Json fallback = ungraded_results(say("gradescope.no_result"), request.locale);
    zip.add_text("run_autograder",
                 replace_all(template_text("run_autograder.sh"), "@FALLBACK@", dump_json(fallback)),
                 kExecutable);
    zip.add_text("setup.sh", template_text("setup.sh"), kExecutable);
    zip.add_text("judge.sh", template_text("judge.sh"));
    zip.add_text("settings.sh", settings_script(request));
    add_course(request, zip);
    add_runtime(zip);

    std::vector<Text> notes{say("gradescope.upload", format_points(request.problem.max_score()))};
    if (std::ranges::none_of(request.problem.groups, &problem::Group::hidden)) {
        notes.push_back(say("gradescope.none_hidden"));
    }
    if (request.isolation == sandbox::Isolation::kNone) {
        notes.push_back(say("gradescope.no_isolation"));
    }
    return notes;
}

}  // namespace judge::exchange
