#include "exchange/scaffold/scaffold.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/strings.hpp"
#include "base/zip_writer.hpp"
#include "compile/framework.hpp"
#include "compile/source.hpp"
#include "engine/test_layout.hpp"
#include "exchange/new_files.hpp"
#include "exchange/scaffold/example_lab.hpp"
#include "exchange/templates.hpp"
#include "problem/course/renaming.hpp"
#include "problem/course/run_files.hpp"

namespace judge::exchange {

Resources course_archive();

namespace {

constexpr size_t kMaxIdSize = 64;

std::map<std::string, engine::TestCase> example_commands(const std::string& id) {
    const auto numbering = [](const char* text, const char* numbered, const char* count) {
        return engine::TestCase{.answer = Blob::of(count),
                                .args = {"in.txt", "out.txt"},
                                .files = {{"in.txt", Blob::of(text)}},
                                .expected_files = {{"out.txt", Blob::of(numbered)}}};
    };
    return {{"sample/01", numbering("red\nlight blue\n", "1 red\n2 light blue\n", "2\n")},
            {"checks/empty-file", numbering("", "", "0\n")},
            {"checks/one-line", numbering("alone\n", "1 alone\n", "1\n")},
            {"checks/no-arguments",
             {.answer = Blob::of("Usage: ./" + id + " FROM TO\n"), .status = 1}}};
}

}  // namespace

std::vector<std::string> create_files(const fs::path& root, const FileTexts& files) {
    NewFiles made;
    std::vector<std::string> paths;
    for (const auto& [path, text] : files) {
        made.add(root / path, text);
        paths.push_back(path);
    }
    made.keep();
    return paths;
}

void require_free_id(const Course& course, const std::string& id) {
    if (id.empty() || id.size() > kMaxIdSize || id.front() == '-' || id.front() == '_' ||
        id.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-_") != std::string::npos) {
        throw UserError(say("scaffold.bad_id", id, kMaxIdSize));
    }
    if (id == "common") {
        throw UserError(say("scaffold.common"));
    }
    // In any letter case, since the course may be checked out on Windows or macOS.
    for (const std::string_view part : problem::kProblemParts) {
        for (const fs::directory_entry& entry : list_folder(course.root() / part)) {
            if (to_lower(entry.path().filename().string()) == id) {
                throw UserError(say("scaffold.exists", entry.path().string()));
            }
        }
    }
}

std::string text_for_this_system(std::string_view name) {
    return replace_all(template_text(name), "@IMAGE@", JUDGE_CI_IMAGE);
}

std::vector<std::string> create_course(const fs::path& folder) {
    if (folder.empty()) {
        throw UserError(say("scaffold.no_folder"));
    }
    FileTexts files = unpack_built_in(course_archive().front().content);
    files["README.md"] = template_text("README.md");
    files[".gitignore"] = template_text("gitignore");
    files[".gitattributes"] = template_text("gitattributes");
    files["ci/install-judge.sh"] = template_text("install-judge.sh");
    files[".github/workflows/judge.yml"] = text_for_this_system("workflow.yml");
    return create_files(folder, files);
}

std::vector<std::string> create_problem(const Course& course, const std::string& id,
                                        const std::string& kind) {
    require_free_id(course, id);
    if (compile::framework_named(kind) != nullptr) {
        return create_files(course.root(), example_lab(id, kind));
    }
    FileTexts files;
    const auto copy = [&](const fs::path& folder, const char* name) {
        files[folder / name] = replace_all(template_text(name), "@ID@", id);
    };
    const auto copy_as = [&](const char* name, const char* path) {
        files[replace_all(path, "@ID@", id)] =
            replace_all(template_text(kind + "-" + name), "@ID@", id);
    };
    const auto add_test = [&](const std::string& name, const char* input, const char* answer) {
        files["testcases/" + id + "/" + name + ".in"] = input;
        files["testcases/" + id + "/" + name + ".ans"] = answer;
    };
    if (kind != "io") {
        copy_as("problem.json", "problems/@ID@/problem.json");
        copy_as("statement.md", "problems/@ID@/statement.md");
    }
    if (kind == "command") {
        copy_as("starter.cpp", "problems/@ID@/starter.cpp");
        copy_as("reference.cpp", "solutions/@ID@/reference.cpp");
        copy_as("from-zero.cpp", "solutions/@ID@/wrong_answer/counts_from_zero.cpp");
        for (const auto& [name, test] : example_commands(id)) {
            for (const NamedBlob& file : engine::files_of_test(test, Json::object())) {
                files[fs::path("testcases") / id / (name + file.name)] = file.content.text();
            }
        }
        return create_files(course.root(), files);
    }
    if (kind == "function") {
        copy_as("main.cpp", "problems/@ID@/driver/main.cpp");
        copy_as("main.py", "problems/@ID@/driver/main.py");
        copy_as("starter.cpp", "problems/@ID@/starter.cpp");
        copy_as("starter.py", "problems/@ID@/starter.py");
        copy_as("reference.cpp", "solutions/@ID@/reference.cpp");
        copy_as("accepted.py", "solutions/@ID@/accepted/built_in.py");
        add_test("sample/01", "4\n3 9 -2 9\n", "9\n");
        add_test("small/one-number", "1\n5\n", "5\n");
        add_test("small/all-negative", "3\n-7 -4 -6\n", "-4\n");
        return create_files(course.root(), files);
    }
    for (const char* name : {"problem.json", "statement.md", "validator.cpp", "checker.cpp",
                             "generator.cpp", "shrinker.cpp", "visualizer.cpp"}) {
        copy("problems/" + id, name);
    }
    copy("solutions/" + id, "reference.cpp");
    copy("solutions/" + id + "/wrong_answer", "starts_from_zero.cpp");
    add_test("sample/01", "4\n3 9 -2 9\n", "2\n");
    add_test("small/one-number", "1\n5\n", "1\n");
    add_test("small/all-negative", "3\n-7 -4 -6\n", "2\n");
    return create_files(course.root(), files);
}

std::vector<std::string> create_problem(const Course& course, const std::string& id,
                                        const OwnProblem& own) {
    require_free_id(course, id);
    const Languages languages(course.root());
    const std::string source = open_file(own.reference, compile::kMaxSourceSize).text();
    if (languages.of_file(own.reference) == nullptr) {
        throw UserError(say("own_problem.no_language", own.reference.string()));
    }
    const fs::path folder = fs::path("problems") / id;
    std::string manifest = replace_all(template_text("command-problem.json"), "@ID@", id);
    if (own.has_prompts) {
        manifest = replace_all(manifest, "  \"groups\"", "  \"prompts\": true,\n  \"groups\"");
    }
    FileTexts files{
        {folder / "problem.json", manifest},
        {folder / "statement.md", replace_all(template_text("own-statement.md"), "@ID@", id)},
        {(fs::path("solutions") / id / "reference").concat(own.reference.extension().string()),
         source}};
    for (const fs::path path : own.library) {
        const problem::Files parts = fs::is_directory(path)
                                         ? problem::list_run_files(fs::canonical(path))
                                         : problem::Files{{path.filename(), path}};
        for (const auto& [name, part] : parts) {
            if (!files
                     .emplace(folder / problem::kLibraryFolder / name,
                              open_file(part, compile::kMaxProgramFileSize).text())
                     .second) {
                throw UserError(say("record.two_files", name));
            }
        }
    }
    for (const NamedBlob& file : own.files) {
        files[folder / problem::kFilesFolder / file.name] = file.content.text();
    }
    return create_files(course.root(), files);
}

std::optional<std::string_view> generic_starter(const std::string& extension,
                                                bool takes_arguments) {
    const Resources files = template_files();
    const auto found = std::ranges::find(
        files, (takes_arguments ? "arguments" : "starter") + extension, &Resource::name);
    return found != files.end() ? std::optional(found->content) : std::nullopt;
}

}  // namespace judge::exchange
