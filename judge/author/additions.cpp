#include "author/additions.hpp"

#include "author/locked_problem.hpp"
#include "author/vetting.hpp"
#include "base/interrupt.hpp"
#include "base/strings.hpp"
#include "intake/file_names.hpp"
#include "problem/comparison.hpp"
#include "problem/course/test_files.hpp"
#include "problem/course/test_pairs.hpp"

namespace judge::author {
namespace {

// Tests are found by their inputs, so the answer goes first: nobody ever sees half a test. Between
// the two renames nothing waits, so no interruption can come between them.
void store_pair(const TestSlot& slot, const engine::TestCase& data) {
    StagedFile answer(slot.answer);
    StagedFile input(slot.input);
    answer.append(data.answer);
    input.append(data.input);
    throw_if_interrupted();
    if (!answer.publish_if_new()) {
        throw UserError(say("author.name_in_use", slot.name));
    }
    try {
        if (!input.publish_if_new()) {
            throw UserError(say("author.name_in_use", slot.name));
        }
    } catch (...) {
        fs::remove(slot.answer);
        throw;
    }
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

Blob admitted_input(Revision& revision, const NamedBlob& given) {
    const auto [input, complaint] = revision.tools().admit_input(given.content, given.name);
    if (complaint) {
        throw UserError(say("author.invalid_input", given.name, *complaint));
    }
    return input;
}

Naming naming_of(const Problem& problem, const problem::TestPair& pair,
                 const std::optional<std::string>& group) {
    for (const fs::path& folder : group ? fs::path() : fs::path(pair.input).parent_path()) {
        const std::string name = to_lower(folder.string());
        const auto has_name = [&](const problem::Group& known) {
            return to_lower(known.name) == name;
        };
        if (name == problem::kSampleGroup || std::ranges::any_of(problem.groups, has_name)) {
            return {name, pair.name.substr(
                              to_lower(pair.name).starts_with(name + "-") ? name.size() + 1 : 0)};
        }
    }
    return {group, pair.name};
}

}  // namespace

AddedTest add_test(Engine& engine, const Course& course, std::string_view id, const NewTest& test) {
    const LockedProblem locked(course, id);
    Revision revision(engine, locked.problem());
    AddedTest added{.slot = free_slot(revision.problem(), test.naming)};

    const Blob input = admitted_input(revision, test.input);
    refuse_duplicate(revision, input);
    added.data = {input, settle_answer(revision, input, test.answer)};
    added.encounters = try_known_solutions(revision, added.data, added.slot.group);
    store_pair(added.slot, added.data);
    return added;
}

Text summary_of(const AddedTests& added) {
    std::vector<std::string> names(added.slots.size());
    std::ranges::transform(added.slots, names.begin(), &TestSlot::name);
    return names.empty() ? say("author.added_none")
                         : say("author.added_many", names.size(), intake::list_of_names(names));
}

AddedTests add_tests(Engine& engine, const Course& course, std::string_view id,
                     const problem::Unpacked& files, const std::optional<std::string>& group) {
    const LockedProblem locked(course, id);
    Revision revision(engine, locked.problem());
    const Problem& problem = revision.problem();
    const problem::PairedFiles paired = problem::pair_test_files(files.files());
    const auto read = [&](const std::string& name) {
        return NamedBlob{name, open_file(files.root() / name, problem::kMaxTestFileSize)};
    };
    std::map<Digest, std::string> known = tests_by_input(revision);
    // They wait in files, since each Blob holds a descriptor.
    const std::shared_ptr<const fs::path> vetted = problem::make_scratch_folder();
    const auto waiting = [&](size_t number, const char* extension) {
        return *vetted / (std::to_string(number) + extension);
    };
    FreeSlots slots(problem);
    AddedTests added;
    for (const problem::TestPair& pair : paired.pairs) {
        const Blob input = admitted_input(revision, read(pair.input));
        if (pair.answer.empty() && !problem.reference) {
            added.left.push_back(say("author.left.no_answer", pair.input));
        } else if (const auto same = known.emplace(hash_of(input), pair.input); !same.second) {
            added.left.push_back(say("author.left.same", pair.input, same.first->second));
        } else {
            const Blob answer = settle_answer(
                revision, input,
                pair.answer.empty() ? std::nullopt : std::optional(read(pair.answer)));
            store_pair({.input = waiting(added.slots.size(), ".in"),
                        .answer = waiting(added.slots.size(), ".ans")},
                       {input, answer});
            added.slots.push_back(slots.take(naming_of(problem, pair, group)));
        }
    }
    for (const std::string& file : paired.left) {
        added.left.push_back(say("author.left.unpaired", file));
    }
    if (paired.pairs.empty()) {
        throw UserError(say("author.no_pairs", intake::list_of_names(paired.left)));
    }
    size_t stored = 0;
    try {
        for (; stored < added.slots.size(); ++stored) {
            store_pair(added.slots[stored],
                       {open_file(waiting(stored, ".in"), problem::kMaxTestFileSize),
                        open_file(waiting(stored, ".ans"), problem::kMaxTestFileSize)});
        }
    } catch (...) {
        for (const TestSlot& slot : std::span(added.slots).first(stored)) {
            fs::remove(slot.input);
            fs::remove(slot.answer);
        }
        throw;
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
    refuse_duplicate(revision, input);
    const engine::TestCase data = revision.tests().build({.args = args});
    if (hash_of(data.input) != input_hash) {
        throw JudgeError(say("author.generator_varies"));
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
