#pragma once

#include "intake/project.hpp"

namespace judge::intake {

// Files that define the same function or class, such as calc.cpp and calc2.cpp. Only one of them
// can be built.
struct Rivals {
    Project::Versions versions;
    // The chosen file and another, where they differ and only their order decided.
    std::vector<std::pair<const Project::File*, const Project::File*>> undecided;
};

Rivals rivals_among(const Project::Files& files, const Project::File& main);

}  // namespace judge::intake
