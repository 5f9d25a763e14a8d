#pragma once

// Calls a problem's validator and checker the Kattis way. `tool` says how to start the program.
// One that crashes, hangs or breaks the protocol causes a JudgeError.

#include <optional>
#include <string>

#include "check/judgement.hpp"
#include "sandbox/sandbox.hpp"

namespace judge::check {

constexpr sandbox::Limits kToolLimits{.cpu = 20s,
                                      .wall = 30s,
                                      .memory = 2 * kGiB,
                                      .output = kGiB,
                                      .scratch = 64 * kMiB,
                                      .error_output = 64 * kMiB};

constexpr int kExitAccepted = 42;
constexpr Bytes kMaxMessageSize = 2 * kKiB;

// The validator's complaint, if it has one. It exits with `valid_status` if it has none.
// Its lines that start with "zh: " are the complaint in Chinese.
std::optional<Text> run_validator(Sandbox& sandbox, sandbox::Request tool, const Blob& input,
                                  int valid_status = kExitAccepted);

struct CheckedFiles {
    Blob input;
    Blob answer;
    Blob output;
    std::optional<std::vector<std::string>> args;  // in place of the problem's
};

// The call `TOOL INPUT ANSWER FEEDBACK_DIR/ < output`.
sandbox::Request checker_request(sandbox::Request tool, const CheckedFiles& files);
Judgement checker_judgement(const sandbox::Facts& facts);
// Takes the place of any file of that name among the program's own.
void add_test_file(sandbox::Request& tool, const std::string& name, const Blob& content);
// Empty unless the text is one finite number.
std::optional<double> parse_score(std::string_view text);
// The start of STEM.EXT in the feedback folder, with STEM.zh.EXT and the like as its translations.
Text feedback_text(const sandbox::Facts& facts, const std::string& stem,
                   const std::string& extension, Bytes at_most);

// Throws a JudgeError that says how the problem's program `role` ended.
[[noreturn]] void fail_on_tool(std::string_view role, const sandbox::Facts& facts);

}  // namespace judge::check
