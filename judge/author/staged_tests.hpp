#pragma once

#include "author/test_names.hpp"

namespace judge::author {

// New tests, which wait in a hidden folder of their group's until all are written. They are removed
// unless they were published. The problem must be locked.
class StagedTests {
public:
    StagedTests() = default;
    StagedTests(const StagedTests&) = delete;
    StagedTests& operator=(const StagedTests&) = delete;
    ~StagedTests();

    // `files` are as engine::files_of_test() names them.
    void add(const TestSlot& slot, const std::vector<NamedBlob>& files);
    // All of them or none. It replaces nothing.
    void publish();

private:
    std::vector<TestSlot> slots_;
    std::set<fs::path> hidden_folders_;
    std::vector<fs::path> new_folders_;
};

}  // namespace judge::author
