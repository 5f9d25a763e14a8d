#include "engine/tools.hpp"

#include <charconv>

#include "base/strings.hpp"
#include "check/testlib.hpp"
#include "engine/sources.hpp"
#include "input_format/notation.hpp"
#include "problem/comparison.hpp"
#include "problem/full_points.hpp"
#include "problem/tidy.hpp"

namespace judge::engine {
namespace {

std::string with_original_line(const std::string& complaint, const problem::Tidied& tidied) {
    const std::string_view prefix = complaint.starts_with("line ") ? "line " : "第 ";
    if (!complaint.starts_with(prefix) || tidied.original_lines.empty()) {
        return complaint;
    }
    size_t line = 0;
    const char* rest =
        std::from_chars(complaint.data() + prefix.size(), complaint.data() + complaint.size(), line)
            .ptr;
    if (line == 0 || (prefix != "line " && !std::string_view(rest).starts_with(" 行"))) {
        return complaint;
    }
    const size_t known = std::min(line, tidied.original_lines.size());
    return std::string(prefix) + std::to_string(tidied.original_lines[known - 1] + line - known) +
           rest;
}

bool follows_testlib(const std::optional<problem::ProgramFiles>& program) {
    return program && program->convention == problem::Convention::kTestlib;
}

}  // namespace

Tools::Tools(Engine& engine, const Problem& problem)
    : engine_(engine),
      problem_(problem),
      validators_(engine, problem),
      harness_(Harness::of(engine, problem, *this)) {}

// The reference is a solution too, and read like one it shares that build and its results.
const Source& Tools::source(const std::string& role, const problem::ProgramFiles& files) {
    return sources_.get(role, [&] {
        const problem::KnownSolution reference{.path = files.root, .hints = files.hints};
        return role == "reference"
                   ? with_driver(read_solution(problem_, reference, engine_.languages))
                   : read_tool(problem_, files, engine_.languages);
    });
}

Digest Tools::source_key(const std::string& role,
                         const std::optional<problem::ProgramFiles>& files) try {
    return files ? key_of(source(role, *files).key(), static_cast<int>(files->convention)) : "";
} catch (const Error&) {
    return "unreadable";  // whatever needs the program says so
}

Digest Tools::helpers_key() {
    Hasher hasher;
    hasher.add(source_key("reference", problem_.reference));
    hasher.add(source_key("generator", problem_.generator));
    hasher.add(source_key("shrinker", problem_.shrinker));
    hasher.add(source_key("visualizer", problem_.visualizer));
    for (const problem::Validator& validator : problem_.validators) {
        hasher.add(source_key("validator " + validator.name, validator.files));
    }
    try {
        hasher.add(
            input_format::to_text(validators_.saved_format().value_or(input_format::Format())));
    } catch (const JudgeError&) {
        hasher.add("unreadable");  // whatever needs it says so
    }
    // An input of no test gets the arguments of the first.
    for (const problem::Args& args : problem_.tests.empty()
                                         ? std::vector<problem::Args>()
                                         : problem_.tests.front().validator_args) {
        hasher.add(args);
    }
    return hasher.add(problem_.checker_args).finish();
}

const Driver& Tools::driver(const Language& language) {
    return drivers_.get(language.id,
                        [&] { return read_driver(problem_, language, engine_.languages); });
}

const Driver& Tools::library(const Language& language) {
    return drivers_.get("library " + language.id,
                        [&] { return read_library(problem_, language, engine_.languages); });
}

Source Tools::with_driver(const Source& solution) {
    return with_driver(solution, driver(*solution.language));
}

Source Tools::with_driver(const Source& solution, const Driver& driver) {
    Source whole = engine::with_driver(solution, driver, engine_.languages);
    if (whole.units.empty()) {  // a header, with every test hidden
        whole.units.push_back({.path = "./empty.cpp",
                               .text = "#include \"" + problem_.submit.front() + "\"\n",
                               .is_provided = true});
    }
    add_library(whole, library(*solution.language), engine_.languages);
    harness_->prepare(whole);
    // A lab's framework may bring one of the judge's files that a driver needs too.
    for (const std::string& name : whole.language->support) {
        std::erase_if(whole.headers, [&](const compile::SourceFile& file) {
            return file.path == std::string(compile::kSupportFolder) + name;
        });
    }
    return whole;
}

const Tools::CommonFiles& Tools::common_files() try {
    return common_files_.get(0, [&] {
        CommonFiles common;
        Hasher hasher;
        for (const auto& [name, path] : problem_.files) {
            common.files.push_back({name, open_file(path, problem::kMaxTestFileSize)});
            hasher.add(name).add(hash_of(common.files.back().content));
        }
        common.hash = hasher.finish();
        return common;
    });
} catch (const UserError& error) {  // the files are the problem's
    throw JudgeError(error.text());
}

const compile::Program& Tools::program(const std::string& role,
                                       const std::optional<problem::ProgramFiles>& files) {
    return programs_.get(role, [&] {
        if (!files) {
            throw JudgeError(say("tool.missing", problem_.id, say("role." + role)));
        }
        try {
            return program_or_fault(role == "reference"
                                        ? harness_->build(source(role, *files))
                                        : engine_.compiler.build(source(role, *files)),
                                    role);
        } catch (const Error& error) {  // whatever its kind, it is the problem's fault
            throw JudgeError(error.text());
        }
    });
}

Tools::Admitted Tools::admit_input(const Blob& file, const std::string& name) {
    const Blob plain = problem::with_plain_line_ends(file, name);
    std::optional<Text> complaint = validators_.complaint(plain, hash_of(plain));
    if (!complaint || !problem::may_have_stray_blanks(plain)) {
        return {plain, std::move(complaint)};
    }
    const problem::Tidied tidied = problem::tidy_blanks(plain.text());
    const Blob input = Blob::of(tidied.text);
    complaint = validators_.complaint(input, hash_of(tidied.text));
    if (complaint) {
        for (const Locale locale : kLocales) {
            complaint->set(locale, with_original_line(complaint->in(locale), tidied));
        }
    }
    return {input, std::move(complaint)};
}

Blob Tools::output_of(const std::string& role, const std::optional<problem::ProgramFiles>& files,
                      const problem::Args& args, const Blob& input) {
    sandbox::Request request = program(role, files).request(check::kToolLimits);
    request.command.insert(request.command.end(), args.begin(), args.end());
    request.policy = sandbox::Policy::kTool;
    request.input = input;
    const sandbox::Facts facts = engine_.sandbox.run(std::move(request));
    if (!facts.exited_with(0)) {
        check::fail_on_tool(role, facts);
    }
    return facts.output;
}

check::Judgement Tools::check(const check::CheckedFiles& files) {
    if (!problem_.harness->has_answers) {
        throw JudgeError(say("interactive.no_output", problem_.id));
    }
    if (!problem_.checker) {
        return check::compare(
            files.output, files.answer,
            check::parse_compare_options(files.args.value_or(problem_.checker_args)));
    }
    return judgement_of(engine_.sandbox.run(checker_call(files)), files.args);
}

sandbox::Request Tools::checker_call(const check::CheckedFiles& files) {
    sandbox::Request tool = program("checker", problem_.checker).request(check::kToolLimits);
    if (follows_testlib(problem_.checker)) {  // it would take an option for its report's name
        return check::testlib_request(std::move(tool), files);
    }
    tool = check::checker_request(std::move(tool), files);
    problem::Args args = files.args.value_or(problem_.checker_args);
    args = problem_.is_read_only ? args : problem::without_mode(args);  // a package has no modes
    tool.command.insert(tool.command.end(), args.begin(), args.end());
    return tool;
}

check::Judgement Tools::judgement_of(const sandbox::Facts& checker,
                                     const std::optional<problem::Args>& args) const {
    const double full_points =
        problem::full_points_in(args.value_or(problem_.checker_args)).value_or(1);
    return follows_testlib(problem_.checker) ? check::testlib_judgement(checker, full_points)
                                             : check::checker_judgement(checker);
}

Digest Tools::checker_key() {
    return problem_.checker ? program("checker", problem_.checker).key() : "";
}

}  // namespace judge::engine
