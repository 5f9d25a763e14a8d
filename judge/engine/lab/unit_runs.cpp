// Runs a lab's program, and reads its report.

#include <fmt/format.h>

#include "base/error.hpp"
#include "base/strings.hpp"
#include "compile/framework.hpp"
#include "engine/lab/failures.hpp"
#include "engine/lab/partial_build.hpp"
#include "engine/lab/unit.hpp"
#include "engine/student_files.hpp"
#include "engine/tools.hpp"

namespace judge::engine {
namespace {

using problem::UnitTest;

constexpr Bytes kKeptOutput = 64 * kKiB;
constexpr Duration kListingTime = 120s;

LabRecords own_records(const Problem& problem, const Source& source) {
    LabRecords records;
    for (const StudentFile& file : student_files(source)) {
        records.push_back({"own", {{"path", std::string(file.path)}}});
        if (!file.is_main && std::ranges::count(problem.submit, file.path) == 0) {
            records.back().fields["extra"] = "1";  // not asked for
        }
    }
    return records;
}

LabRecord run_record(const UnitTest& test, const std::string& token) {
    return {"run",
            {{"id", test.id},
             {"file", test.file},
             {"line", std::to_string(test.line)},
             {"token", token}}};
}

// By id. A failure outweighs a pass, and so does a wrong guess at the token.
struct Reported {
    explicit Reported(const sandbox::Facts& facts) {
        for (LabRecord& record : report_of(facts)) {
            const std::string id = record["id"];
            if (record.word == "start") {
                started.insert(id);
                last_started = id;
            } else if (record.word == "fail") {
                failures.emplace(id, std::move(record));
            } else if (record.word == "pass") {
                passes.emplace(id, std::move(record));
            }
        }
    }

    // Absent if the test has no outcome.
    std::optional<UnitEnding> ending(const UnitTest& test, const std::string& token,
                                     const problem::ProblemLimits& limits) const {
        const auto failure = failures.find(test.id);
        const bool has_failed = failure != failures.end();
        if (!has_failed &&
            (passes.count(test.id) != 1 || passes.find(test.id)->second["token"] != token)) {
            return std::nullopt;
        }
        const LabRecord& record = has_failed ? failure->second : passes.find(test.id)->second;
        Outcome outcome = has_failed ? outcome_of_failure(record, limits) : Outcome();
        const Duration cpu = std::chrono::microseconds(record.number("cpu_us"));
        if (cpu > limits.time) {
            outcome = {Verdict::kTLE, say("run.cpu", format_seconds(limits.time))};
        }
        return UnitEnding{
            .result = {.verdict = outcome.verdict, .message = outcome.message, .cpu = cpu},
            .failure = has_failed ? record : LabRecord(),
            .output = record["output"],
            .error_output = record["trace"],
            .is_reported = true};
    }

