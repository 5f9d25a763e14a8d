#pragma once

// What the engine knows of a problem, whichever format it was loaded from.

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/files.hpp"
#include "base/hash.hpp"
#include "base/text.hpp"
#include "problem/verdict.hpp"

namespace judge {

constexpr Bytes kMaxTestFileSize = kGiB;
constexpr std::string_view kSampleGroup = "sample";

// For C and C++. Other languages multiply time and memory by their factors.
struct ProblemLimits {
    Duration time{};
    Bytes memory = 0;
    Bytes output = 64 * kMiB;
};

struct Group {
    std::string name;
    double points = 0;
    bool hidden = false;  // from students on a server and in graded reports
};

// How to build a test that is not committed, and what must come out.
struct Recipe {
    std::vector<std::string> args;
    Digest input_hash;
    Digest answer_hash;
};

struct Test {
    std::string name;  // "small/single-cell"
    size_t group = 0;  // an index into Problem::groups
    fs::path input;    // empty if generated
    fs::path answer;   // empty if generated, or missing
    std::optional<Recipe> recipe;
};

// One of the problem's own programs.
struct ProgramFiles {
    fs::path root;                  // the other paths are relative to it
    std::vector<fs::path> sources;  // the main one first
    std::vector<fs::path> headers;  // all else that the build may read
};

// A solution that comes with the problem, and what it is declared to earn.
struct KnownSolution {
    fs::path path;
    std::string name;  // relative to the course
    Verdict expected = Verdict::kAC;
    std::vector<Verdict> also;                       // tolerated instead, by `judge-also:`
    std::optional<std::vector<std::string>> passes;  // exactly these groups, by `judge-passes:`
    // A link to a folder, to nothing, or out of solutions/. What it leads to must not be read.
    bool is_stray_link = false;
};

struct Problem {
    std::string id;
    Text title;
    fs::path folder;
    fs::path tests_folder;
    ProblemLimits limits;
    std::vector<Group> groups;
    std::vector<Test> tests;                // in judging order, so each group's are adjacent
    std::vector<std::string> checker_args;  // also the options of the built-in comparison

    std::optional<ProgramFiles> reference, validator, checker, generator, shrinker, visualizer;
    std::vector<KnownSolution> solutions;  // the reference first

    std::map<Locale, fs::path> statements;
    std::vector<fs::path> starters;

    // What is wrong in the problem's folders without harming any verdict. `judge all` fails on it.
    std::vector<Text> faults;

    double max_score() const {
        double points = 0;
        for (const Group& group : groups) {
            points += group.points;
        }
        return points;
    }
};

}  // namespace judge
