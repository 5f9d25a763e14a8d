#pragma once

#include <string>
#include <vector>

namespace judge {
class Settings;
}

namespace judge::problem {

// What a solution's source must be like, by names as the instructor wrote them.
struct SourceRules {
    std::vector<std::string> forbid;
    std::vector<std::string> recursive;
    std::vector<std::string> no_loops;

    bool empty() const { return forbid.empty() && recursive.empty() && no_loops.empty(); }
};

SourceRules read_source_rules(const Settings& manifest);

// "std::sort" and "math.pow" have two parts each.
std::vector<std::string> parts_of_name(const std::string& name);

}  // namespace judge::problem
