#include "report/ci/workflow_guard.hpp"

#include "base/environment.hpp"

namespace judge::report {

bool in_github_actions() {
    return environment_variable("GITHUB_ACTIONS") == "true";
}

std::string WorkflowGuard::defuse(std::string_view text) {
    std::string result;
    for (const char c : text) {
        if (c == ':' && after_leading_colon_) {
            result += "\\x3a";
        } else if (c == '[' && hashes_ >= 2) {
            result += "\\x5b";
        } else {
            result += c;
        }
        // The runner trims Unicode's blanks too, so nothing beyond ASCII counts as a word.
        if (c > ' ' && c <= '~') {
            after_leading_colon_ = c == ':' && !line_has_words_;
            line_has_words_ = true;
            hashes_ = c == '#' ? hashes_ + 1 : 0;
        } else if (c == '\n' || c == '\r') {
            *this = {};
        }
    }
    return result;
}

}  // namespace judge::report
