// Yes and no may each be said in English or in Chinese.
#pragma once

#include "checker.hpp"
#include "output_reader.hpp"
#include "search.hpp"

namespace maze {

struct Reply {
    std::string_view word;
    bool solvable;
};

inline constexpr Reply kReplies[] = {
    {"YES", true},
    {"NO", false},
    {"迷宫有解", true},
    {"迷宫无解", false},
    // The same words in GBK, which editors on Chinese Windows save by default.
    {"\xC3\xD4\xB9\xAC\xD3\xD0\xBD\xE2", true},
    {"\xC3\xD4\xB9\xAC\xCE\xDE\xBD\xE2", false},
};

inline std::string upper_case(std::string_view text) {
    std::string upper(text);
    for (char& byte : upper) {
        if (byte >= 'a' && byte <= 'z') {
            byte = static_cast<char>(byte - 'a' + 'A');
        }
    }
    return upper;
}

inline bool read_reply(const Task& /*task*/, std::string_view text) {
    OutputReader reader(text);
    for (const Reply& reply : kReplies) {
        if (reader.line().size() == reply.word.size() && upper_case(reader.line()) == reply.word) {
            reader.advance();
            reader.expect_end();
            return reply.solvable;
        }
    }
    reader.reject_line(FaultKind::kExpectedYesOrNo);
}

inline void check_solvability(const Task& task, std::string_view answer, std::string_view output) {
    const bool solvable = is_solvable(task);
    if (read_answer(read_reply, task, answer) != solvable) {
        throw JudgeError{std::string("the stored answer should be ") + (solvable ? "YES" : "NO")};
    }
    if (read_reply(task, output) == solvable) {
        return;
    }
    const FaultKind why_not =
        task.grid.is_wall(task.target) ? FaultKind::kTargetIsWall : FaultKind::kTargetUnreachable;
    throw Fault{solvable ? FaultKind::kTargetReachable : why_not,
                0,
                {to_text(task.start), to_text(task.target)}};
}

}  // namespace maze
