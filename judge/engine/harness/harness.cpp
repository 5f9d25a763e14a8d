#include "engine/harness/harness.hpp"

#include "base/strings.hpp"
#include "engine/harness/batch.hpp"
#include "engine/harness/interactive.hpp"
#include "engine/lab/unit.hpp"
#include "engine/outcome.hpp"
#include "engine/tools.hpp"

namespace judge::engine {
namespace {

constexpr int kMaxRuns = 3;

// A file that came with the program must neither block a test's file nor pass for a written one.
void make_way_for(const std::string& name, std::vector<NamedBlob>& files) {
    std::erase_if(files, [&](const NamedBlob& file) {
        const fs::path own = fs::path(file.name).lexically_normal();
        return is_within(own, name) || is_within(name, own);
    });
}

void require_few_lines(const Blob& input) {
    size_t lines = 0;
    input.for_each_chunk([&](std::string_view chunk) {
        lines += static_cast<size_t>(std::ranges::count(chunk, '\n'));
    });
    if (lines > sandbox::kMaxTypedLines) {
        throw JudgeError(say("prompts.too_many_lines", sandbox::kMaxTypedLines));
    }
}

}  // namespace

std::unique_ptr<Harness> Harness::of(Engine& engine, const Problem& problem, Tools& tools) {
    if (problem.harness == &problem::kInteractive) {
        return std::make_unique<InteractiveHarness>(engine, problem, tools);
    }
    if (problem.harness == &problem::kUnit) {
        return std::make_unique<UnitHarness>(engine, problem, tools);
    }
    return std::make_unique<BatchHarness>(engine, problem, tools);
}

sandbox::Request Harness::staged(sandbox::Request request, const TestCase& test) const {
    request.input = test.input;
    request.command.insert(request.command.end(), test.args.begin(), test.args.end());
    for (const NamedBlob& file : test.expected_files) {
        make_way_for(file.name, request.files);
        request.wanted.push_back(file.name);
    }
    for (const auto* files : {&tools_.common_files().files, &test.files}) {
        for (const NamedBlob& file : *files) {
            make_way_for(file.name, request.files);
            request.files.push_back(file);
        }
    }
    if (test.is_command() || test.shows_all_files || !problem_.files.empty()) {
        // A usage message may hold the program's name, which must not depend on the student's file.
        if (!request.executable.empty()) {
            request.command.front() = "./" + problem_.id;
        }
        request.environment.push_back("JUDGE_NAME=" + problem_.id);
        request.environment.emplace_back("LC_ALL=C.UTF-8");  // for Java's arguments and file names
    }
    if (problem_.has_prompts) {
        require_few_lines(test.input);
        request.is_typed = true;
        request.environment.emplace_back("JUDGE_PROMPTS=1");
    }
    return request;
}

TestResult Harness::try_out(const compile::Program& program, const TestCase& test,
                            const std::stop_token& stop) const {
    const auto alone = [&](const sandbox::Request& request) {
        return engine_.sandbox.run(request, stop);
    };
    return run_within(limits_on(problem_, test), program, test, alone).result;
}

bool Harness::accepts(const TestCase& /*test*/, const Language& /*language*/,
                      const sandbox::Facts& /*facts*/) {
    throw JudgeError(say("interactive.no_output", problem_.id));
}

TestCase Harness::solve(TestCase test) {
    const TestResult result = run(reference(), test, limits_for_solving(test), {}).result;
    if (result.verdict != Verdict::kAC) {
        fail_to_solve(result.message);
    }
    return test;
}

Text Harness::fault_of_test(const problem::Test& test, const TestResult& reference,
                            const Language& /*language*/) const {
    return reference.verdict == Verdict::kWA || reference.verdict == Verdict::kRE ||
                   reference.verdict == Verdict::kCE
               ? say("test.reference_fails", test.name, reference.message)
               : Text();
}

Harness::Ending Harness::run_within(const problem::ProblemLimits& limits,
                                    const compile::Program& program, const TestCase& test,
                                    const Run& run) const {
    const Language& language = program.language();
    const problem::ProblemLimits own = limits_for(language, limits);
    if (program.static_size() > own.memory) {
        return {{.verdict = Verdict::kMLE,
                 .message = say("run.globals", format_size(program.static_size()),
                                format_size(own.memory))}};
    }
    const sandbox::Request request = staged(program.request(sandbox_limits(language, own)), test);
    sandbox::Facts facts = run(request);
    int runs = 1;
    for (; runs < kMaxRuns && is_narrow_timeout(facts, own); ++runs) {
        if (sandbox::Facts again = run(request); again.cpu < facts.cpu) {
            facts = std::move(again);
        }
    }
    Outcome outcome = outcome_of(facts, language, own, test.status);
    if (outcome.verdict == Verdict::kJE) {
        throw JudgeError(outcome.message);
    }
    return {{.verdict = outcome.verdict,
             .message = std::move(outcome.message),
             .cpu = facts.cpu,
             .wall = facts.wall,
             .memory = facts.memory,
             .runs = runs},
            std::move(facts)};
}

problem::ProblemLimits Harness::limits_for_solving(const TestCase& test) const {
    problem::ProblemLimits limits = limits_on(problem_, test, reference().language());
    limits.time = std::max(limits.time, check::kToolLimits.cpu);
    limits.has_language_factors = false;  // they are applied already
    return limits;
}

const compile::Program& Harness::reference() const {
    return tools_.program("reference", problem_.reference);
}

void Harness::fail_to_solve(const Text& message) {
    throw JudgeError(say("tool.failed", say("role.reference"), message));
}

problem::ProblemLimits limits_on(const Problem& problem, const TestCase& test) {
    problem::ProblemLimits limits = problem.limits;
    limits.time = test.time_limit.value_or(limits.time);
    limits.memory = test.memory_limit.value_or(limits.memory);
    return limits;
}

problem::ProblemLimits limits_on(const Problem& problem, const TestCase& test,
                                 const Language& language) {
    return limits_for(language, limits_on(problem, test));
}

void take_judgement(TestResult& result, check::Judgement judgement) {
    result.verdict = judgement.accepted ? Verdict::kAC : Verdict::kWA;
    result.message = std::move(judgement.message);
    result.score = judgement.score;
    result.staff_message = std::move(judgement.staff_message);
}

}  // namespace judge::engine
