#include "explain/clues/findings.hpp"

#include <algorithm>

namespace judge::explain::clues {

void Findings::add(const Rule& rule, size_t step, std::function<Text()> words,
                   std::optional<size_t> seen_at) {
    add({&rule, seen_at.value_or(step), study_.history[step].place, std::move(words)});
}

void Findings::add(Finding finding) {
    if (std::ranges::none_of(all_, [&](const Finding& known) {
            return known.rule == finding.rule && known.place == finding.place;
        })) {
        all_.push_back(std::move(finding));
    }
}

std::vector<Finding> findings_in(const Study& study) {
    Findings found(study);
    for (const auto find : {find_in_values, find_in_endings, find_in_sharing, find_in_calls,
                            find_in_variables, find_in_loops, find_in_backtracking, find_in_tables,
                            find_in_worklists, find_repetition}) {
        find(study, found);
    }
    std::vector<Finding> all = found.all();
    // A value that was never set is just what makes two runs differ.
    std::erase_if(all, [&](const Finding& finding) {
        return study.trace.differs && finding.rule->id != "unset-read";
    });
    std::ranges::stable_sort(all, {},
                             [](const Finding& finding) { return finding.rule->strength; });
    return all;
}

}  // namespace judge::explain::clues
