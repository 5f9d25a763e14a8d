// Drives the generator and the shrinker as the judge does, without processes.
#pragma once

#include <functional>

#include "problems/common/generator.hpp"
#include "problems/common/shrinker.hpp"

namespace maze {

inline Task drawn_task(const InputRules& rules, int seed, int size) {
    return parse_task(generate({std::to_string(seed), std::to_string(size)}, rules), rules);
}

inline Task shrunk(Task task, const InputRules& rules,
                   const std::function<bool(const Task&)>& fails) {
    for (std::size_t number = 0;; ++number) {
        const std::optional<Task> simpler = Shrinker(task, rules, number).candidate();
        if (!simpler) {
            return task;
        }
        if (!has_too_many_paths(*simpler, rules) && fails(*simpler)) {
            return shrunk(*simpler, rules, fails);
        }
    }
}

}  // namespace maze
