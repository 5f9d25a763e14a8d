#pragma once

// Whose each file of a lab's folder is.

#include "exchange/import/import.hpp"
#include "exchange/import/lab/folder.hpp"

namespace judge::exchange {

struct LabParts {
    const compile::Framework* framework = nullptr;
    LabFiles driver;
    std::vector<std::string> submit;
    LabFiles solution;                // with its own helpers
    LabFiles starter;                 // empty if the folder has the student's files only once
    bool has_solution_apart = false;  // else `solution` may be a skeleton
    std::vector<std::string> left;
};

// Throws a UserError, which names the flag, if it cannot tell.
LabParts sort_lab_files(const fs::path& folder, const ImportOptions& options);

}  // namespace judge::exchange
