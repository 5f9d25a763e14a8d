#pragma once

// `judge import`. To add a form, write its reader and give it a row in import.cpp.

#include "engine/engine.hpp"
#include "problem/course/course.hpp"

namespace judge::exchange {

struct Imported {
    std::string id;
    std::string form;
    std::vector<Text> notes;  // what could not be carried over
    Text refusal;             // why it is not imported at all; else empty
};

struct ImportOptions {
    std::optional<std::string> id;  // replaces a lone problem's, and comes before those of several
    // Of a lab, where its folder does not tell.
    std::vector<std::string> submit;
    std::optional<std::string> solution;
};

// Each problem that it finds is added whole or not at all.
std::vector<Imported> import_problems(Engine& engine, const Course& course, const fs::path& path,
                                      const ImportOptions& options);

}  // namespace judge::exchange
