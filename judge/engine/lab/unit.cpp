// A lab's builds and evidence. Its runs are in unit_runs.cpp.

#include "engine/lab/unit.hpp"

#include "base/error.hpp"
#include "base/strings.hpp"
#include "compile/framework.hpp"
#include "engine/lab/failures.hpp"
#include "engine/lab/macro_guard.hpp"
#include "engine/lab/partial_build.hpp"
#include "engine/lab/session.hpp"
#include "engine/lab/test_text.hpp"
#include "engine/student_files.hpp"
#include "engine/tools.hpp"
#include "problem/course/unit_tests.hpp"

namespace judge::engine {

UnitHarness::UnitHarness(Engine& engine, const Problem& problem, Tools& tools)
    : Harness(engine, problem, tools), staged_token_(random_token()) {
    for (const problem::UnitTest& test : listed()) {
        by_key_[test.key] = &test;
    }
}

const std::vector<problem::UnitTest>& UnitHarness::listed() const {
    static const std::vector<problem::UnitTest> none;
    return problem_.lab.listing ? problem_.lab.listing->tests : none;
}

const problem::UnitTest& UnitHarness::unit_test(const std::string& key) const {
    return *by_key_.at(key);
}

const Language& UnitHarness::language() const {
    const Language* found = engine_.languages.of_file("test" + framework().extension);
    if (found == nullptr) {
        throw JudgeError(say("unit.no_language", framework().extension, framework().name));
    }
    return *found;
}

const Language& UnitHarness::built_as(const Language& language) const {
    const auto with_tests = language.labs.find(framework().id);
    if (with_tests == language.labs.end()) {
        throw JudgeError(say("unit.no_language", language.name, framework().name));
    }
    return *with_tests->second;
}

void UnitHarness::prepare(Source& whole) const {
    whole.language = &built_as(*whole.language);
    std::string own;
    for (const StudentFile& file : student_files(whole)) {
        own.append(file.path).append("\n");
    }
    whole.headers.push_back({.path = "support/own", .text = own, .is_provided = true});
    std::string asked;  // the others among them are the student's own idea
    for (const std::string& path : problem_.submit) {
        asked.append(path).append("\n");
    }
    whole.headers.push_back({.path = "support/asked", .text = asked, .is_provided = true});
    for (auto* files : {&whole.units, &whole.headers}) {
        for (compile::SourceFile& file : *files) {
            if (std::ranges::count(framework().replaces, fs::path(file.path).filename().string()) !=
                0) {
                file.text.clear();
            }
        }
    }
}

compile::Build UnitHarness::build(const Source& whole) {
    Source guarded = whole;
    const compile::Toolchain& toolchain = engine_.compiler.toolchain(*whole.language);
    if (const Blob* macros = find_blob(toolchain.support, "support/macros.txt")) {
        guard_macros(guarded, macros->text(),
                     problem_.lab.listing ? problem_.lab.listing->macros : own_macros(whole));
    }
    return build_what_compiles(engine_.compiler, std::move(guarded), listed());
}

const VisibleDriver& UnitHarness::visible_part() {
    return visible_driver_.get(0, [&] { return find_visible_driver(engine_, tools_, *this); });
}

Text UnitHarness::warning() {
    if (!visible_part().works) {
        return visible_part().doubt;
    }
    for (const compile::SourceFile& file : tools_.driver(language())) {
        if (language().is_native() && !file.is_data &&
            std::ranges::count(framework().replaces, fs::path(file.path).filename().string()) ==
                0) {
            if (const size_t line = line_of_unlisted_test(file, listed())) {
                return say("unit.unlisted", file.path, line);
            }
        }
    }
    return {};
}

compile::Build UnitHarness::build_visible(const compile::Program& program) {
    Source solution = program.source();
    solution.language = &language();
    for (auto* files : {&solution.units, &solution.headers}) {
        std::erase_if(*files, std::mem_fn(&compile::SourceFile::is_provided));
    }
    // A header that is handed in alone was the first unit, before the driver included it.
    if (solution.units.empty()) {
        solution.units.push_back(std::move(solution.headers.front()));
        solution.units.front().path.insert(0, compile::kHere);
        solution.headers.erase(solution.headers.begin());
    }
    return build(tools_.with_driver(solution, visible_driver()));
}

// Any message may quote a hidden test, even one on the student's own lines.
std::string UnitHarness::shown_diagnostics(const Source& solution, std::string diagnostics) {
    return diagnostics.empty() || !problem::has_hidden_unit_tests(problem_)
               ? diagnostics
               : build(tools_.with_driver(solution, visible_driver())).diagnostics;
}

std::unique_ptr<Session> UnitHarness::session(const compile::Program& program) {
    return std::make_unique<LabSession>(*this, program);
}

TestRun UnitHarness::run(const compile::Program& program, const TestCase& test,
                         const problem::ProblemLimits& limits, const std::stop_token& stop) {
    const problem::UnitTest& unit = unit_test(test.input.text());
    return with_evidence(run_alone(program, unit, limits, stop), unit);
}

TestRun UnitHarness::with_evidence(UnitEnding ending, const problem::UnitTest& test) const {
    TestRun test_run{ending.result, Evidence(), {Blob::of(test.key)}};
    if (test_run.result.verdict != Verdict::kAC) {
        test_run.evidence = evidence_of(std::move(ending), test);
    }
    return test_run;
}

Evidence UnitHarness::evidence_of(UnitEnding ending, const problem::UnitTest& test) const {
    Evidence evidence{.error_output = std::move(ending.error_output)};
    const Driver& driver = tools_.driver(language());
    const auto file = std::ranges::find(driver, test.file, &compile::SourceFile::path);
    const auto gives_away = [&](const problem::UnitTest& other) {
        return share_a_line(test, other) && problem::is_hidden(problem_, other);
    };
    if (file != driver.end() && test.last_line != 0 &&
        (problem::is_hidden(problem_, test) || std::ranges::none_of(listed(), gives_away))) {
        const std::string text = lines_between(file->text, test.line, test.last_line);
        const size_t line = ending.failure.number("line") - test.line;
        const std::vector<std::string_view> lines = split_lines(text);
        const bool is_inside =
            plain_path(ending.failure["file"]) == test.file && line < lines.size();
        evidence.panes.push_back(
            {.role = Pane::Role::kTestSource,
             .text = Blob::of(text),
             .mark = is_inside ? check::Place{line + 1, lines[line].find_first_not_of(" \t")}
                               : check::Place(),
             .name = test.file,
             .lines_before = test.line - 1});
    }
    std::ranges::move(value_panes(ending.failure), std::back_inserter(evidence.panes));
    if (!ending.output.empty()) {
        evidence.panes.push_back({Pane::Role::kOutput, Blob::of(ending.output)});
    }
    return evidence;
}

}  // namespace judge::engine
