// The mazes' checkers. The first byte chooses one, and the rest is the output.

#include "problems/common/check_all_paths.hpp"
#include "problems/common/check_bfs_path.hpp"
#include "problems/common/check_dfs_path.hpp"
#include "problems/common/check_solvability.hpp"
#include "tests/fuzz/target.hpp"

// The answers are right, so a JudgeError is a finding too.
void fuzz(std::string_view bytes) {
    using namespace maze;
    // 0 0 1
    // 0 0 0
    Task task{.grid = Grid(2, 3), .start = {0, 0}, .target = {1, 2}};
    task.grid.set_wall({0, 2});
    const std::string down = "(0,0)\n(1,0)\n(1,1)\n(1,2)\n";
    const std::string right = "(0,0)\n(0,1)\n(1,1)\n(1,2)\n";
    const std::pair<Check, std::string> checks[] = {{check_bfs_path, down},
                                                    {check_dfs_path, down},
                                                    {check_all_paths, down + "-\n" + right + "-\n"},
                                                    {check_solvability, "YES\n"}};
    const auto& [check, answer] = checks[take_choice(bytes) % std::size(checks)];
    try {
        check(task, answer, bytes);
    } catch (const Fault& fault) {
        for (const Language language : {&Wording::en, &Wording::zh}) {
            const std::string words = describe(fault, language);
            require(!words.empty() && words.size() < 1000, "a fault is told in a few words");
            require(words.find_first_of(std::string("\n\r\x1B\0", 4)) == std::string::npos,
                    "those words are one plain line");
        }
    }
}
