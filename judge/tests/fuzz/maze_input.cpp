// The parser of the mazes' inputs. The first byte chooses the problem.

#include "problems/common/task_parser.hpp"
#include "tests/fuzz/target.hpp"

void fuzz(std::string_view bytes) {
    using namespace maze;
    constexpr InputRules kRules[] = {kBfsPathInput, kDfsPathInput, kAllPathsInput, kMinStepsInput};
    const InputRules& rules = kRules[take_choice(bytes) % std::size(kRules)];
    try {
        require(format_task(parse_task(bytes, rules), rules) == bytes,
                "a task has only one spelling");
    } catch (const InputError& error) {
        require(error.text().size() < 600 && error.text().find('\n') == std::string::npos,
                "a refusal is one short line");
    }
}
