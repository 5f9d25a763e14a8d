#pragma once

// Moodle VPL's vpl_evaluate.cases, read as its default evaluator reads it: see loadTestCases() in
// jail/default_scripts/vpl_evaluate.cpp of moodle-mod_vpl.

#include <optional>
#include <string>
#include <vector>

namespace judge::exchange {

struct VplCase {
    size_t line = 0;  // of its first key
    std::string title;
    std::string input;
    std::vector<std::string> outputs;  // any of which will do
    std::vector<std::string> args;
    std::optional<int> status;
    std::optional<double> reduction;  // in percent of the grade
    bool has_fail_message = false;    // which students get in place of its input and output
};

// A UserError names the first line that cannot be carried over.
std::vector<VplCase> parse_vpl_cases(std::string_view text);

}  // namespace judge::exchange
