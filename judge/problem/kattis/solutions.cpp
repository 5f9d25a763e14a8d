#include <algorithm>

#include "base/error.hpp"
#include "base/strings.hpp"
#include "problem/kattis/parts.hpp"

namespace judge::problem {
namespace {

using enum Verdict;

constexpr Bytes kExpectedResultsSearchSize = 256 * kKiB;

// Folders, tags and submissions.yaml spell a verdict in many ways.
std::optional<Verdict> verdict_spelled(const std::string& word) {
    const std::map<std::string, Verdict> spellings{{"correct", kAC},       {"no_output", kWA},
                                                   {"timelimit", kTLE},    {"time_limit", kTLE},
                                                   {"rte", kRE},           {"run_error", kRE},
                                                   {"runtime_error", kRE}, {"output_limit", kOLE},
                                                   {"memory_limit", kMLE}, {"compiler_error", kCE}};
    const std::string plain = replace_all(to_lower(word), "-", "_");
    if (spellings.contains(plain)) {
        return spellings.at(plain);
    }
    return verdict_of_folder(plain) ? verdict_of_folder(plain) : parse_verdict(plain);
}

std::optional<TestRule> rule_of_folder(const std::string& name, bool is_legacy) {
    const std::optional<Verdict> verdict = verdict_spelled(name);
    if (verdict == kAC) {
        return TestRule{.permitted = {kAC}, .bounds_time_limit = true};
    }
    if (verdict == kTLE && is_legacy) {
        return TestRule{.permitted = {kAC, kWA, kTLE}, .required = {kTLE}};
    }
    if (verdict) {
        const Verdict wanted = verdict == kMLE ? kRE : *verdict;
        TestRule expectation{.required = {wanted},
                             .bounds_time_limit = !is_legacy && (wanted == kWA || wanted == kRE)};
        if (wanted != kRE || !is_legacy) {
            expectation.permitted = {kAC, wanted};
        }
        return expectation;
    }
    const std::map<std::string, TestRule> others{
        {"rejected", {.required = {kWA, kTLE, kRE}}},
        {"brute_force", {.permitted = {kAC, kTLE, kRE}, .required = {kTLE, kRE}}},
        {"partially_accepted", {.is_partial = true}}};
    const auto found = others.find(to_lower(name));
    return found == others.end() ? std::nullopt : std::optional(found->second);
}

std::set<Verdict> verdicts_in(const Yaml& list) {
    std::set<Verdict> verdicts;
    for (const std::string& word : list.words()) {
        const std::optional<Verdict> verdict = verdict_spelled(word);
        if (!verdict) {
            list.fail("[AC, WA, TLE, RTE]");
        }
        verdicts.insert(*verdict);
    }
    return verdicts;
}

// Returns whether the rule asks for anything.
bool apply_rule(const Yaml& rule, TestRule& expectation) {
    if (rule["permitted"]) {
        expectation.permitted = verdicts_in(rule["permitted"]);
        expectation.bounds_time_limit = !expectation.permitted.contains(kTLE);
    }
    if (rule["required"]) {
        expectation.required = verdicts_in(rule["required"]);
    }
    if (const std::vector<double> range = rule["score"].numbers(); !range.empty()) {
        expectation.score = {range.front(), range.back()};
    }
    expectation.message = rule["message"].text();
    const std::string use = to_lower(rule["use_for_time_limit"].text());
    if (use == "lower" && !rule["permitted"] && expectation.permitted.empty()) {
        expectation.permitted = {kAC, kWA, kRE};
    } else if (use == "upper") {
        expectation.required = {kTLE};
    }
    if (!use.empty() && use != "true") {
        expectation.bounds_time_limit = use == "lower";
    }
    return rule["permitted"] || rule["required"] || rule["score"] || rule["message"] ||
           use == "lower" || use == "upper";
}

void apply_submissions_yaml(const Yaml& file, const fs::path& name, KnownSolution& solution) {
    for (const std::string& glob : file.keys()) {
        const Yaml rule = file[glob];
        if (!glob_covers(glob, name.string())) {
            continue;
        }
        solution.hints = {rule["language"].text(solution.hints.language),
                          rule["entrypoint"].text(solution.hints.entry_point)};
        if (glob == name.parent_path() && rule_of_folder(glob, false)) {
            apply_rule(rule, solution.expected.rules.front());
        } else if (TestRule added; apply_rule(rule, added)) {
            solution.expected.rules.push_back(added);
        }
        for (const std::string& tests : rule.keys()) {
            if (TestRule added{.tests = tests};
                rule[tests].is_map() && apply_rule(rule[tests], added)) {
                solution.expected.rules.push_back(added);
            }
        }
    }
}

// DOMjudge's tag: the submission's verdict is one of these.
std::vector<Verdict> expected_results(const fs::path& path) {
    std::vector<Verdict> verdicts;
    if (fs::is_directory(path)) {
        for (const fs::directory_entry& entry : list_package_folder(path)) {
            std::ranges::copy(expected_results(entry), std::back_inserter(verdicts));
        }
        return verdicts;
    }
    constexpr std::string_view kTag = "@expected_results@:";
    const std::string text =
        fs::is_regular_file(path)
            ? to_lower(open_file(path, kMaxTestFileSize).text(kExpectedResultsSearchSize))
            : "";
    if (const size_t at = text.find(kTag); at != std::string::npos) {
        const std::string line = text.substr(at, text.find('\n', at) - at).substr(kTag.size());
        for (const std::string& word : split_words(replace_all(line, ",", " "))) {
            if (const std::optional<Verdict> verdict = verdict_spelled(word)) {
                verdicts.push_back(*verdict);
            }
        }
    }
    return verdicts;
}

// The verdicts to show as expected, and to go by where there are no expectations.
std::vector<Verdict> headline_of(const std::vector<TestRule>& expectations) {
    std::set<Verdict> possible{kAC, kWA, kTLE, kRE};
    for (const TestRule& expectation : expectations) {
        if (expectation.tests.empty() && !expectation.permitted.empty()) {
            possible = expectation.permitted;
        }
    }
    for (const TestRule& expectation : expectations) {
        if (!expectation.required.empty() && !expectation.required.contains(kAC)) {
            return {expectation.required.begin(), expectation.required.end()};
        }
        if (expectation.is_partial) {
            return {kWA, kTLE, kRE};
        }
    }
    return {possible.begin(), possible.end()};
}

KnownSolution read_submission(const PackageFolder& folder, const Yaml& rules, const fs::path& path,
                              bool is_legacy, const Problem& problem) {
    const fs::path name = path.lexically_relative(folder.root() / "submissions");
    KnownSolution solution{.path = folder.programs() / folder.name_of(path),
                           .name = problem.id + "/" + folder.name_of(path),
                           .expected = {.is_coarse = true},
                           .is_optional = true};
    if (folder.has_stray_link(path)) {
        solution.unusable = say("package.stray_link", folder.name_of(path));
        return solution;
    }
    const std::string home = name.parent_path().string();
    if (const auto expectation = rule_of_folder(home, is_legacy)) {
        solution.expected.rules = {*expectation};
    }
    apply_submissions_yaml(rules, name, solution);
    std::vector<Verdict> verdicts = headline_of(solution.expected.rules);
    // The folder of a single verdict overrides the tag.
    if (const std::vector<Verdict> tagged = expected_results(path);
        !tagged.empty() && solution.expected.rules.empty()) {
        verdicts = tagged;
    } else if (solution.expected.rules.empty()) {
        solution.unusable = say("package.unknown_folder", home);
    }
    Expectation& expected = solution.expected;
    expected.verdict = verdicts.front();
    expected.also.assign(verdicts.begin() + 1, verdicts.end());
    // Legacy archives were checked by problemtools, which goes by the final verdict alone.
    expected.verdict_suffices =
        expected.rules.empty() ||
        (is_legacy && expected.rules.size() == 1 && !expected.rules.front().is_partial);
    solution.is_reference = verdicts == std::vector{kAC} && solution.unusable.empty();
    return solution;
}

}  // namespace

void read_package_solutions(const PackageFolder& folder, bool is_legacy, Problem& problem) {
    const fs::path submissions = folder.root() / "submissions";
    const Yaml rules = folder.yaml(submissions / "submissions.yaml");
    for (const fs::directory_entry& home : list_package_folder(submissions)) {
        if (!home.is_directory()) {
            continue;
        }
        for (const fs::directory_entry& entry : list_package_folder(home)) {
            problem.solutions.push_back(read_submission(folder, rules, entry, is_legacy, problem));
        }
    }
    std::stable_partition(problem.solutions.begin(), problem.solutions.end(),
                          [](const KnownSolution& solution) { return solution.is_reference; });
}

}  // namespace judge::problem
