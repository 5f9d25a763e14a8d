// What all checkers share: `checker INPUT ANSWER FEEDBACK_DIR/ < output`.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "exit_status.hpp"
#include "files.hpp"
#include "messages.hpp"
#include "task_parser.hpp"

namespace maze {

// Returns if the output is right; throws Fault or JudgeError if not.
using Check = void (*)(const Task& task, std::string_view answer, std::string_view output);

// The stored answer is read like any output, but a fault in it is not the student's.
template <typename Read>
auto read_answer(Read read, const Task& task, std::string_view answer) {
    try {
        return read(task, answer);
    } catch (const Fault& fault) {
        throw JudgeError{"the stored answer is invalid: " + describe(fault, &Wording::en)};
    }
}

inline std::string read_test_file(const std::string& path) {
    std::optional<std::string> text = read_file(path);
    if (!text) {
        throw JudgeError{"cannot read " + path};
    }
    return *std::move(text);
}

inline bool write_feedback(const Fault& fault, const std::string& folder) {
    return write_file(folder + "/teammessage.txt", describe(fault, &Wording::en) + "\n") &&
           write_file(folder + "/teammessage.zh.txt", describe(fault, &Wording::zh) + "\n") &&
           (fault.line == 0 || write_file(folder + "/line.txt", std::to_string(fault.line) + "\n"));
}

inline int report_judge_error(const std::string& reason) {
    write_all(stderr, reason + "\n");
    return kExitJudgeError;
}

inline int run_checker(int argc, char** argv, const InputRules& rules, Check check) {
    if (argc < 4) {
        return report_judge_error("usage: checker INPUT ANSWER FEEDBACK_DIR/ < output");
    }
    try {
        const Task task = parse_task(read_test_file(argv[1]), rules);
        check(task, read_test_file(argv[2]), read_all(stdin));
        return kExitAccepted;
    } catch (const Fault& fault) {
        return write_feedback(fault, argv[3])
                   ? kExitRejected
                   : report_judge_error(std::string("cannot write to ") + argv[3]);
    } catch (const InputError& error) {
        return report_judge_error("the input is invalid: " + error.text());
    } catch (const JudgeError& error) {
        return report_judge_error(error.reason);
    }
}

}  // namespace maze
