// The input validator: `validator < input`. It gives the reason for a refusal on stderr.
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
            return InputError{1,
                              "a maze with at most " + std::to_string(rules.max_paths) + " paths",
                              "one with more (add walls)"};
        }
        return std::nullopt;
    } catch (const InputError& error) {
        return error;
    }
}

inline int run_validator(const InputRules& rules) {
    if (const std::optional<InputError> error = validate(read_all(stdin), rules)) {
        write_all(stderr, error->text() + "\n");
        return kExitRejected;
    }
    return kExitAccepted;
}

}  // namespace maze
