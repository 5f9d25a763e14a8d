#include "author/test_names.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "base/error.hpp"
#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "problem/course/test_files.hpp"

namespace judge::author {
namespace {

Text suggestion_for(const std::string& typed, const std::vector<std::string>& names) {
    const auto nearest = closest_name(typed, names);
    return nearest ? say("author.did_you_mean", *nearest) : Text();
}

std::string comma_list(const std::vector<std::string>& names) {
    return fmt::format("{}", fmt::join(names, ", "));
}

std::string bare_name(const std::string& name) {
    return name.substr(name.rfind('/') + 1);
}

bool is_part_of_test(const fs::path& file) {
    const std::string ending = to_lower(file.extension().string());
    return ending == ".out" || std::ranges::count(kTestEndings, ending) != 0;
}

std::string choose_group(const Problem& problem, const std::optional<std::string>& wanted) {
    std::vector<std::string> names;
    names.reserve(problem.groups.size());
    for (const problem::Group& group : problem.groups) {
        if (wanted ? to_lower(group.name) == to_lower(*wanted)
                   : group.name != problem::kSampleGroup) {
            return group.name;
        }
        names.push_back(group.name);
    }
    if (!wanted) {
        return std::string(problem::kLooseGroup);
    }
    // A folder is no group until it has a test.
    for (const fs::directory_entry& entry : list_folder(problem.tests_folder)) {
        const std::string name = entry.path().filename();
        if (entry.is_directory() && to_lower(name) == to_lower(*wanted) && !is_part_of_test(name)) {
            return to_lower(name) == problem::kSampleGroup ? to_lower(name) : name;
        }
    }
    if (*wanted != problem::kSampleGroup) {
        throw UserError(say("author.unknown_group", problem.id, *wanted, comma_list(names)) +
                        suggestion_for(*wanted, names));
    }
    return *wanted;
}

// What the names of a group's tests start with: "small/", spelt as its folder is.
std::string prefix_of_group(const Problem& problem, const std::string& group) {
    for (const fs::directory_entry& entry : list_folder(problem.tests_folder)) {
        const std::string name = entry.path().filename().string();
        if (entry.is_directory() && to_lower(name) == to_lower(group)) {
            return name + "/";
        }
    }
    return group == problem::kLooseGroup ? "" : group + "/";
}

bool is_name_byte(char c) {
    const bool is_letter = to_lower(c) >= 'a' && to_lower(c) <= 'z';
    const bool is_beyond_ascii = static_cast<unsigned char>(c) >= 0x80;
    return is_letter || is_beyond_ascii || is_digit(c) || c == '-' || c == '_' || c == '.';
}

bool is_plain_name(const std::string& name) {
    return !name.empty() && name.size() <= kMaxTestNameSize && name.front() != '.' &&
           name.front() != '-' && std::ranges::all_of(name, is_name_byte) &&
           printable_line(name) == name;
}

// In lower case. A file counts even if it is not part of a test, as an answer left alone is not.
std::set<std::string> names_in_use(const Problem& problem, const std::string& prefix) {
    std::set<std::string> names;
    if (prefix.empty()) {
        names.insert(fs::path(problem::kRecipesFile).stem());
    }
    for (const problem::Test& test : problem.tests) {
        if (const std::string name = to_lower(test.name); name.starts_with(to_lower(prefix))) {
            names.insert(name.substr(prefix.size()));
        }
    }
    for (const fs::directory_entry& entry : list_folder(problem.tests_folder / prefix)) {
        if (is_part_of_test(entry.path())) {
            names.insert(to_lower(entry.path().stem().string()));
        }
    }
    return names;
}

std::string next_free_name(const std::set<std::string>& in_use) {
    for (size_t number = 1;; ++number) {
        if (std::string name = fmt::format("added-{}", number); !in_use.contains(name)) {
            return name;
        }
    }
}

TestSlot slot_named(const Problem& problem, const std::string& group, const std::string& prefix,
                    const std::string& name) {
    return {group, prefix + name, problem.tests_folder / prefix / name};
}

}  // namespace

TestSlot free_slot(const Problem& problem, const Naming& naming) {
    const std::string group = choose_group(problem, naming.group);
    const std::string prefix = prefix_of_group(problem, group);
    const std::set<std::string> in_use = names_in_use(problem, prefix);
    const std::string name = naming.name.value_or(next_free_name(in_use));
    if (!is_plain_name(name)) {
        throw UserError(say("author.name_not_plain", name, kMaxTestNameSize));
    }
    TestSlot slot = slot_named(problem, group, prefix, name);
    if (in_use.contains(to_lower(name))) {
        throw UserError(say("author.name_in_use", slot.name));
    }
    return slot;
}

TestSlot FreeSlots::take(const Naming& naming) {
    const std::string group = choose_group(problem_, naming.group);
    if (!groups_.contains(group)) {
        const std::string prefix = prefix_of_group(problem_, group);
        groups_[group] = {prefix, names_in_use(problem_, prefix)};
    }
    auto& [prefix, in_use] = groups_[group];
    const std::string wanted = naming.name ? *naming.name : next_free_name(in_use);
    std::string name = wanted;
    for (size_t number = 2; !in_use.insert(to_lower(name)).second; ++number) {
        name = fmt::format("{}-{}", wanted, number);
    }
    return slot_named(problem_, group, prefix, name);
}

const problem::Test& test_named(const Problem& problem, const std::string& name) {
    const problem::Test* match = nullptr;
    std::vector<std::string> matches;
    std::vector<std::string> known;
    for (const problem::Test& test : problem.tests) {
        if (test.name == name) {
            return test;
        }
        known.push_back(contains(name, "/") ? test.name : bare_name(test.name));
        if (known.back() == name) {
            match = &test;
            matches.push_back(test.name);
        }
    }
    if (match == nullptr) {
        throw UserError(say("author.unknown_test", problem.id, name) + suggestion_for(name, known));
    }
    if (matches.size() > 1) {
        throw UserError(say("author.ambiguous_test", name, comma_list(matches)));
    }
    return *match;
}

std::string visible_unit_test_named(Problem problem, const std::string& name, bool only_samples) {
    std::erase_if(problem.tests, [&](const problem::Test& test) {
        const problem::Group& group = problem.groups[test.group];
        return group.hidden || (only_samples && to_lower(group.name) != problem::kSampleGroup);
    });
    if (const auto test = std::ranges::find(problem.tests, name, &problem::Test::unit_key);
        test != problem.tests.end()) {
        return test->name;
    }
    return test_named(problem, name).name;
}

}  // namespace judge::author
