#include "report/redaction.hpp"

namespace judge {

Result for_student(Result result) {
    std::vector<size_t> counts(result.groups.size());
    for (TestResult& test : result.tests) {
        const Group& group = result.groups.at(test.group).group;
        const size_t number = ++counts[test.group];
        test.staff_message.clear();
        if (group.hidden) {
            test = {.name = group.name + "/#" + std::to_string(number),
                    .group = test.group,
                    .verdict = test.verdict,
                    .score = test.score};
        } else if (test.verdict == Verdict::kJE) {
            test.message = {};
        }
    }
    const bool failed_in_secret =
        result.first_failure &&
        result.groups.at(result.tests.at(*result.first_failure).group).group.hidden;
    if (failed_in_secret || result.verdict == Verdict::kJE) {
        result.message = {};
        result.evidence.reset();
    }
    return result;
}

bool is_redacted(const Result& result, const TestResult& test) {
    return result.groups.at(test.group).group.hidden && test.runs == 0 && test.message.empty();
}

}  // namespace judge
