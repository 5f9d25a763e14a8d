#include "engine/harness/batch.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/strings.hpp"
#include "engine/harness/panes.hpp"
#include "engine/harness/prompts.hpp"
#include "engine/harness/written_files.hpp"
#include "engine/outcome.hpp"
#include "engine/tools.hpp"
#include "problem/comparison.hpp"

namespace judge::engine {
namespace {

Text missing_file(const std::string& name, const sandbox::Facts& facts) {
    return facts.unwanted.empty()
               ? say("file.not_written", name)
               : say("file.others_written", name, fmt::to_string(fmt::join(facts.unwanted, ", ")));
}

// As in contests where a program reads a file in place of stdin.
const Blob& input_for_checker(const TestCase& test) {
    return test.input.empty() && test.files.size() == 1 ? test.files.front().content : test.input;
}

// 0 if a terminal would get them all before the program starts, or they are too many to type.
size_t lines_to_type(const TestCase& test) {
    const size_t lines = split_lines(test.input.text()).size();
    return lines > 1 && lines <= sandbox::kMaxTypedLines ? lines : 0;
}

}  // namespace

void BatchHarness::prepare(Source& whole) const {
    if (problem_.has_prompts || problem_.is_on_terminal) {
        compile::unbuffer_output(whole);
    }
}

Harness::Ending BatchHarness::run_alone(const compile::Program& program, const TestCase& test,
                                        const problem::ProblemLimits& limits,
                                        const std::stop_token& stop) const {
    return run_within(limits, program, test, [&](sandbox::Request request) {
        if (problem_.is_on_terminal) {
            request.merges_stderr = true;
            request.is_typed |= lines_to_type(test) != 0;
            request.environment.emplace_back("JUDGE_PROMPTS=1");  // so Python prints at once
        }
        if (!test.shows_all_files) {
            return engine_.sandbox.run(std::move(request), stop);
        }
        request.collect = ".";
        sandbox::Facts facts = engine_.sandbox.run(request, stop);
        keep_written_files(facts, request);
        return facts;
    });
}

TestRun BatchHarness::run(const compile::Program& program, const TestCase& test,
                          const problem::ProblemLimits& limits, const std::stop_token& stop) {
    auto [result, facts] = run_alone(program, test, limits, stop);
    Review found{.output = facts.output};
    if (result.verdict == Verdict::kAC) {
        found = review(test, facts);
        take_judgement(result, found.judgement);
    }
    if (test.shows_all_files && result.verdict == Verdict::kAC && facts.exit_status != 0) {
        result.message = say("status.was", facts.exit_status);
    }
    const check::Judgement on_output = found.file == nullptr ? found.judgement : check::Judgement();
    Evidence evidence = evidence_of_start(program, test, tools_.common_files().files);
    evidence.error_output = std::move(facts.error_output);
    std::vector<Pane>& panes = evidence.panes;
    const bool is_plain = evidence.panes.empty() && test.expected_files.empty();
    if (is_plain || !test.input.empty()) {
        panes.push_back({Pane::Role::kInput, test.input});
    }
    const bool shows_output = is_plain || !facts.output.empty() || !test.answer.empty();
    if (shows_output && test.judges_output) {
        panes.push_back({Pane::Role::kExpectedOutput, test.answer, on_output.in_answer});
    }
    if (found.output.size() != facts.output.size()) {
        panes.push_back({Pane::Role::kPromptedOutput, facts.output});
    }
    if (shows_output) {
        panes.push_back({Pane::Role::kOutput, found.output, on_output.in_output});
    }
    if (found.file != nullptr) {
        add_differing_file(evidence, *found.file, find_blob(facts.files, found.file->name),
                           found.judgement);
    }
    if (test.shows_all_files) {
        add_written_files(evidence, facts.files);
    }
    if (problem::mode_of(test.checker_args.value_or(problem_.checker_args)) == "pattern") {
        for (Pane& pane : panes) {
            pane.is_pattern = pane.role == Pane::Role::kExpectedOutput
                                  ? !problem_.checker
                                  : pane.is_expected() && !pane.is_bytes;
        }
    }
    return {std::move(result), std::move(evidence), test};
}

bool BatchHarness::accepts(const TestCase& test, const Language& language,
                           const sandbox::Facts& facts) {
    return has_ended_well(facts, language, test.status) && review(test, facts).judgement.accepted;
}

BatchHarness::Review BatchHarness::review(const TestCase& test, const sandbox::Facts& facts) {
    Review found = test.judges_output ? review_output(test, facts) : Review{.output = facts.output};
    for (const NamedBlob& expected : test.expected_files) {
        if (!found.judgement.accepted) {
            return found;
        }
        if (check::Judgement judgement = review_file(test, expected, facts);
            !judgement.accepted || judgement.score) {
            found.judgement = std::move(judgement);
            found.file = &expected;
        }
    }
    if (found.judgement.accepted && test.status && facts.exit_status != *test.status) {
        found.judgement = {.message = say("status.differs", facts.exit_status, *test.status)};
        found.file = nullptr;
    }
    return found;
}

BatchHarness::Review BatchHarness::review_output(const TestCase& test,
                                                 const sandbox::Facts& facts) {
    const auto review_of = [&](const Blob& output) {
        return Review{
            tools_.check({input_for_checker(test), test.answer, output, test.checker_args}),
            output};
    };
    if (!problem_.has_prompts) {
        Review whole = review_of(facts.output);
        const size_t lines = problem_.is_on_terminal ? lines_to_type(test) : 0;
        if (whole.judgement.accepted || lines == 0 || facts.pauses.size() < lines) {
            return whole;
        }
        const std::string output = facts.output.text();
        Review ending = review_of(
            Blob::of(output.substr(std::min<size_t>(facts.pauses[lines - 1], output.size()))));
        return ending.judgement.accepted ? ending : whole;
    }
    std::optional<Review> likeliest;
    for (const Blob& output : readings_without_prompts(test, facts, tools_.result_shapes())) {
        Review found = review_of(output);
        if (found.judgement.accepted) {
            return found;
        }
        // The reading that agrees with the answer longest has the real fault.
        if (!likeliest || found.judgement.in_answer.line > likeliest->judgement.in_answer.line) {
            likeliest = std::move(found);
        }
    }
    return likeliest.value_or(Review{});
}

check::Judgement BatchHarness::review_file(const TestCase& test, const NamedBlob& expected,
                                           const sandbox::Facts& facts) {
    const Blob* written = find_blob(facts.files, expected.name);
    if (written == nullptr) {
        return {.message = missing_file(expected.name, facts)};
    }
    // As in contests where a program reads one file and writes another.
    if (problem_.checker && !test.judges_output && test.expected_files.size() == 1) {
        return tools_.check(
            {input_for_checker(test), expected.content, *written, test.checker_args});
    }
    return compare_file(*written, expected, test.checker_args.value_or(problem_.checker_args));
}

sandbox::Facts BatchHarness::run_reference(TestCase& test) const {
    auto [result, facts] = run_alone(reference(), test, limits_for_solving(test), {});
    if (result.verdict != Verdict::kAC) {
        fail_to_solve(result.message);
    }
    if (test.judges_output) {
        test.answer = problem_.has_prompts ? answer_without_prompts(test, facts) : facts.output;
    }
    return std::move(facts);
}

TestCase BatchHarness::solve(TestCase test) {
    const sandbox::Facts facts = run_reference(test);
    if (test.status && facts.exit_status != *test.status) {
        fail_to_solve(say("status.differs", facts.exit_status, *test.status));
    }
    for (NamedBlob& expected : test.expected_files) {
        const Blob* written = find_blob(facts.files, expected.name);
        if (written == nullptr) {
            fail_to_solve(missing_file(expected.name, facts));
        }
        expected.content = *written;
    }
    return test;
}

TestCase BatchHarness::record(TestCase test) {
    TestCase open = test;
    open.status.reset();
    open.judges_output = open.shows_all_files = true;
    sandbox::Facts facts = run_reference(open);
    if (!has_ended_well(facts, reference().language(), 1)) {
        fail_to_solve(outcome_of(facts, reference().language(), limits_for_solving(test)).message);
    }
    test.answer = open.answer;
    test.judges_output = true;
    test.status = facts.exit_status;
    test.expected_files = std::move(facts.files);
    // Whether a run that gives up has opened its output by then is no part of the task.
    std::erase_if(test.expected_files,
                  [&](const NamedBlob& file) { return test.status != 0 && file.content.empty(); });
    return test;
}

// A crash or a slow run shows as the reference's own verdict, unless the driver may have caused it.
Text BatchHarness::fault_of_test(const problem::Test& test, const TestResult& reference,
                                 const Language& language) const {
    if (test.is_command() || problem_.has_prompts ||
        (reference.verdict == Verdict::kRE && problem_.checks_memory)) {
        return Harness::fault_of_test(test, reference, language);
    }
    return reference.verdict == Verdict::kWA
               ? say("test.disagrees", problem_.shown_name(test, test.answer), reference.message)
               : Text();
}

}  // namespace judge::engine
