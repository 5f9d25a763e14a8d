#pragma once

#include "explain/search.hpp"

namespace judge {

// Times a program that passes a limit, beside the reference, on growing inputs: simplified forms of
// its counterexample, or generated ones. Empty if there are none.
std::optional<Growth> measure_growth(const Subject& subject, Verdict verdict,
                                     const SearchResult& found, const Effort& effort);

// A pure reading of the points. `tiny` is the size up to which no sound method can be slow.
Growth::Class classify_growth(const std::vector<GrowthPoint>& points, Growth::Measure measure,
                              Bytes tiny);

// "exponential", "quadratic", "linear", "stuck" or "unclear"
std::string_view code_of(Growth::Class kind);

}  // namespace judge
