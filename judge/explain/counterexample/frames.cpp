#include "explain/counterexample/frames.hpp"

#include <set>

#include "engine/harness/panes.hpp"
#include "engine/harness/written_files.hpp"
#include "explain/counterexample/given.hpp"

namespace judge::explain {
namespace {

constexpr size_t kMostFrames = 8;
// Each candidate reads the whole of it.
constexpr Bytes kLargestFileVaried = kMiB;

// A new input may be like that of any test, so it gets the widest limits.
void widen_limits(engine::TestCase& frame, const Problem& problem) {
    for (const problem::Test& test : problem.tests) {
        if (test.time_limit > frame.time_limit.value_or(problem.limits.time)) {
            frame.time_limit = test.time_limit;
        }
        if (test.memory_limit > frame.memory_limit.value_or(problem.limits.memory)) {
            frame.memory_limit = test.memory_limit;
        }
    }
}

}  // namespace

std::vector<engine::TestCase> frames_for_inputs(Revision& revision) {
    const Problem& problem = revision.problem();
    std::vector<engine::TestCase> frames;
    std::set<problem::Args> comparisons;
    std::set<problem::Args> commands;
    bool has_bare = !problem.has_commands();
    for (size_t index = 0; index < problem.tests.size(); ++index) {
        const problem::Test& test = problem.tests[index];
        if ((test.input.empty() && !test.recipe) || test.status.value_or(0) != 0) {
            continue;
        }
        comparisons.insert(test.checker_args.value_or(problem.checker_args));
        if (!test.is_command()) {
            has_bare = has_bare || test.recipe || !revision.tests().load(index).input.empty();
        } else if (!problem.groups[test.group].hidden && frames.size() < kMostFrames) {
            engine::TestCase frame = load_with_named_files(revision, index);
            if (!frame.input.empty() && can_vary_command(frame) &&
                commands.insert(test.args).second) {
                frames.push_back(std::move(frame));
            }
        }
    }
    if (has_bare) {
        engine::TestCase& bare = *frames.emplace(frames.begin());
        if (!comparisons.empty() && *comparisons.begin() != problem.checker_args) {
            bare.checker_args = *comparisons.begin();
        }
    }
    for (engine::TestCase& frame : frames) {
        widen_limits(frame, problem);
    }
    if (comparisons.size() > 1 || (!frames.empty() && expects_pattern(problem, frames.front()))) {
        frames.clear();
    }
    return frames;
}

std::string test_of_frame(Revision& revision, const engine::TestCase& framed) {
    const Problem& problem = revision.problem();
    for (size_t index = 0; index < problem.tests.size() && framed.is_command(); ++index) {
        const problem::Test& test = problem.tests[index];
        if (test.is_command() && !problem.groups[test.group].hidden && test.args == framed.args) {
            engine::TestCase data = load_with_named_files(revision, index);
            data.input = framed.input;
            if (data.given_hash() == framed.given_hash()) {
                return test.name;
            }
        }
    }
    return "";
}

bool can_vary_command(const engine::TestCase& test) {
    return test.status.value_or(0) == 0 && test.files.size() <= engine::kMostFilePanes &&
           std::ranges::all_of(test.files, [](const NamedBlob& file) {
               return file.content.size() <= kLargestFileVaried && engine::is_text(file.content);
           });
}

}  // namespace judge::explain
