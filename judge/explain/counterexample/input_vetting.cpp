#include "explain/counterexample/input_vetting.hpp"

#include "explain/localize/checked_run.hpp"

namespace judge::explain {
namespace {

// Each costs a build, which the first student waits for.
constexpr size_t kMostAccepted = 4;

}  // namespace

const std::optional<compile::Program>& InputVetter::checked_reference() {
    return checked_.get(0, [&]() -> std::optional<compile::Program> {
        const std::optional<problem::ProgramFiles>& files = revision_.problem().reference;
        const Source* source = files ? &revision_.tools().source("reference", *files) : nullptr;
        return source != nullptr && source->language->checked
                   ? build_checked(revision_.engine(), *source).program
                   : std::nullopt;
    });
}

const std::vector<std::unique_ptr<engine::TestRunner>>& InputVetter::accepted() {
    return accepted_.get(0, [&] {
        const Problem& problem = revision_.problem();
        std::vector<std::unique_ptr<engine::TestRunner>> runners;
        for (problem::KnownSolution solution : problem.solutions) {
            if (solution.expected.verdict != Verdict::kAC || runners.size() == kMostAccepted ||
                (problem.reference && solution.path == problem.reference->root)) {
                continue;
            }
            solution.is_optional = true;  // `judge all` reports one that does not build
            if (std::optional<compile::Program> program = revision_.build_if_possible(solution)) {
                runners.push_back(revision_.admit(std::move(*program)));
            }
        }
        return runners;
    });
}

void InputVetter::prepare() {
    checked_reference();
    accepted();
}

bool InputVetter::accepts(const engine::TestCase& data) {
    if (const std::optional<compile::Program>& reference = checked_reference()) {
        const std::optional<sandbox::Facts> facts =
            run_with_room(revision_, reference->language(), reference->request({}), data, {});
        // Another answer from another build shows that it rests on undefined behaviour.
        if (facts && !revision_.tools().harness().accepts(data, reference->language(), *facts)) {
            return false;
        }
    }
    return std::ranges::all_of(accepted(), [&](const std::unique_ptr<engine::TestRunner>& runner) {
        return runner->attempt(data).result.verdict == Verdict::kAC;
    });
}

}  // namespace judge::explain
