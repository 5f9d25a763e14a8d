#pragma once

// New courses, problems and solutions, made from what is built into the judge.

#include <optional>
#include <string>
#include <vector>

#include "base/zip_writer.hpp"
#include "problem/course/course.hpp"

namespace judge::exchange {

constexpr const char* kExampleKinds[] = {"io",     "command", "function", "gtest",
                                         "catch2", "doctest", "pytest",   "junit"};

// These write all their files or none, and return the paths. They throw a UserError if one exists.
std::vector<std::string> create_course(const fs::path& folder);
std::vector<std::string> create_problem(const Course& course, const std::string& id,
                                        const std::string& kind);

// What an instructor has already. A part of the library may be a folder.
struct OwnProblem {
    fs::path reference;
    std::vector<std::string> library;
    std::vector<NamedBlob> files;  // that every test gets
    bool has_prompts = false;
};

// In place of an example. It has no tests yet.
std::vector<std::string> create_problem(const Course& course, const std::string& id,
                                        const OwnProblem& own);

// A template with the name of the system that this judge's package needs.
std::string text_for_this_system(std::string_view name);

// An empty program, for a problem with no starter of its own. Only built-in languages have one.
std::optional<std::string_view> generic_starter(const std::string& extension, bool takes_arguments);

// Makes all of them or none, and replaces nothing. Returns their paths.
std::vector<std::string> create_files(const fs::path& root, const FileTexts& files);

// Throws a UserError unless a new problem can have it.
void require_free_id(const Course& course, const std::string& id);

}  // namespace judge::exchange
