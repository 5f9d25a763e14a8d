#include "author/additions.hpp"

#include "author/inventory.hpp"
#include "author/locked_problem.hpp"
#include "author/staged_tests.hpp"
#include "author/test_folder.hpp"
#include "author/vetting.hpp"
#include "base/interrupt.hpp"
#include "base/strings.hpp"
#include "engine/test_layout.hpp"
#include "intake/file_names.hpp"
#include "problem/comparison.hpp"
#include "problem/course/test_files.hpp"

namespace judge::author {
namespace {

void stage_test(StagedTests& staged, const Problem& problem, const TestSlot& slot,
                const engine::TestCase& data, Json settings) {
    const auto group = std::ranges::find(problem.groups, slot.group, &problem::Group::name);
    if (settings.contains("points") &&
        (group == problem.groups.end() || (!group->scores_each && !group->scores_best))) {
        throw UserError(say("record.points_unused", slot.group));
    }
    const auto has_weight = [&](const problem::Test& test) {
        return problem.groups[test.group].name == slot.group && test.weight != 0;
    };
    // Such a group would keep the problem from loading.
    if (settings.value("points", 1.0) == 0 && group->points > 0 &&
        std::ranges::none_of(problem.tests, has_weight)) {
        throw UserError(say("group.no_weight", problem.id, slot.group));
    }
    if (data.checker_args && !settings.contains("compare")) {
        settings["compare"] = {{"mode", problem::mode_of(*data.checker_args)}};
    }
    staged.add(slot, engine::files_of_test(data, std::move(settings)));
}

// A generator that builds and then fails has most likely been given wrong arguments.
Blob generate_from_new_args(Revision& revision, const std::vector<std::string>& args) {
    const Problem& problem = revision.problem();
    if (!problem.generator) {
        throw UserError(say("author.no_generator", problem.id));
    }
    revision.tools().program("generator", problem.generator);
    try {
        return revision.tools().generate(args);
    } catch (const JudgeError& failure) {
        throw UserError(failure.text());
    }
}

bool is_in_secret_folder(const FoundTest& found) {
    const std::string path = "/" + to_lower(found.first_path());
    return contains(path, "/secret/") || contains(path, "/hidden/");
}

Naming naming_of(const Problem& problem, const FoundTest& found,
                 const std::optional<std::string>& group) {
    const std::string& own = found.pair.name;
    for (const fs::path& folder : group ? fs::path() : fs::path(found.first_path()).parent_path()) {
        const std::string name = to_lower(folder.string());
        const auto has_name = [&](const problem::Group& known) {
            return to_lower(known.name) == name;
        };
        if (name == problem::kSampleGroup || std::ranges::any_of(problem.groups, has_name)) {
            return {name, own.substr(to_lower(own).starts_with(name + "-") ? name.size() + 1 : 0)};
        }
    }
    const auto hidden = std::ranges::find_if(problem.groups, &problem::Group::hidden);
    return {!group && is_in_secret_folder(found) && hidden != problem.groups.end() ? hidden->name
                                                                                   : group,
            own};
}

// Takes tests one by one, since each Blob holds a descriptor.
class TestBatch {
public:
    TestBatch(Engine& engine, const Course& course, std::string_view id)
        : locked_(course, id),
          revision_(engine, locked_.problem()),
          known_(tests_by_input(revision_)),
          slots_(revision_.problem()) {}

    const Problem& problem() const { return revision_.problem(); }

    void add(const NewTest& test) {
        const std::string& name = test.input.name;
        const engine::TestCase run = admitted_run(revision_, test);
        if (!test.answer && run.judges_output && !problem().reference) {
            leave(say("author.left.no_answer", name));
        } else if (const auto same = known_.emplace(run.given_hash(), name); !same.second) {
            leave(say("author.left.same", name, same.first->second));
        } else {
            std::vector<Text> notes;
            const engine::TestCase data = settled(run, test, notes);
            expects_something_ |= !expects_nothing(data);
            added_.slots.push_back(slots_.take(test.naming));
            for (const Text& note : notes) {
                added_.notes.push_back(added_.slots.back().name + ": " + note);
            }
            added_.runs.push_back(run_summary(problem().id, data));
            stage_test(staged_, problem(), added_.slots.back(), data, test.settings);
        }
    }

    void leave(const Text& why) { added_.left.push_back(why); }

