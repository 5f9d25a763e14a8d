#pragma once

#include <string>
#include <string_view>

namespace judge::report {

bool in_github_actions();

// GitHub's runner obeys a line that starts with `::`, and `##[` anywhere. This escapes the last
// character of each in a stream of printable text. Unlike `::stop-commands::`, it does not depend
// on the order in which the runner reads stdout and stderr, and leaves no state behind.
class WorkflowGuard {
public:
    std::string defuse(std::string_view text);

private:
    bool line_has_words_ = false;
    bool after_leading_colon_ = false;
    size_t hashes_ = 0;
};

}  // namespace judge::report
