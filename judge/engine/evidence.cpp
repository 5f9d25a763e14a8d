#include "engine/evidence.hpp"

#include <algorithm>

namespace judge::engine {

Evidence Evidence::of(Blob input, Blob answer, Blob output, std::string error_output,
                      check::Place in_output, check::Place in_answer) {
    return {{{Pane::Role::kInput, std::move(input)},
             {Pane::Role::kExpectedOutput, std::move(answer), in_answer},
             {Pane::Role::kOutput, std::move(output), in_output}},
            std::move(error_output)};
}

const Pane* Evidence::find(Pane::Role role) const {
    const auto found = std::ranges::find(panes, role, &Pane::role);
    return found == panes.end() ? nullptr : &*found;
}

const Pane& Evidence::pane(Pane::Role role) const {
    static const Pane none;
    const Pane* found = find(role);
    return found == nullptr ? none : *found;
}

const Blob& Evidence::input() const {
    return pane(has(Pane::Role::kInput) ? Pane::Role::kInput : Pane::Role::kInteractorInput).text;
}

const Blob& Evidence::printed() const {
    return has(Pane::Role::kPromptedOutput) ? pane(Pane::Role::kPromptedOutput).text : output();
}

void Evidence::withhold_expected() {
    std::erase_if(panes, [](const Pane& pane) { return pane.is_expected(); });
    for (Pane& pane : panes) {
        pane.mark = {};
    }
}

}  // namespace judge::engine
