#include "problem/course/unit_tests.hpp"

#include <fnmatch.h>

#include "base/error.hpp"
#include "base/strings.hpp"
#include "problem/course/group_scoring.hpp"
#include "problem/course/test_files.hpp"

namespace judge::problem {
namespace {

// Only * and ? are special, since the names of parameters stand in brackets.
bool matches_glob(const std::string& glob, const UnitTest& test) {
    const std::string pattern = replace_all(replace_all(glob, "\\", "\\\\"), "[", "\\[");
    return ::fnmatch(pattern.c_str(), test.id.c_str(), 0) == 0;
}

std::string own_group_of(const UnitTest& test) {
    return replace_all(test.suite.empty() ? fs::path(test.file).stem().string() : test.suite, "/",
                       "-");
}

// Of several groups that claim it, a hidden one wins, and else the first.
std::string group_for(const UnitTest& test, const std::vector<Group>& groups) {
    const Group* chosen = nullptr;
    for (const Group& group : groups) {
        if ((chosen == nullptr || (group.hidden && !chosen->hidden)) &&
            std::ranges::any_of(
                group.globs, [&](const std::string& glob) { return matches_glob(glob, test); })) {
            chosen = &group;
        }
    }
    return chosen != nullptr ? chosen->name : own_group_of(test);
}

// A slip in a name would leave hidden tests in a group that is not.
void require_tests_for_groups(const Problem& problem, const std::vector<UnitTest>& tests) {
    for (const Group& group : problem.groups) {
        for (const std::string& glob : group.globs) {
            if (std::ranges::none_of(
                    tests, [&](const UnitTest& test) { return matches_glob(glob, test); })) {
                throw JudgeError(say("unit.idle_glob", problem.id, glob, tests.front().id));
            }
        }
        if ((group.hidden || group.points > 0) &&
            std::ranges::none_of(tests, [&](const UnitTest& test) {
                return !test.is_skipped && to_lower(test.group) == to_lower(group.name);
            })) {
            std::set<std::string> names;
            std::string found;
            for (const UnitTest& test : tests) {
                if (!test.is_skipped && names.insert(test.group).second) {
                    found += (found.empty() ? "" : ", ") + test.group;
                }
            }
            throw JudgeError(say("unit.empty_group", problem.id, group.name, found));
        }
    }
}

// Where the tests carry weights and problem.json has no groups, those are the points.
void add_weighted_groups(Problem& problem) {
    if (!problem.groups.empty() || !problem.has_weights()) {
        return;
    }
    for (const Test& test : problem.tests) {
        const std::string name = test.name.substr(0, test.name.find('/'));
        auto group = std::ranges::find(problem.groups, to_lower(name),
                                       [](const Group& other) { return to_lower(other.name); });
        if (group == problem.groups.end()) {
            group = problem.groups.insert(group, {.name = name, .scores_each = true});
        }
        group->points += test.weight.value_or(1);
    }
}

}  // namespace

void add_unit_tests(Problem& problem, Listing listing) {
    if (std::ranges::all_of(listing.tests, &UnitTest::is_skipped)) {
        throw JudgeError(say("unit.no_tests", problem.id));
    }
    std::map<std::string, size_t> uses;
    const auto name_of = [](const UnitTest& test) {
        const bool is_own = to_lower(test.group) == to_lower(own_group_of(test));
        return test.group + "/" + (is_own || test.suite.empty() ? "" : test.suite + ".") +
               test.name;
    };
    for (UnitTest& test : listing.tests) {
        test.group = test.group.empty() ? group_for(test, problem.groups) : test.group;
        uses[name_of(test)] += test.is_skipped ? 0 : 1;
    }
    require_tests_for_groups(problem, listing.tests);
    for (const UnitTest& test : listing.tests) {
        if (!test.is_skipped) {
            problem.tests.push_back(
                {.name = uses[name_of(test)] == 1 ? name_of(test) : test.group + "/" + test.key,
                 .unit_key = test.key,
                 .weight = test.weight});
        }
    }
    problem.lab.listing = std::move(listing);
    add_weighted_groups(problem);
    arrange_tests(problem);
}

bool is_hidden(const Problem& problem, const UnitTest& test) {
    return is_hidden_among(problem.groups, test.group);
}

bool has_hidden_unit_tests(const Problem& problem) {
    return problem.lab.listing && std::ranges::any_of(problem.groups, &Group::hidden);
}

std::string which_are_hidden(const Problem& problem) {
    std::string letters;
    const Listing listing = problem.lab.listing.value_or(Listing());
    for (const UnitTest& test : listing.tests) {
        letters += is_hidden(problem, test) ? 'h' : 'v';
    }
    return letters;
}

Json listing_json(const Listing& listing) {
    Json tests = Json::array();
    for (const UnitTest& test : listing.tests) {
        tests.push_back({{"id", test.id},
                         {"key", test.key},
                         {"suite", test.suite},
                         {"name", test.name},
                         {"file", test.file},
                         {"line", test.line},
                         {"last_line", test.last_line},
                         {"skipped", test.is_skipped},
                         {"group", test.group}});
        if (test.weight) {
            tests.back()["weight"] = *test.weight;
        }
    }
    return {{"schema", 1},
            {"starts_processes", listing.starts_processes},
            {"macros", listing.macros},
            {"tests", std::move(tests)}};
}

Listing read_listing(const Settings& file) {
    file.require_schema(1);
    Listing listing{.starts_processes = file.get<bool>("starts_processes"),
                    .macros = file.get<std::set<std::string>>("macros")};
    for (const Settings& row : file.objects("tests")) {
        listing.tests.push_back({.id = row.get<std::string>("id"),
                                 .key = row.get<std::string>("key"),
                                 .suite = row.get<std::string>("suite"),
                                 .name = row.get<std::string>("name"),
                                 .file = row.get<std::string>("file"),
                                 .line = row.get<size_t>("line"),
                                 .last_line = row.get<size_t>("last_line"),
                                 .weight = row.has("weight")
                                               ? std::optional(row.number("weight", 0, 1e6))
                                               : std::nullopt,
                                 .is_skipped = row.get<bool>("skipped"),
                                 .group = row.get<std::string>("group")});
    }
    return listing;
}

}  // namespace judge::problem
