#include "engine/time_limit.hpp"

#include <algorithm>
#include <cmath>
#include "engine/revision.hpp"
#include "engine/sources.hpp"

namespace judge::engine {
namespace {

constexpr std::string_view kTimingKind = "timings";
constexpr Duration kLimitWhileMeasuring = 60s;

std::vector<size_t> tests_in_time(const Problem& problem, const problem::KnownSolution& solution) {
    std::vector<size_t> tests;
    for (size_t test = 0; test < problem.tests.size() && solution.unusable.empty(); ++test) {
        if (std::ranges::any_of(solution.expected.rules, [&](const problem::TestRule& rule) {
                return rule.bounds_time_limit &&
                       problem::glob_covers(rule.tests, problem.tests[test].name);
            })) {
            tests.push_back(test);
        }
    }
    return tests;
}

// The names and the content of a file, or of all that a folder holds.
void hash_tree(const fs::path& path, Hasher& hasher) {
    hasher.add(path.filename().string());
    if (fs::is_regular_file(path)) {
        hasher.add(hash_of(open_file(path, problem::kMaxTestFileSize)));
    } else if (fs::is_directory(path)) {
        for (const fs::directory_entry& entry : list_folder(path)) {
            hash_tree(entry, hasher);
        }
    }
}

// Tests count by name and size, so that `list` need not read them all.
Digest timing_key(const Problem& problem) {
    Hasher hasher;
    for (const problem::Test& test : problem.tests) {
        hasher.add(test.name).add(fs::file_size(test.input));
    }
    for (const problem::KnownSolution& solution : problem.solutions) {
        if (const size_t tests = tests_in_time(problem, solution).size(); tests != 0) {
            hash_tree(solution.path, hasher.add(tests));
        }
    }
    for (const auto& [language, folder] : problem.drivers) {
        hash_tree(folder, hasher);
    }
    return hasher.add(problem.limits.memory).finish();
}

// Absent if it cannot run here, or does not do as it declares: its times then prove nothing.
std::optional<Duration> slowest_run(Revision& revision, const problem::KnownSolution& solution) {
    const std::vector<size_t> tests = tests_in_time(revision.problem(), solution);
    std::optional<compile::Program> program =
        tests.empty() ? std::nullopt : revision.build_if_possible(solution);
    if (!program) {
        return std::nullopt;
    }
    TestRunner runner(revision, std::move(*program), false);
    Duration slowest{};
    for (const size_t test : tests) {
        const TestResult result = runner.attempt(test).result;
        if (result.verdict == Verdict::kTLE ||
            (solution.is_reference && result.verdict != Verdict::kAC &&
             result.verdict != Verdict::kWA)) {
            return std::nullopt;
        }
        slowest = std::max(slowest, result.cpu);
    }
    return slowest;
}

// So that the headers which many share are precompiled before the first is built.
void announce_sources(Engine& engine, const Problem& problem) {
    for (const problem::KnownSolution& solution : problem.solutions) {
        try {
            engine.compiler.precompiler().expect(
                read_solution(problem, solution, engine.languages));
        } catch (const Error&) {
            // It is reported when it is judged.
        }
    }
}

Duration measure_slowest(Engine& engine, Problem problem) {
    problem.limits.time = kLimitWhileMeasuring;
    Revision revision(engine, problem);
    announce_sources(engine, problem);
    std::vector<std::optional<Duration>> times(problem.solutions.size());
    parallel_for(times.size(), engine.options.jobs,
                 [&](size_t i) { times[i] = slowest_run(revision, problem.solutions[i]); });
    for (size_t i = 0; i < times.size(); ++i) {
        if (times[i] && problem.solutions[i].is_reference) {
            return **std::ranges::max_element(times);
        }
    }
    throw JudgeError(say("package.no_time_limit", problem.id));
}

}  // namespace

Duration time_limit_by(const problem::TimeRule& rule, Duration slowest) {
    const double steps = std::ceil(static_cast<double>(slowest.count()) * rule.multiplier /
                                   static_cast<double>(rule.resolution.count()));
    return rule.resolution * std::max<Duration::rep>(1, std::llround(steps));
}

void recall_time_limit(const Cache& cache, Problem& problem) {
    if (problem.time_rule && problem.limits.time == Duration()) {
        if (const auto slowest = cache.get_text(kTimingKind, timing_key(problem))) {
            problem.limits.time = time_limit_by(*problem.time_rule, Duration(std::stoll(*slowest)));
        }
    }
}

Problem settle_time_limit(Engine& engine, Problem problem) {
    recall_time_limit(engine.cache, problem);
    if (problem.time_rule && problem.limits.time == Duration() && !problem.tests.empty()) {
        const Duration slowest = measure_slowest(engine, problem);
        engine.cache.put_text(kTimingKind, timing_key(problem), std::to_string(slowest.count()));
        problem.limits.time = time_limit_by(*problem.time_rule, slowest);
    }
    return problem;
}

}  // namespace judge::engine
