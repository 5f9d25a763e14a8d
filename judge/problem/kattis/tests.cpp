#include <algorithm>

#include "base/error.hpp"
#include "base/strings.hpp"
#include "problem/comparison.hpp"
#include "problem/kattis/parts.hpp"

namespace judge::problem {
namespace {

using Aggregation = Subtask::Aggregation;
using VerdictRule = Subtask::VerdictRule;

// The settings files from data/ down to a folder or a test. The last to give a key decides it.
class Inherited {
public:
    Inherited with(const Yaml& settings) const {
        Inherited longer = *this;
        longer.files_.insert(longer.files_.begin(), settings);
        return longer;
    }

    Yaml find(const std::string& key, const std::string& old_key = "") const {
        for (const Yaml& file : files_) {
            if (Yaml value = file[key] ? file[key] : file[old_key]) {
                return value;
            }
        }
        return {};
    }

private:
    std::vector<Yaml> files_;  // the nearest first
};

fs::path settings_file(const fs::path& folder) {
    const fs::path modern = folder / "test_group.yaml";
    return fs::exists(modern) ? modern : folder / "testdata.yaml";
}

// By the bytes of the names, as the format says, and a test's name has no ".in".
std::vector<fs::path> tests_and_folders(const fs::path& folder) {
    std::vector<fs::path> found;
    for (const fs::directory_entry& entry : list_package_folder(folder)) {
        if (entry.is_directory() || entry.path().extension() == ".in") {
            found.push_back(entry);
        }
    }
    std::ranges::sort(found, {}, [](const fs::path& path) {
        return (path.extension() == ".in" ? path.stem() : path.filename()).string();
    });
    return found;
}

void apply_grader_flags(const Yaml& flags, Subtask& subtask) {
    const std::map<std::string, Aggregation> scores{{"sum", Aggregation::kSum},
                                                    {"avg", Aggregation::kAverage},
                                                    {"min", Aggregation::kMin},
                                                    {"max", Aggregation::kMax}};
    const std::map<std::string, VerdictRule> verdicts{
        {"worst_error", VerdictRule::kWorstError},
        {"no_errors", VerdictRule::kWorstError},
        {"first_error", VerdictRule::kFirstError},
        {"always_accept", VerdictRule::kAlwaysAccept}};
    for (const std::string& flag : flags.words()) {
        if (scores.contains(flag)) {
            subtask.aggregation = scores.at(flag);
        } else if (verdicts.contains(flag)) {
            subtask.verdict_rule = verdicts.at(flag);
        }
        subtask.accepts_if_any_accepted |= flag == "accept_if_any_accepted";
        subtask.ignores_sample |= flag == "ignore_sample" && subtask.name.empty();
    }
}

Subtask legacy_subtask(const std::string& name, const Inherited& settings) {
    const Yaml on_reject = settings.find("on_reject");
    Subtask subtask{.name = name,
                    .stops_at_rejection = on_reject.text("break") == "break",
                    .accept_score = settings.find("accept_score").number(-1e15, 1e15, 1),
                    .reject_score = settings.find("reject_score").number(-1e15, 1e15, 0)};
    if (!subtask.stops_at_rejection && on_reject.text() != "continue") {
        on_reject.fail("break | continue");
    }
    apply_grader_flags(settings.find("grader_flags"), subtask);
    if (const std::vector<double> range = settings.find("range").numbers(); !range.empty()) {
        subtask.max_score = range.back();
    }
    return subtask;
}

Subtask modern_subtask(const std::string& name, const Yaml& own) {
    Subtask subtask{.name = name, .verdict_rule = VerdictRule::kFirstError};
    if (name.empty() || name == kSampleGroup) {
        subtask.stops_at_rejection = !name.empty();
        subtask.ignores_sample = name.empty();
        subtask.aggregation = name.empty() ? Aggregation::kSum : Aggregation::kPassFail;
        subtask.max_score = name.empty() ? kUnbounded : 0;
        return subtask;
    }
    // The draft kept these two under "scoring".
    const Yaml most = own["max_score"] ? own["max_score"] : own["scoring"]["score"];
    const Yaml how =
        own["score_aggregation"] ? own["score_aggregation"] : own["scoring"]["aggregation"];
    const std::map<std::string, Aggregation> ways{{"sum", Aggregation::kSum},
                                                  {"min", Aggregation::kMin},
                                                  {"pass-fail", Aggregation::kPassFail}};
    const auto way = ways.find(how.text(name == "secret" ? "sum" : "pass-fail"));
    if (way == ways.end()) {
        how.fail("pass-fail | sum | min");
    }
    subtask.aggregation = way->second;
    subtask.stops_at_rejection = subtask.aggregation == Aggregation::kPassFail;
    if (most.text() != "unbounded") {
        subtask.max_score = most.number(0, 1e15, name == "secret" ? 100 : kUnbounded);
    }
    subtask.require_pass = own["require_pass"].words();
    return subtask;
}

class TestReader {
public:
    TestReader(const PackageFolder& folder, Problem& problem)
        : folder_(folder), problem_(problem), scoring_(problem.scoring) {}

