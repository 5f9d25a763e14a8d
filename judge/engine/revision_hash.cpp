// What a revision's hash is made of. A part that is missing here would let an old result pass for
// a new one; a part too many would flag marks as stale for nothing.

#include <fmt/format.h>

#include "base/strings.hpp"
#include "compile/framework.hpp"
#include "engine/judge.hpp"
#include "engine/outcome.hpp"
#include "engine/revision.hpp"
#include "engine/score.hpp"
#include "problem/comparison.hpp"

namespace judge::engine {
namespace {

// Stands for the name of the checker's folder, which decides no score.
constexpr const char* kAnyFolder = "*";

// Empty unless it is a file in a problem's folder.
std::string folder_of_checker(const Problem& problem) {
    return problem.checker && !problem.checker->sources.empty() && !problem.is_read_only
               ? problem.checker->sources.front().parent_path().string()
               : "";
}

Digest key_of_checker(const Problem& problem, Tools& tools, const std::string& folder) try {
    const std::string own = folder_of_checker(problem);
    if (own.empty() || !problem.checker) {
        return tools.source_key("checker", problem.checker);
    }
    Source source = tools.source("checker", *problem.checker);
    const auto move = [&](compile::SourceFile& file, const std::string& start) {
        if (file.path.starts_with(start + own + "/")) {
            file.path.replace(start.size(), own.size(), folder);
        }
        file.text = replace_all(file.text, "\"../" + own + "/", "\"../" + folder + "/");
    };
    move(source.units.front(), std::string(compile::kHere));
    for (compile::SourceFile& header : source.headers) {
        move(header, "");
    }
    return key_of(source.key(), static_cast<int>(problem.checker->convention));
} catch (const Error&) {
    return tools.source_key("checker", problem.checker);
}

void add_scoring(Hasher& hasher, const problem::Scoring& scoring) {
    hasher.add(fmt::format("{} {} {} {}", scoring.max_score, scoring.is_all_or_nothing,
                           scoring.needs_acceptance, scoring.uses_checker_score));
    for (const problem::Subtask& subtask : scoring.subtasks) {
        hasher.add(subtask.name).add(subtask.require_pass);
        hasher.add(fmt::format("{} {} {} {} {} {} {} {}", static_cast<int>(subtask.aggregation),
                               static_cast<int>(subtask.verdict_rule), subtask.stops_at_rejection,
                               subtask.accepts_if_any_accepted, subtask.ignores_sample,
                               subtask.accept_score, subtask.reject_score, subtask.max_score));
        hasher.add(subtask.parts.size());
        for (const problem::Subtask::Part& part : subtask.parts) {
            hasher.add(part.is_test).add(part.index);
            if (part.weight != 1) {
                hasher.add(fmt::to_string(part.weight));
            }
        }
    }
}

// Only where they are set, so that the hashes of other tests keep their values.
void add_own_limits(Hasher& hasher, const problem::Test& test) {
    if (test.time_limit || test.memory_limit) {
        hasher.add(test.time_limit.value_or(Duration()).count()).add(test.memory_limit.value_or(0));
    }
}

void add_source_rules(Hasher& hasher, const problem::SourceRules& rules) {
    if (!rules.empty()) {
        for (std::vector<std::string> names : {rules.forbid, rules.recursive, rules.no_loops}) {
            std::ranges::sort(names);
            hasher.add(names);
        }
    }
}

void add_contents(Hasher& hasher, const TestHashes& hashes) {
    hasher.add(hashes.input).add(hashes.answer);
    if (!hashes.rest.empty()) {
        hasher.add(hashes.rest);
    }
}

// The first release knew none of these, so its results say nothing of them.
bool has_later_rules(const Problem& problem) {
    return std::ranges::any_of(problem.groups,
                               [](const problem::Group& group) {
                                   return group.scores_each || group.scores_best ||
                                          !group.required.empty();
                               }) ||
           has_test_limits(problem) || problem.has_prompts || problem.is_on_terminal ||
           !problem.files.empty() || !problem.library.empty() || !problem.source_rules.empty() ||
           std::ranges::any_of(problem.tests, [&](const problem::Test& test) {
               return problem::mode_of(problem, test) != "tokens";
           });
}

Digest hash_of_recorded(const Digest& tests, const problem::ProblemLimits& limits,
                        const std::vector<problem::Group>& groups) {
    Hasher hasher;
    hasher.add(tests).add(limits.time.count()).add(limits.memory).add(limits.output);
    for (const problem::Group& group : groups) {
        hasher.add(group.name).add(fmt::to_string(group.points));
    }
    return hasher.finish();
}

}  // namespace

Digest revision_of(const Result& result) {
    const Record& record = result.record;
    if (result.verdict == Verdict::kJE || record.tests_hash.empty()) {
        return "";
    }
    std::vector<problem::Group> groups;
    std::ranges::transform(result.groups, std::back_inserter(groups), &GroupResult::group);
    return record.revision.empty() ? hash_of_recorded(record.tests_hash, record.limits, groups)
                                   : record.revision;
}

bool Revision::is(const Digest& revision, const Language& language,
                  const std::set<std::string>& former_ids) {
    const auto is_under = [&](const std::string& name) { return revision == hash(language, name); };
    const std::string folder = folder_of_checker(problem_);
    if (is_under(kAnyFolder) ||
        (!folder.empty() && (is_under(folder) || std::ranges::any_of(former_ids, is_under)))) {
        return true;
    }
    return !has_later_rules(problem_) && revision == hashes_.get("recorded " + language.id, [&] {
        return hash_of_recorded(tests_hash(), limits_for(language, problem_.limits),
                                problem_.groups);
    });
}

const Digest& Revision::rules_hash(const Language& language) {
    return hashes_.get("rules " + language.id, [&] { return rules_hash(language, kAnyFolder); });
}

Digest Revision::rules_hash(const Language& language, const std::string& folder) {
    const problem::ProblemLimits limits = limits_for(language, problem_.limits);
    Hasher hasher;
    hasher.add(language.rules_hash).add(limits.time.count()).add(limits.memory);
    hasher.add(limits.output).add(problem_.harness == &problem::kInteractive);
    hasher.add(key_of_checker(problem_, tools_, folder));
    // Only where they are set, so that the revisions of other problems keep their names.
    if (!problem_.submit.empty() || problem_.checks_memory) {
        hasher.add(problem_.submit)
            .add(problem_.checks_memory)
            .add(problem_.harness == &problem::kUnit);
    }
    if (problem_.lab.framework != nullptr && problem_.lab.framework->id != "gtest") {
        hasher.add(problem_.lab.framework->id);
    }
    for (const compile::SourceFile& file : tools_.driver(language)) {
        hasher.add(file.path).add(file.text);
    }
    for (const compile::SourceFile& file : tools_.library(language)) {
        hasher.add("library").add(file.path).add(file.text);
    }
    if (problem_.has_prompts) {
        hasher.add(std::vector(tools_.result_shapes().begin(), tools_.result_shapes().end()));
    }
    if (problem_.has_prompts || !problem_.files.empty()) {
        hasher.add(problem_.has_prompts).add(tools_.common_files().hash);
    }
    if (problem_.is_on_terminal) {
        hasher.add("terminal");
    }
    return hasher.finish();
}

Digest Revision::test_hash(size_t test) {
    const TestHashes& hashes = tests_.hashes(test);
    Hasher hasher;
    add_contents(hasher, hashes);
    hasher.add(problem_.tests[test].checker_args.value_or(problem_.checker_args));
    add_own_limits(hasher, problem_.tests[test]);
    return hasher.finish();
}

const Digest& Revision::tests_hash() {
    return hashes_.get("tests", [&] {
        Hasher hasher;
        for (size_t test = 0; test < problem_.tests.size(); ++test) {
            hasher.add(problem_.tests[test].name);
            try {
                const TestHashes& hashes = tests_.hashes(test);
                add_contents(hasher, hashes);
            } catch (const JudgeError&) {
                hasher.add("unusable");  // it is skipped, or gives JE
            }
        }
        return hasher.finish();
    });
}

const Digest& Revision::hash(const Language& language) {
    return hash(language, kAnyFolder);
}

const Digest& Revision::hash(const Language& language, const std::string& folder) {
    return hashes_.get("all " + language.id + "/" + folder, [&] {
        Hasher hasher;
        hasher.add(rules_hash(language, folder)).add(tests_hash());
        for (const problem::Test& test : problem_.tests) {
            hasher.add(test.checker_args.value_or(problem_.checker_args));
            add_own_limits(hasher, test);
        }
        hasher.add(takes_language(problem_, language, engine_.languages));
        add_scoring(hasher, problem_.scoring);
        add_source_rules(hasher, problem_.source_rules);
        return hasher.finish();
    });
}

}  // namespace judge::engine
