#include "engine/tools.hpp"

#include <charconv>

#include "base/strings.hpp"
#include "check/testlib.hpp"
#include "engine/outcome.hpp"
#include "engine/sources.hpp"
#include "input_format/notation.hpp"
#include "problem/comparison.hpp"
#include "problem/tidy.hpp"
#include "sandbox/dialogue.hpp"

namespace judge::engine {
namespace {

std::string with_original_line(const std::string& complaint, const problem::Tidied& tidied) {
    constexpr std::string_view kPrefix = "line ";
    if (!complaint.starts_with(kPrefix) || tidied.original_lines.empty()) {
        return complaint;
    }
    size_t line = 0;
    const char* rest = std::from_chars(complaint.data() + kPrefix.size(),
                                       complaint.data() + complaint.size(), line)
                           .ptr;
    if (line == 0) {
        return complaint;
    }
    const size_t known = std::min(line, tidied.original_lines.size());
    return std::string(kPrefix) + std::to_string(tidied.original_lines[known - 1] + line - known) +
           rest;
}

bool follows_testlib(const std::optional<problem::ProgramFiles>& program) {
    return program && program->convention == problem::Convention::kTestlib;
}

}  // namespace

Tools::Tools(Engine& engine, const Problem& problem)
    : engine_(engine), problem_(problem), validators_(engine, problem) {}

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

Source Tools::with_driver(const Source& solution) {
    return with_driver(solution, driver(*solution.language));
}

Source Tools::with_driver(const Source& solution, const Driver& driver) const {
    Source whole = engine::with_driver(solution, driver, engine_.languages);
    if (problem_.is_lab) {
        whole.language = whole.language->unit_tests.get();
    }
    if (whole.language == nullptr) {
        throw JudgeError(say("unit.no_language", solution.language->name));
    }
    if (whole.units.empty()) {  // a header, with every test hidden
        whole.units.push_back({.path = "./empty.cpp",
                               .text = "#include \"" + problem_.submit.front() + "\"\n",
                               .is_provided = true});
    }
    return whole;
}

const compile::Program& Tools::program(const std::string& role,
                                       const std::optional<problem::ProgramFiles>& files) {
    return programs_.get(role, [&] {
        if (!files) {
            throw JudgeError(say("tool.missing", problem_.id, say("role." + role)));
        }
        try {
            return program_or_fault(engine_.compiler.build(source(role, *files)), role);
        } catch (const Error& error) {  // whatever its kind, it is the problem's fault
            throw JudgeError(error.text());
        }
    });
}

Tools::Admitted Tools::admit_input(const Blob& file, const std::string& name) {
    const Blob plain = problem::with_plain_line_ends(file, name);
    std::optional<std::string> complaint = validators_.complaint(plain, hash_of(plain));
    if (!complaint || !problem::may_have_stray_blanks(plain)) {
        return {plain, std::move(complaint)};
    }
    const problem::Tidied tidied = problem::tidy_blanks(plain.text());
    const Blob input = Blob::of(tidied.text);
    complaint = validators_.complaint(input, hash_of(tidied.text));
    return {input, complaint ? with_original_line(*complaint, tidied) : complaint};
}

Blob Tools::generate(const std::vector<std::string>& args) {
    sandbox::Request request = program("generator", problem_.generator).request(check::kToolLimits);
    request.command.insert(request.command.end(), args.begin(), args.end());
    request.policy = sandbox::Policy::kTool;
    const sandbox::Facts facts = engine_.sandbox.run(std::move(request));
    if (!facts.exited_with(0)) {
        check::fail_on_tool("generator", facts);
    }
    return facts.output;
}

Blob Tools::solve(const Blob& input) {
    const compile::Program& reference = program("reference", problem_.reference);
    // More time than a student gets: an answer is wanted even from a slow machine.
    problem::ProblemLimits limits = limits_for(reference.language(), problem_.limits);
    limits.time = std::max(limits.time, check::kToolLimits.cpu);
    sandbox::Request request = reference.request(sandbox_limits(reference.language(), limits));
    request.input = input;
    const auto [facts, judgement] =
        problem_.interactive
            ? interact(std::move(request), {input})
            : Interaction{engine_.sandbox.run(std::move(request)), {.accepted = true}};
    const Outcome outcome = outcome_of(facts, reference.language(), limits);
    if (outcome.verdict != Verdict::kAC) {
        throw JudgeError(say("tool.failed", say("role.reference"), outcome.message));
    }
    if (!judgement.accepted) {
        throw JudgeError(say("tool.failed", say("role.reference"), judgement.message));
    }
    return problem_.interactive ? Blob() : facts.output;
}

check::Judgement Tools::check(const check::CheckedFiles& files) {
    if (problem_.interactive) {
        throw JudgeError(say("interactive.no_output", problem_.id));
    }
    if (!problem_.checker) {
        return check::compare(
            files.output, files.answer,
            check::parse_compare_options(files.args.value_or(problem_.checker_args)));
    }
    return judgement_of(engine_.sandbox.run(checker_call(files)));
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

check::Judgement Tools::judgement_of(const sandbox::Facts& checker) const {
    return follows_testlib(problem_.checker) ? check::testlib_judgement(checker)
                                             : check::checker_judgement(checker);
}

Tools::Interaction Tools::interact(sandbox::Request solution, const check::CheckedFiles& files,
                                   const std::stop_token& stop) {
    const auto accepts = [this](const sandbox::Facts& interactor) {
        try {
            return judgement_of(interactor).accepted;
        } catch (const JudgeError&) {
            return false;  // thrown again below, unless the solution had failed before
        }
    };
    sandbox::Dialogue dialogue = sandbox::run_dialogue(engine_.sandbox, std::move(solution),
                                                       checker_call(files), accepts, stop);
    sandbox::Facts& facts = dialogue.solution;
    if (dialogue.first_failure == sandbox::Dialogue::Failure::kSolution) {
        return {std::move(facts)};
    }
    if (!facts.exited_with(0)) {
        facts.breach = sandbox::Breach::kNone;
        facts.signal = facts.exit_status = 0;
    }
    return {std::move(facts), judgement_of(dialogue.interactor)};
}

Digest Tools::checker_key() {
    return problem_.checker ? program("checker", problem_.checker).key() : "";
}

}  // namespace judge::engine
