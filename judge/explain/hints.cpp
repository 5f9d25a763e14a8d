#include "explain/hints.hpp"

#include <algorithm>

#include "explain/misconception.hpp"

namespace judge {

std::vector<Observation> observe(const Subject& subject, const Source& /*source*/,
                                 const Result& result, const Evidence* failure,
                                 const Effort& effort) {
    std::vector<Observation> observations;
    if (failure != nullptr && result.verdict == Verdict::kWA) {
        if (auto misconception = name_misconception(subject, *failure, effort)) {
            observations.push_back(std::move(*misconception));
        }
    }
    return observations;
}

std::vector<Hint> hints_from(std::span<const Observation> observations,
                             std::span<const Suspect> suspects) {
    std::vector<Hint> hints;
    for (const Observation& observation : observations) {
        const auto agrees = [&](const Suspect& suspect) {
            return std::ranges::count(observation.kinds, suspect.kind) != 0;
        };
        Hint& hint = hints.emplace_back(observation.seen);
        if (!observation.supposed.empty() &&
            (suspects.empty() || std::ranges::any_of(suspects, agrees))) {
            hint.message = hint.message + " " + observation.supposed;
        }
    }
    return hints;
}

}  // namespace judge
