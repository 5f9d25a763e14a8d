#pragma once

#include "engine/revision.hpp"

namespace judge::author {

// How one of a problem's known solutions fares on a new test.
struct Encounter {
    problem::KnownSolution solution;
    Verdict verdict = Verdict::kSkip;  // SKIP without its toolchain; JE if it could not be judged
    Text message;
    bool caught = false;
    bool surprising = false;  // caught, though it is declared to pass the test's group
};

// In the order of Problem::solutions, without those that are declared not to compile.
std::vector<Encounter> try_known_solutions(Revision& revision, const engine::TestCase& data,
                                           const std::string& group);

}  // namespace judge::author
