#pragma once

// Inputs and answers under the names that people and other judges give them.

#include <map>
#include <string>
#include <vector>

namespace judge::problem {

struct TestPair {
    std::string name;  // plain, and unlike any other's in any letter case
    std::string input;
    std::string answer;  // empty if it has none
};

struct PairedFiles {
    std::vector<TestPair> pairs;  // in natural order
    std::vector<std::string> left;
};

// It goes by the paths alone.
PairedFiles pair_test_files(const std::vector<std::string>& paths);

// Made of letters, digits, "-", "_" and "."; "test" if nothing is left.
std::string plain_test_name(std::string_view name);

// Plain names for the groups or tests of a folder, no two alike in any letter case.
class UniqueNames {
public:
    UniqueNames() = default;
    explicit UniqueNames(std::string_view reserved) { add(reserved); }

    std::string add(std::string_view wanted);

private:
    std::map<std::string, size_t> uses_;
};

}  // namespace judge::problem