    void read(bool is_legacy) {
        const fs::path& data = problem_.tests_folder;
        // The legacy rules, which the draft may follow too.
        scoring_.needs_acceptance = is_legacy || has_legacy_grading(data);
        const Yaml own = folder_.yaml(settings_file(data));
        const Inherited settings = Inherited().with(own);
        add_subtask("", own, settings);
        for (const char* name : {"sample", "secret"}) {
            add_folder(data / name, 0, settings);
        }
        const auto has_secret =
            std::ranges::count(scoring_.subtasks, "secret", &Subtask::name) != 0;
        unsupported(!has_secret && problem_.unsupported.empty(), say("package.no_secret"));
        add_trials("invalid_input", ValidatorTrial::Kind::kInvalidInput, settings);
        add_trials("invalid_output", ValidatorTrial::Kind::kInvalidOutput, settings);
        add_trials("valid_output", ValidatorTrial::Kind::kValidOutput, settings);
        if (!problem_.tests.empty()) {
            problem_.checker_args = *problem_.tests.front().checker_args;
        }
    }

private:
    bool has_legacy_grading(const fs::path& folder) const {
        const Yaml own = folder_.yaml(folder / "testdata.yaml");
        return own["grader_flags"] || own["accept_score"] || own["grading"] ||
               std::ranges::any_of(list_package_folder(folder),
                                   [&](const fs::directory_entry& entry) {
                                       return entry.is_directory() && has_legacy_grading(entry);
                                   });
    }

    void unsupported(bool is_used, const Text& feature) {
        if (is_used && std::ranges::count(problem_.unsupported, feature) == 0) {
            problem_.unsupported.push_back(feature);
        }
    }

    std::string name_in_data(const fs::path& path) const {
        return path.lexically_relative(problem_.tests_folder).string();
    }

    size_t add_subtask(const std::string& name, const Yaml& own, const Inherited& settings) {
        unsupported(own["grading"].text() == "custom", "grading: custom");
        scoring_.subtasks.push_back(scoring_.needs_acceptance    ? legacy_subtask(name, settings)
                                    : scoring_.is_all_or_nothing ? Subtask{.name = name}
                                                                 : modern_subtask(name, own));
        return scoring_.subtasks.size() - 1;
    }

    void add_folder(const fs::path& path, size_t parent, const Inherited& above) {
        const Yaml own = folder_.yaml(settings_file(path));
        const Inherited settings = above.with(own);
        // In 2025-09 a folder without settings only keeps files in order.
        const bool is_subtask =
            scoring_.needs_acceptance || parent == 0 ||
            (scoring_.subtasks[parent].name == "secret" && fs::exists(settings_file(path)));
        const size_t subtask = is_subtask ? add_subtask(name_in_data(path), own, settings) : parent;
        for (const fs::path& inner : tests_and_folders(path)) {
            if (!fs::is_directory(inner)) {
                scoring_.subtasks[subtask].parts.push_back({true, problem_.tests.size()});
                problem_.tests.push_back(read_test(inner, settings));
            } else if (inner.extension() == ".files") {
                unsupported(true, "NAME.files/");
            } else {
                add_folder(inner, subtask, settings);
            }
        }
        note_lone_answers(path);
        if (is_subtask && scoring_.subtasks[subtask].parts.empty()) {
            scoring_.subtasks.pop_back();
        } else if (is_subtask) {
            scoring_.subtasks[parent].parts.push_back({false, subtask});
        }
    }