    std::set<std::string> started;
    std::string last_started;
    std::map<std::string, LabRecord> failures;
    std::multimap<std::string, LabRecord> passes;
};

}  // namespace

sandbox::Request UnitHarness::with_files(sandbox::Request request, const TestCase& test) const {
    request = Harness::staged(std::move(request), {.files = test.files});
    request.environment.emplace_back("LC_ALL=C.UTF-8");
    if (problem_.lab.listing && problem_.lab.listing->starts_processes) {
        request.policy = sandbox::Policy::kLab;
    }
    return request;
}

sandbox::Request UnitHarness::staged(sandbox::Request request, const TestCase& test) const {
    request = with_files(std::move(request), test);
    set_request(request, {run_record(unit_test(test.input.text()), staged_token_)});
    return request;
}

sandbox::Request UnitHarness::staged_with(const Source& source, sandbox::Request request,
                                          const TestCase& test) const {
    request = with_files(std::move(request), test);
    LabRecords records = own_records(problem_, source);
    records.push_back(run_record(unit_test(test.input.text()), staged_token_));
    set_request(request, records);
    return request;
}

std::optional<UnitEnding> UnitHarness::staged_ending(const TestCase& test, const Language& language,
                                                     const sandbox::Facts& facts) const {
    return Reported(facts).ending(unit_test(test.input.text()), staged_token_,
                                  limits_for(language, problem_.limits));
}

bool UnitHarness::accepts(const TestCase& test, const Language& language,
                          const sandbox::Facts& facts) {
    const std::optional<UnitEnding> ending = staged_ending(test, language, facts);
    return ending && ending->failure.word.empty();
}

sandbox::Facts UnitHarness::ask_for_list(const compile::Program& program) const {
    problem::ProblemLimits limits = limits_for(program.language(), problem_.limits);
    limits.time = kListingTime;  // some frameworks know their tests only by running them
    sandbox::Request request =
        with_files(program.request(sandbox_limits(program.language(), limits)), {});
    LabRecords records = own_records(problem_, program.source());
    records.push_back({"list"});
    set_request(request, records);
    request.policy = sandbox::Policy::kLab;
    return engine_.sandbox.run(std::move(request));
}

UnitEnding UnitHarness::run_alone(const compile::Program& program, const UnitTest& test,
                                  const problem::ProblemLimits& limits,
                                  const std::stop_token& stop) const {
    const std::map<std::string, std::string> taken_out = tests_taken_out(program.source());
    if (const auto error = taken_out.find(test.key); error != taken_out.end()) {
        return {
            .result = {.verdict = Verdict::kCE, .message = say("unit.not_built", error->second)},
            .is_reported = true};
    }
    const problem::ProblemLimits own = limits_for(program.language(), limits);
    problem::ProblemLimits whole = own;
    whole.time += framework().start;
    whole.has_language_factors = false;
    const std::string token = random_token();
    LabRecords records = own_records(problem_, program.source());
    records.push_back(run_record(test, token));
    auto [result, facts] =
        run_within(whole, program, {Blob::of(test.key)}, [&](sandbox::Request request) {
            set_request(request, records);
            return engine_.sandbox.run(std::move(request), stop);
        });
    const Reported reported(facts);
    UnitEnding ending = reported.ending(test, token, own).value_or(UnitEnding());
    if (result.verdict == Verdict::kTLE && facts.cpu > whole.time) {
        result.message = say("run.cpu", format_seconds(own.time));
    }
    // A crash after the test's end counts too, as in a destructor. A missing function comes first.
    if (result.verdict != Verdict::kAC && ending.result.verdict != Verdict::kCE) {
        ending = {};
    } else {
        result.verdict = ending.is_reported ? ending.result.verdict : Verdict::kRE;
        result.message = ending.is_reported ? ending.result.message : say("unit.ended_early");
        result.cpu = framework().shares_process ? ending.result.cpu : result.cpu;
    }
    ending.result = std::move(result);
    ending.output += facts.output.text(kKeptOutput);
    ending.error_output = facts.error_output + ending.error_output;
    ending.has_started = reported.started.contains(test.id);
    ending.wanted_a_process = facts.refusal == sandbox::Refusal::kProcess;
    return ending;
}

const UnitTest* UnitHarness::run_together(const compile::Program& program, UnitTests tests,
                                          Endings& endings, const std::stop_token& stop) const {
    const problem::ProblemLimits own = limits_for(program.language(), problem_.limits);
    problem::ProblemLimits whole = own;
    whole.time = own.time * (tests.size() + 1) + framework().start;
    std::vector<std::string> tokens;
    LabRecords records = own_records(problem_, program.source());
    for (const UnitTest* test : tests) {
        records.push_back(run_record(*test, tokens.emplace_back(random_token())));
        records.back().fields["seconds"] = fmt::to_string(to_seconds(own.time));
    }
    sandbox::Request request =
        with_files(program.request(sandbox_limits(program.language(), whole)), {});
    set_request(request, records);
    const sandbox::Facts facts = engine_.sandbox.run(std::move(request), stop);
    const Reported reported(facts);
    Endings found;
    const UnitTest* suspect = nullptr;
    for (size_t i = 0; i < tests.size(); ++i) {
        std::optional<UnitEnding> ending = reported.ending(*tests[i], tokens[i], own);
        // An earlier test has no outcome either, if its class's tear-down was still to come.
        if (!ending || ending->result.verdict == Verdict::kTLE) {
            const bool is_to_blame = ending || tests[i]->id == reported.last_started;
            suspect = suspect == nullptr && is_to_blame ? tests[i] : suspect;
            continue;
        }
        ending->result.wall = ending->result.cpu;
        ending->result.memory = std::min(facts.memory, own.memory);
        ending->result.runs = 1;
        ending->wanted_a_process = facts.refusal == sandbox::Refusal::kProcess;
        found.emplace(tests[i], std::move(*ending));
    }
    // A peak between two of the sandbox's checks may have been any test's.
    if (suspect == nullptr && (found.empty() || facts.memory > own.memory)) {
        return tests.front();
    }
    endings.merge(found);
    return suspect;
}

std::vector<UnitEnding> UnitHarness::run_all(const compile::Program& program,
                                             const std::vector<const UnitTest*>& tests,
                                             const std::stop_token& stop,
                                             bool (*is_enough)(Verdict)) const {
    const std::map<std::string, std::string> taken_out = tests_taken_out(program.source());
    std::vector<const UnitTest*> rest;
    std::ranges::copy_if(tests, std::back_inserter(rest),
                         [&](const UnitTest* test) { return !taken_out.contains(test->key); });
    Endings ended;
    const auto has_ended = [&](const UnitTest* test) { return ended.contains(test); };
    const auto ends_it = [&](const auto& one) { return is_enough(one.second.result.verdict); };
    const UnitTest* alone = nullptr;
    while (!rest.empty() && (is_enough == nullptr || std::ranges::none_of(ended, ends_it))) {
        if (alone == nullptr && framework().shares_process && rest.size() > 1) {
            alone = run_together(program, rest, ended, stop);
        } else {
            const UnitTest* test = alone != nullptr ? alone : rest.front();
            const UnitEnding& ending = ended[test] =
                run_alone(program, *test, problem_.limits, stop);
            for (const UnitTest* other : rest) {
                if (!ending.has_started && !ending.is_reported && other->file == test->file) {
                    ended.emplace(other, ending);  // the file cannot be loaded
                }
            }
            // After a test that the process did not outlive, the next may well do the same.
            const auto next =
                std::find_if_not(std::ranges::find(rest, test), rest.end(), has_ended);
            alone = ending.is_reported || next == rest.end() ? nullptr : *next;
        }
        std::erase_if(rest, has_ended);
    }
    std::vector<UnitEnding> endings;
    endings.reserve(tests.size());
    for (const UnitTest* test : tests) {
        endings.push_back(taken_out.contains(test->key)
                              ? run_alone(program, *test, problem_.limits, stop)
                              : std::move(ended[test]));
    }
    return endings;
}

}  // namespace judge::engine
