#pragma once

// Intake for a problem that names the files to hand in. They need hold no main().

#include "intake/intake.hpp"
#include "intake/project.hpp"

namespace judge::intake {

// The files that stand for the wanted ones, and then those that they use.
Project::Files choose_named_files(const Project& project, const Languages& languages,
                                  const IntakeOptions& options);

// Each file is built under its wanted name.
Source source_of_named_files(const Submission& submission, const Languages& languages,
                             const IntakeOptions& options);

// What a student of this language hands in; none if it is not one of the problem's.
std::vector<std::string> wanted_in(const Language& language, const Languages& languages,
                                   const IntakeOptions& options);

}  // namespace judge::intake
