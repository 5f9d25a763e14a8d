#include "check/testlib.hpp"

#include <cmath>

#include "base/error.hpp"
#include "base/strings.hpp"

namespace judge::check {
namespace {

enum TestlibExit { kOk = 0, kWrong = 1, kBadFormat = 2, kDirt = 4, kPoints = 7, kEarlyEnd = 8 };

// The verdict is the last thing that testlib prints; the program's own remarks may precede it.
std::optional<double> number_after(std::string_view prefix, std::string_view words) {
    std::optional<double> number;
    for (const std::string_view line : split_lines(words)) {
        if (line.starts_with(prefix)) {
            const std::string_view rest = line.substr(prefix.size());
            number = parse_score(rest.substr(0, rest.find_first_of(") ")));
        }
    }
    return number;
}

// `_pc(n)` exits with n itself, which would read as any other verdict: `_pc(0)` as accepted.
std::optional<double> partial_share(const sandbox::Facts& facts, double full_points) {
    if (const auto percent = number_after("partially correct (", facts.error_output)) {
        const int code = static_cast<int>(std::clamp(*percent, 0.0, 255.0));
        constexpr int kTestsysBase = 50;
        if (facts.exited_with(code) || facts.exited_with(kTestsysBase + code)) {
            return *percent / 100;
        }
    }
    const std::optional<double> points =
        facts.exited_with(kPoints) ? number_after("points ", facts.error_output) : std::nullopt;
    if (!points) {
        return std::nullopt;
    }
    // testlib prints ten decimals.
    constexpr double kRounding = 1e-9;
    return std::abs(*points - full_points) < kRounding ? 1 : *points / full_points;
}

}  // namespace

sandbox::Request testlib_request(sandbox::Request tool, const CheckedFiles& files) {
    tool.policy = sandbox::Policy::kTool;
    add_test_file(tool, "test.in", files.input);
    add_test_file(tool, "test.out", files.output);
    add_test_file(tool, "test.ans", files.answer);
    tool.command.insert(tool.command.end(), {"test.in", "test.out", "test.ans"});
    return tool;
}

Judgement testlib_judgement(const sandbox::Facts& facts, double full_points) {
    const std::string words(trim(facts.error_output).substr(0, kMaxMessageSize));
    if (const std::optional<double> share = partial_share(facts, full_points)) {
        if (*share < 0 || *share > 1) {
            throw JudgeError(say("checker.bad_share", format_points(full_points), words));
        }
        return {.accepted = *share == 1, .message = words, .score = Score{*share, true}};
    }
    if (facts.exited_with(kOk)) {
        return {.accepted = true, .staff_message = words};
    }
    for (const int rejection : {kWrong, kBadFormat, kDirt, kEarlyEnd}) {
        // Python and Java exit with 1 when they crash, so the words must agree.
        if (facts.exited_with(rejection) && (contains(facts.error_output, "wrong answer") ||
                                             contains(facts.error_output, "wrong output format") ||
                                             contains(facts.error_output, "unexpected eof"))) {
            return {.message = words};
        }
    }
    fail_on_tool("checker", facts);
}

}  // namespace judge::check
