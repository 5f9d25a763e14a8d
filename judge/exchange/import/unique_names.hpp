#pragma once

#include <map>
#include <string>

#include "base/strings.hpp"
#include "problem/course/test_pairs.hpp"

namespace judge::exchange {

// Plain names for the groups or tests of a folder, no two alike in any letter case.
class UniqueNames {
public:
    UniqueNames() = default;
    explicit UniqueNames(std::string_view reserved) { add(reserved); }

    std::string add(std::string_view wanted) {
        const std::string plain = problem::plain_test_name(wanted);
        std::string name = plain;
        while (!uses_.emplace(to_lower(name), 1).second) {
            name = plain + "-" + std::to_string(++uses_[to_lower(plain)]);
        }
        return name;
    }

private:
    std::map<std::string, size_t> uses_;
};

}  // namespace judge::exchange
