#pragma once

#include "explain/counterexample/inputs.hpp"
#include "explain/counterexample/search.hpp"
#include "explain/effort.hpp"
#include "explain/explanation.hpp"

namespace judge::explain {

enum class Reader {
    kOwner,    // has the course's files anyway
    kStudent,  // on a server or in a graded report: nothing may come from a hidden test
};

// Students hand in their copy of the library, and no line of that is theirs.
Source without_library(Revision& revision, Source source);

// The first failed test with the result's verdict that the reader may see.
std::optional<size_t> test_to_explain(const Result& result, Reader reader);

// How far to go, and who is told on the way.
struct Stages {
    problem::Feedback depth = problem::Feedback::kLine;
    // Gets the provisional explanation, if the search for the line is still to come.
    std::function<void(const Explanation&)> on_example;
};

// Explains the result of judging this source. For AC and JE there is nothing to say. A fault of the
// problem's programs never costs the verdict: it ends up in the note.
Explanation explain(Inputs& inputs, const Source& source, const Result& result, Reader reader,
                    const Effort& effort, const Stages& stages = {});

// The example that explain() finds, with no picture and no causes. The problem must have answers.
SearchResult find_example_only(Inputs& inputs, const Source& source, const Result& result,
                               Reader reader, const Effort& effort);

// What `submit` can add at no cost worth naming: the picture of the first failure, if it is a wrong
// answer and the problem can draw it.
std::optional<Picture> picture_of_failure(Revision& revision, const Result& result);

}  // namespace judge::explain
