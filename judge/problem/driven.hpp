#pragma once

// Problems in which a student's files are built with the instructor's: functions, classes and labs.

#include "base/json.hpp"
#include "intake/intake.hpp"
#include "problem/problem.hpp"

namespace judge::problem {

constexpr std::string_view kDriverFolder = "driver";

// `submit`, `unit_tests` and the driver's folder.
void read_driven_parts(const Settings& manifest, Problem& problem);

// Every way in takes a student's work with these.
intake::IntakeOptions intake_options(const Problem& problem, intake::ListingOptions listing = {});
Source source_for(const Problem& problem, const Submission& submission, const Languages& languages);

struct StarterFile {
    fs::path path;
    std::string name;  // that a student's copy should have; empty if any will do
};

// One file, unless the problem names several.
std::vector<StarterFile> starters_in(const Problem& problem, const Language& language,
                                     const Languages& languages);

}  // namespace judge::problem
