// The input validator: `validator < input`. It gives the reason for a refusal on stderr, in both
// languages.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "exit_status.hpp"
#include "files.hpp"
#include "search.hpp"
#include "task_parser.hpp"

namespace maze {

inline std::optional<InputError> validate(std::string_view text, const InputRules& rules) {
    try {
        if (has_too_many_paths(parse_task(text, rules), rules)) {
            return InputError{
                1,
                {"a maze with at most {0} paths", "最多有 {0} 条路径的迷宫", {rules.max_paths}},
                {"one with more (add walls)", "路径更多的迷宫（请加一些墙）"}};
        }
        return std::nullopt;
    } catch (const InputError& error) {
        return error;
    }
}

inline int run_validator(const InputRules& rules) {
    if (const std::optional<InputError> error = validate(read_all(stdin), rules)) {
        write_all(stderr, error->text() + "\nzh: " + error->words().zh + "\n");
        return kExitRejected;
    }
    return kExitAccepted;
}

}  // namespace maze
