#pragma once

#include "explain/counterexample/search.hpp"
#include "explain/localize/switched_build.hpp"

namespace judge::explain {

struct MeasuredGrowth {
    std::optional<Growth> growth;
    std::optional<engine::TestCase>
        slow_input;  // a small one on which the program's slowness shows
};

// Measures a program that passes a limit, beside the reference, on growing inputs: simplified forms
// of its counterexample, or generated ones. None of them runs up to the time limit. `counter` may
// be null.
MeasuredGrowth measure_growth(const Subject& subject, Verdict verdict, const SearchResult& found,
                              const SwitchedBuild* counter, const Effort& effort);

// A pure reading of the points.
Growth::Class classify_growth(const std::vector<GrowthPoint>& points, Growth::Measure measure);

struct CountedPoint {
    Bytes input_size = 0;
    std::int64_t steps = 0;
    bool is_lower_bound = false;  // the count was cut short
};
// Steps are the same on any machine, but a library's work is not among them. So they can show a
// method to be slow, and never to be linear.
Growth::Class classify_steps(const std::vector<CountedPoint>& points);

// "exponential", "quadratic", "linear", "stuck" or "unclear"
std::string_view code_of(Growth::Class kind);

}  // namespace judge::explain
