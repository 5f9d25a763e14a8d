#pragma once

// What the engine knows of a problem, whichever format it was loaded from.

#include <algorithm>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/files.hpp"
#include "base/hash.hpp"
#include "base/text.hpp"
#include "problem/expectation.hpp"
#include "problem/harness_kind.hpp"
#include "problem/lab.hpp"
#include "problem/scoring.hpp"
#include "problem/source_rules.hpp"
#include "problem/verdict.hpp"

namespace judge::problem {

using Args = std::vector<std::string>;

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
    bool hidden = false;                // from students on a server and in graded reports
    bool runs_every_test = false;       // rather than ending at its first failure
    bool scores_each = false;           // test, with a share of its points by the test's weight
    bool scores_best = false;           // test that passes, by its weight beside the heaviest
    std::vector<std::string> required;  // groups that must pass whole, or this one earns nothing
    bool deducts = false;  // with scores_each: a test that fails costs its weight, down to nothing
    std::vector<std::string> globs;  // over the names of the unit tests that it takes
};

// How to build a test that is not committed, and what must come out.
struct Recipe {
    std::vector<std::string> args;
    Digest input_hash;
    Digest answer_hash;
};

// By their names in a program's working folder, such as "data/small.csv".
using Files = std::map<std::string, fs::path>;

struct Test {
    std::string name;  // "small/single-cell"
    size_t group = 0;  // an index into Problem::groups
    fs::path input;    // empty if generated, or if it has none
    fs::path answer;   // empty if generated, or missing
    Args args;
    Files files;                    // beside the problem's own, which they replace
    Files expected_files;           // that the run must leave
    std::optional<int> status = 0;  // the expected exit status; absent if any will do
    bool judges_output = true;      // false if it has no answer, and expects a status or a file
    std::optional<Recipe> recipe;
    std::optional<Args> checker_args;  // in place of the problem's
    std::vector<Args> validator_args;  // for each of Problem::validators
    std::string unit_key;              // in a lab, which has no files for a test
    Text title;
    std::optional<double> weight;        // its "points"; absent for 1
    std::optional<Duration> time_limit;  // these two in place of the problem's
    std::optional<Bytes> memory_limit;

    // Whether there is more to it than stdin and stdout.
    bool is_command() const {
        return !args.empty() || !files.empty() || !expected_files.empty() ||
               status.value_or(0) != 0 || !judges_output;
    }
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

struct Validator {
    std::string name;  // "input_validators/validate.py"; empty if there can be only one
    ProgramFiles files;
    bool is_optional = false;  // left out, with a word, where it cannot run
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
    fs::path path;     // a file, a folder or a zip
    std::string name;  // relative to the course
    Expectation expected;
    SourceHints hints;
    Text unusable;              // why it must not even be read, such as being a stray link
    bool is_reference = false;  // its output vouches for the tests' answers
    bool is_optional = false;   // skipped, with a word, where it cannot be judged
};

// The slowest run of the solutions that must be in time, multiplied and rounded up.
struct TimeRule {
    double multiplier = 1;
    Duration resolution = 1s;
};

// A statement's file, or its Markdown if that had to be made.
struct StatementSource {
    fs::path file;
    std::string body;  // without the title
};

// What a statement shows of a sample: an input and an answer, or else an interaction.
struct SampleFiles {
    std::string name;
    fs::path input;
    fs::path answer;
    fs::path interaction;  // "<" starts a line of the judge's, and ">" one of the solution's
};

// What the staff mark by hand, on a server. Its points come on top of the tests'.
struct RubricItem {
    std::string id;
    Text title;
    double points = 0;
};

// How much of an explanation a student gets. Each includes those before it.
enum class Feedback { kVerdict, kExample, kLine };

struct Problem {
    std::string id;
    Text title;
    fs::path folder;
    fs::path tests_folder;
    ProblemLimits limits;
    std::optional<TimeRule> time_rule;  // if it states no time limit
    std::vector<Group> groups;
    Scoring scoring;
    std::vector<Test> tests;       // in judging order, so each group's are adjacent
    bool tests_are_exact = false;  // stray blanks in an input are never tidied away
    Files files;                   // that every test gets
    bool has_prompts = false;      // what a program prints to ask for input is not judged
    // stderr is judged with stdout, and what follows the last of several lines of input suffices.
    bool is_on_terminal = false;
    Args checker_args;            // also the options of the built-in comparison
    bool has_one_answer = false;  // the checker takes nothing else, but for how it is written
    const HarnessKind* harness = &kBatch;
    std::optional<ProgramFiles> reference, checker, generator, shrinker, visualizer;
    std::vector<Validator> validators;  // an input must pass them all
    std::vector<ValidatorTrial> validator_trials;
    std::vector<KnownSolution> solutions;  // the references first
    std::vector<std::string> languages;    // ids or Kattis codes; empty for all
    // Folders whose files are built with a solution's, by language code. "default" serves the
    // languages that have none.
    std::map<std::string, fs::path> drivers;
    // The names of the files that a student hands in, in all languages. Empty for any program.
    std::vector<std::string> submit;
    std::vector<fs::path> driver_files;  // of a problem with those names
    fs::path library;  // a folder of code for a student who writes main; empty if there is none
    Lab lab;
    bool checks_memory = false;
    SourceRules source_rules;
    std::string tests_from;  // the problem whose tests and programs it shares
    std::map<Locale, StatementSource> statements;
    std::optional<std::vector<SampleFiles>> shown_samples;  // in place of the sample tests
    std::vector<fs::path> starters;
    std::vector<RubricItem> rubric;
    Feedback feedback = Feedback::kLine;
    bool is_draft = false;  // only staff see it
    fs::path input_format;  // the file that `judge problem infer` saves; empty if there is none
    fs::path answer_bank;   // of small inputs and their answers, in the students' copy; else empty

    // What is wrong in the problem's folders without harming any verdict. `judge all` fails on it.
    std::vector<Text> faults;
    std::vector<Text> warnings;  // what may not be meant; `judge all` tells, and never fails on it
    std::vector<Text> skipped;   // what is left out without harm to a verdict
    bool lacks_a_validator = false;  // it is among those
    std::vector<Text> unsupported;   // with any of these, nothing can be judged
    // Its files are in another judge's format, and may be unpacked copies, which last as long as
    // this. The judge neither changes nor exports them.
    bool is_read_only = false;
    std::vector<std::shared_ptr<const fs::path>> copies;

    double max_score() const { return scoring.max_score; }  // of the tests
    double rubric_points() const {
        double points = 0;
        for (const RubricItem& item : rubric) {
            points += item.points;
        }
        return points;
    }
    double max_mark() const { return max_score() + rubric_points(); }
    bool has_commands() const { return std::ranges::any_of(tests, &Test::is_command); }
    bool has_weights() const {
        return std::ranges::any_of(tests, [](const Test& test) { return test.weight.has_value(); });
    }
    bool takes_other_answers() const { return checker && !has_one_answer; }

    // One of a test's files, as its owner would look for it.
    std::string shown_name(const Test& test, const fs::path& file) const {
        return test.recipe || is_read_only ? test.name + file.extension().string() : file.string();
    }
};

}  // namespace judge::problem

namespace judge {
using problem::Problem;
}
