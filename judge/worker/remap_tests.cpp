#include "worker/remap_tests.hpp"

namespace judge::worker {

Result remap_tests(Result result, const Problem& problem) {
    const std::vector<engine::TestResult> old_tests = std::exchange(result.tests, {});
    const std::optional<size_t> old_failure = std::exchange(result.first_failure, std::nullopt);
    result.groups.clear();
    for (const problem::Group& group : problem.groups) {
        result.groups.push_back({group});
    }
    for (const problem::Test& test : problem.tests) {
        const auto old = std::ranges::find(old_tests, test.name, &engine::TestResult::name);
        if (old_failure && old_tests.at(*old_failure).name == test.name) {
            result.first_failure = result.tests.size();
        }
        result.tests.push_back(old == old_tests.end() ? engine::TestResult{.name = test.name}
                                                      : *old);
        result.tests.back().group = test.group;
    }
    if (!result.first_failure) {
        result.evidence.reset();
    }
    return result;
}

}  // namespace judge::worker