    AddedTests publish() {
        if (!added_.slots.empty() && !expects_something_) {
            require_a_telling_test(revision_);
        }
        staged_.publish();
        return std::move(added_);
    }

private:
    engine::TestCase settled(const engine::TestCase& run, const NewTest& test,
                             std::vector<Text>& notes) try {
        return with_expectations(revision_, run, test, notes);
    } catch (const JudgeError& failure) {
        throw JudgeError(test.input.name + ": " + failure.text());
    }

    LockedProblem locked_;
    Revision revision_;
    std::map<Digest, std::string> known_;
    FreeSlots slots_;
    StagedTests staged_;
    AddedTests added_;
    bool expects_something_ = false;
};

}  // namespace

AddedTest add_test(Engine& engine, const Course& course, std::string_view id, const NewTest& test) {
    const LockedProblem locked(course, id);
    Revision revision(engine, locked.problem());
    AddedTest added{.slot = free_slot(revision.problem(), test.naming)};

    const engine::TestCase run = admitted_run(revision, test);
    refuse_duplicate(revision, run);
    added.data = with_expectations(revision, run, test, added.notes);
    if (expects_nothing(added.data)) {
        require_a_telling_test(revision);
    }
    added.encounters = try_known_solutions(revision, added.data, added.slot.group);
    StagedTests staged;
    stage_test(staged, revision.problem(), added.slot, added.data, test.settings);
    staged.publish();
    return added;
}

Text summary_of(const AddedTests& added) {
    std::vector<std::string> names(added.slots.size());
    std::ranges::transform(added.slots, names.begin(), &TestSlot::name);
    return names.empty() ? say("author.added_none")
                         : say("author.added_many", names.size(), intake::list_of_names(names));
}

AddedTests add_tests(Engine& engine, const Course& course, std::string_view id,
                     const std::vector<NewTest>& tests) {
    TestBatch batch(engine, course, id);
    for (const NewTest& test : tests) {
        batch.add(test);
    }
    return batch.publish();
}

AddedTests add_tests(Engine& engine, const Course& course, std::string_view id,
                     const problem::Unpacked& files, const std::optional<std::string>& group) {
    TestBatch batch(engine, course, id);
    const FoundTests found = find_tests_in(files);
    if (found.tests.empty()) {
        throw UserError(say("author.no_pairs", intake::list_of_names(found.left)));
    }
    for (const FoundTest& paths : found.tests) {
        NewTest test = read_found_test(batch.problem(), files.root(), paths);
        test.naming = naming_of(batch.problem(), paths, group);
        batch.add(test);
    }
    for (const std::string& file : found.left) {
        batch.leave(say("author.left.unpaired", file));
    }
    AddedTests added = batch.publish();
    if (std::ranges::any_of(found.tests, is_in_secret_folder) &&
        std::ranges::none_of(batch.problem().groups, &problem::Group::hidden)) {
        added.notes.push_back(say("edit.secret_is_visible"));
    }
    return added;
}

AddedTest add_generated_test(Engine& engine, const Course& course, std::string_view id,
                             const std::vector<std::string>& args, const Naming& naming) {
    const LockedProblem locked(course, id);
    Revision revision(engine, locked.problem());
    const TestSlot slot = free_slot(revision.problem(), naming);
    if (problem::uses_patterns(revision.problem())) {
        throw UserError(say("compare.generated_pattern", slot.name));
    }

    const Blob input = generate_from_new_args(revision, args);
    const Digest input_hash = hash_of(input);
    if (const auto complaint = revision.tools().validators().complaint(input, input_hash)) {
        throw UserError(say("author.invalid_generated", *complaint));
    }
    refuse_duplicate(revision, {input});
    const engine::TestCase data = revision.tests().build({.args = args});
    if (hash_of(data.input) != input_hash) {
        throw JudgeError(say("author.generator_varies"));
    }
    if (expects_nothing(data)) {
        require_a_telling_test(revision);
    }
    AddedTest added{{slot.group, slot.name}, data, try_known_solutions(revision, data, slot.group)};

    std::vector<problem::NamedRecipe> recipes =
        problem::read_recipes(revision.problem().tests_folder);
    recipes.push_back({slot.name, {args, input_hash, hash_of(data.answer)}});
    throw_if_interrupted();
    problem::write_recipes(revision.problem().tests_folder, recipes);
    return added;
}

}  // namespace judge::author