    static fs::path beside(const fs::path& input, const char* extension) {
        const fs::path path = fs::path(input).replace_extension(extension);
        return fs::exists(path) ? path : "";
    }

    void note_lone_answers(const fs::path& path) {
        for (const fs::directory_entry& entry : list_package_folder(path)) {
            if (entry.path().extension() == ".ans" && beside(entry, ".in").empty()) {
                problem_.faults.push_back(say("package.no_input", folder_.name_of(entry)));
            }
        }
    }

    Test read_test(const fs::path& input, const Inherited& above) {
        const fs::path own = beside(input, ".yaml");
        const Inherited settings = own.empty() ? above : above.with(folder_.yaml(own));
        unsupported(!settings.find("args").words().empty(), "args");
        Test test{.name = name_in_data(fs::path(input).replace_extension()),
                  .input = input,
                  .answer = beside(input, ".ans"),
                  .checker_args = problem_.checker_args};
        std::ranges::copy(
            checker_args_in(settings.find("output_validator_args", "output_validator_flags")),
            std::back_inserter(*test.checker_args));
        // The default validator has no such flag, so it must not choose a mode here.
        const std::string mode = mode_of(*test.checker_args);
        unsupported(!problem_.checker && mode != "tokens", "validator_flags: " + mode);
        const Yaml args = settings.find("input_validator_args", "input_validator_flags");
        for (const Validator& validator : problem_.validators) {
            test.validator_args.push_back(args_of(fs::path(validator.name).filename(), args));
        }
        return test;
    }

    // Legacy has a map of a name and flags, or a name alone. problemtools takes a string for flags.
    Args checker_args_in(const Yaml& setting) const {
        const std::optional<ProgramFiles>& checker = problem_.checker;
        const fs::path own = !checker                   ? fs::path()
                             : checker->sources.empty() ? checker->root.filename()
                                                        : checker->sources.front();
        const auto is_named = [&](const Yaml& name) {
            return name.text() == own || name.text() == own.stem();
        };
        if (!setting.is_map()) {
            return !setting.is_list() && is_named(setting) ? Args() : setting.words();
        }
        if (!setting["name"] && !setting["flags"]) {
            setting.fail("{name: ..., flags: ...}");
        }
        if (checker && setting["name"] && !is_named(setting["name"])) {
            setting["name"].fail(own.string());
        }
        return setting["flags"].words();
    }

    static Args args_of(const fs::path& validator, const Yaml& args) {
        if (!args.is_map()) {
            return args.words();
        }
        if (args["name"] && args["flags"]) {
            const fs::path named = args["name"].text();
            return named.stem() == validator.stem() ? args["flags"].words() : Args();
        }
        return (args[validator] ? args[validator] : args[validator.stem()]).words();
    }

    void add_trials(const fs::path& name, ValidatorTrial::Kind kind, const Inherited& above) {
        const fs::path path = problem_.tests_folder / name;
        const Inherited settings = above.with(folder_.yaml(settings_file(path)));
        for (const fs::path& inner : tests_and_folders(path)) {
            if (fs::is_directory(inner)) {
                add_trials(name / inner.filename(), kind, settings);
            } else {
                problem_.validator_trials.push_back(
                    {kind, read_test(inner, settings), fs::path(inner).replace_extension(".out")});
            }
        }
    }

    const PackageFolder& folder_;
    Problem& problem_;
    Scoring& scoring_;
};

}  // namespace

void read_package_tests(const PackageFolder& folder, bool is_legacy, Problem& problem) {
    TestReader(folder, problem).read(is_legacy);
}

}  // namespace judge::problem
