#pragma once

// What `judge all` comes to. Its table, JSON, JUnit file and annotations all draw on this.

#include <string>
#include <vector>

#include "engine/verify.hpp"

namespace judge::report {

// Something that a person should look at.
struct Finding {
    enum class Kind { kFault, kSurprise, kSkipped, kWarning };  // the gravest first

    Kind kind = Kind::kFault;
    std::string subject;  // a problem's id or a solution's name
    fs::path file;        // the solution, if it is about one
    Text message;

    bool is_failure() const { return kind < Kind::kSkipped; }
};

struct Tally {
    size_t solutions = 0;
    size_t as_expected = 0;
    size_t tests_checked = 0;
    size_t results = 0;  // of one solution on one test
    size_t reused = 0;
    bool nothing_to_judge = false;
    std::vector<Finding> findings;  // the gravest first

    size_t count(Finding::Kind kind) const;
    bool ok() const;
};

// With `strict`, a solution that was skipped is a fault.
Tally tally_of(const engine::Verification& verification, bool strict);
// Absent if the solution did as it declares.
std::optional<Finding> finding_of(const engine::SolutionCheck& check, bool strict);

// One sentence: whether all is well, with the counts.
Text conclusion_of(const Tally& tally);

}  // namespace judge::report
