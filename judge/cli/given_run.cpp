#include "cli/given_run.hpp"

#include <poll.h>

#include "author/run_arguments.hpp"
#include "base/error.hpp"
#include "cli/context.hpp"
#include "problem/course/run_files.hpp"

namespace judge::cli {
namespace {

using author::normal_path;
using author::path_in;
using author::start_of_path;

constexpr int kQuietWaitMs = 2000;

// Whether an argument is the path, a folder round it, or a file in it.
bool is_any_named(std::span<problem::Args> runs, const fs::path& path) {
    const auto names_it = [&](const std::string& arg) {
        const fs::path named = path_in(arg);
        return !named.empty() && (is_within(path, named) || is_within(named, path));
    };
    return std::ranges::any_of(
        runs, [&](const problem::Args& args) { return std::ranges::any_of(args, names_it); });
}

fs::path name_in_run(const fs::path& path, std::span<problem::Args> runs, const Problem* problem) {
    const fs::path real = fs::weakly_canonical(fs::absolute(path));
    if (problem != nullptr && is_within(real, problem->folder / problem::kFilesFolder)) {
        return real.lexically_relative(problem->folder / problem::kFilesFolder);
    }
    if (path.is_absolute() || *path.begin() == "..") {
        return path.filename() == ".." ? real.filename() : path.filename();
    }
    // As in `--file cases/a.txt -- a.txt`.
    return !is_any_named(runs, path) && is_any_named(runs, path.filename()) ? path.filename()
                                                                            : path;
}

void rename_in_args(std::span<problem::Args> runs, const fs::path& path, const fs::path& name) {
    for (problem::Args& args : runs) {
        for (std::string& arg : args) {
            if (path != name && !arg.empty() && is_within(path_in(arg), path)) {
                arg = arg.substr(0, start_of_path(arg)) +
                      normal_path(name / path_in(arg).lexically_relative(path)).string();
            }
        }
    }
}

problem::Files files_at(const fs::path& path, const fs::path& name) try {
    if (!fs::is_directory(path)) {
        return {{name, path}};
    }
    problem::Files files;
    for (const auto& [inner, file] : problem::list_run_files(fs::canonical(path))) {
        files[normal_path(name / inner)] = file;
    }
    return files;
} catch (const JudgeError& error) {  // the files are the caller's
    throw UserError(error.text());
}

bool problem_gives(const Problem* problem, const NamedBlob& file) {
    return problem != nullptr && problem->files.contains(file.name) &&
           hash_of(open_file(problem->files.at(file.name), problem::kMaxTestFileSize)) ==
               hash_of(file.content);
}

bool wants_typing(const Arguments& arguments, const Problem* problem) {
    const auto has_input = [](const problem::Test& test) { return !test.input.empty(); };
    return !describes_command(arguments) ||
           (problem != nullptr &&
            (problem->has_prompts || std::ranges::any_of(problem->tests, has_input)));
}

Blob given_input(Context& context, const Arguments& arguments,
                 const std::optional<std::string>& input, const Problem* problem) {
    if (input && *input != "-") {
        return open_file(*input, problem::kMaxTestFileSize);
    }
    if (::isatty(STDIN_FILENO) == 1) {
        if (!input && !wants_typing(arguments, problem)) {
            return Blob::of("");
        }
        context.err().print(say("run.type"), report::Style::kDim);
    } else if (pollfd in{STDIN_FILENO, POLLIN, 0};
               !input && describes_command(arguments) && ::poll(&in, 1, kQuietWaitMs) == 0) {
        context.err().print(say("record.waiting"), report::Style::kDim);
    }
    return read_stream(STDIN_FILENO, "stdin", problem::kMaxTestFileSize);
}

}  // namespace

OptionSpec file_option() {
    return {.name = "--file", .value = "FILE", .help = say("record.help.file"), .repeats = true};
}

PositionalSpec program_arguments() {
    return {"ARGS", say("record.help.args"), Count::kAfterDashes};
}

bool describes_command(const Arguments& arguments) {
    return arguments.has("--") || arguments.has("--file");
}

std::vector<NamedBlob> given_files(const Arguments& arguments, std::span<problem::Args> runs,
                                   const Problem* problem) {
    problem::Files paths;
    for (const std::string& typed : arguments.all("--file")) {
        const size_t equals = fs::exists(typed) ? std::string::npos : typed.find('=');
        const fs::path path = normal_path(typed.substr(equals + 1));
        if (path.empty()) {
            throw UserError(say("usage.no_value", "--file", "NAME=PATH"));
        }
        const fs::path name = equals == std::string::npos ? name_in_run(path, runs, problem)
                                                          : normal_path(typed.substr(0, equals));
        rename_in_args(runs, path, name);
        for (const auto& [own, file] : files_at(path, name)) {
            if (paths.emplace(own, file).first->second != file) {
                throw UserError(say("record.two_files", own));
            }
        }
    }
    if (paths.size() > problem::kMaxRunFiles) {
        throw UserError(say("run_file.too_many", "--file", problem::kMaxRunFiles));
    }
    std::vector<NamedBlob> files;
    for (const auto& [name, path] : paths) {
        if (const Text fault = problem::fault_of_file_name(name); !fault.empty()) {
            throw UserError(fault);
        }
        if (NamedBlob file{name, open_file(path, problem::kMaxTestFileSize)};
            !problem_gives(problem, file)) {
            files.push_back(std::move(file));
        }
    }
    for (const problem::Args& args : runs) {
        if (const Text fault = problem::fault_of_args(args); !fault.empty()) {
            throw UserError(fault);
        }
    }
    return files;
}

std::vector<std::vector<NamedBlob>> share_files(const std::vector<NamedBlob>& files,
                                                std::span<problem::Args> runs) {
    std::vector<std::vector<NamedBlob>> shares(runs.size());
    for (const NamedBlob& file : files) {
        const fs::path path = file.name;
        const bool is_for_all =
            !is_any_named(runs, path.has_parent_path() ? path.parent_path() : path);
        for (size_t i = 0; i < runs.size(); ++i) {
            if (is_for_all || is_any_named(runs.subspan(i, 1), path)) {
                shares[i].push_back(file);
            }
        }
    }
    return shares;
}

engine::TestCase given_run(Context& context, const Arguments& arguments,
                           const std::optional<std::string>& input, const Problem* problem) {
    engine::TestCase test{.args = arguments.all("ARGS")};
    test.files = given_files(arguments, {&test.args, 1}, problem);
    // Before anyone is asked to type an input.
    author::refuse_program_name(problem != nullptr ? problem->id : arguments.get("PROBLEM"), test,
                                problem != nullptr ? problem->files : problem::Files());
    test.input = given_input(context, arguments, input, problem);
    return test;
}

std::vector<Text> add_sample_files(engine::TestCase& run, const Problem& problem) {
    std::vector<const problem::Test*> samples;
    for (const problem::Test& test : problem.tests) {
        const problem::Group& group = problem.groups.at(test.group);
        if (group.name != problem::kSampleGroup || group.hidden) {
            continue;
        }
        if (test.args == run.args) {  // it may be about a file that is missing
            samples = {&test};
            break;
        }
        samples.push_back(&test);
    }
    std::vector<Text> notes;
    for (const problem::Test* sample : samples) {
        for (const auto& [name, path] : sample->files) {
            if (author::names_file(run.args, name) && find_blob(run.files, name) == nullptr &&
                (sample->args == run.args || !problem.files.contains(name))) {
                run.files.push_back({name, open_file(path, problem::kMaxTestFileSize)});
                notes.push_back(say("arguments.sample_file", name, sample->name));
            }
        }
    }
    std::ranges::sort(run.files, {}, &NamedBlob::name);
    return notes;
}

std::vector<std::string> ungiven_files(const engine::TestCase& test, const Problem* problem) {
    std::vector<std::string> names;
    for (const std::string& arg : test.args) {
        const std::string name = path_in(arg);
        if (std::error_code no_path; fs::is_regular_file(name, no_path) &&
                                     find_blob(test.files, name) == nullptr &&
                                     (problem == nullptr || !problem->files.contains(name))) {
            names.push_back(name);
        }
    }
    return names;
}

}  // namespace judge::cli
