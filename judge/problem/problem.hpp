#pragma once

// What the engine knows of a problem, whichever format it was loaded from.

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/files.hpp"
#include "base/hash.hpp"
#include "base/text.hpp"
#include "problem/package_rules.hpp"
#include "problem/verdict.hpp"

namespace judge {

constexpr Bytes kMaxTestFileSize = kGiB;
constexpr std::string_view kSampleGroup = "sample";

// For C and C++. Other languages multiply time and memory by their factors.
struct ProblemLimits {
    Duration time{};
    Bytes memory = 0;
    Bytes output = 64 * kMiB;
    bool has_language_factors = true;  // a package sets one limit for all
};

struct Group {
    std::string name;
    double points = 0;
    bool hidden = false;           // from students on a server and in graded reports
    bool runs_every_test = false;  // rather than ending at its first failure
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
    std::optional<Args> checker_args;  // in place of the problem's
    std::vector<Args> validator_args;  // for each of Problem::input_validators
};

// How a checker or a validator is called, and how it answers.
enum class Convention { kKattis, kTestlib };

// What the files of a program leave open. Either may be empty.
struct SourceHints {
    std::string language;     // an id, a name or a Kattis code: "cpp", "python3"
    std::string entry_point;  // the main file, or in Java the main class
};

// One of the problem's own programs.
struct ProgramFiles {
    fs::path root;  // the other paths are relative to it
    // The main one first. If there are none, the whole of `root`, a folder or one file, is the
    // program: its `build` and `run` scripts if it has either, and else the sources found in it.
    std::vector<fs::path> sources;
    std::vector<fs::path> headers;  // all else that the build may read
    SourceHints hints;
    Convention convention = Convention::kKattis;
};

struct InputValidator {
    std::string name;  // "input_validators/validate.py"
    ProgramFiles files;
};

// A test of the validators themselves.
struct ValidatorTrial {
    enum class Kind { kInvalidInput, kInvalidOutput, kValidOutput };
    Kind kind = Kind::kInvalidInput;
    Test test;
    fs::path output;
};

// A solution that comes with the problem, and what it is declared to earn.
struct KnownSolution {
    fs::path path;     // a file, or a folder of several
    std::string name;  // relative to the course
    Verdict expected = Verdict::kAC;
    std::vector<Verdict> also;                       // tolerated instead, by `judge-also:`
    std::optional<std::vector<std::string>> passes;  // exactly these groups, by `judge-passes:`
    // A link to a folder, to nothing, or out of solutions/. What it leads to must not be read.
    bool is_stray_link = false;
    SourceHints hints;
    std::vector<Expectation> expectations;  // a package's; they then decide, not `expected`
    Text skip_reason;

    // Whether it is declared right on every test.
    bool is_model() const {
        return expected == Verdict::kAC && also.empty() && skip_reason.empty();
    }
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

    // The checker is then an interactor: it talks with the solution while that runs.
    bool interactive = false;
    // Folders whose files are copied over a solution's before it is built, by language code.
    // "default" serves the languages that have none.
    std::map<std::string, fs::path> includes;

    // A package has these in place of `validator`. An input must pass them all.
    std::vector<InputValidator> input_validators;
    std::vector<ValidatorTrial> validator_trials;
    std::optional<PackageRules> package;

    double max_score() const {
        if (package) {
            return package->max_score;
        }
        double points = 0;
        for (const Group& group : groups) {
            points += group.points;
        }
        return points;
    }
};

}  // namespace judge
