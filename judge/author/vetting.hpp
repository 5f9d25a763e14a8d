#pragma once

// What a test must pass before it joins a problem. A refusal is a UserError.

#include "author/new_test.hpp"
#include "engine/revision.hpp"

namespace judge::author {

// The names of its tests, by TestCase::given_hash().
std::map<Digest, std::string> tests_by_input(Revision& revision);
void refuse_duplicate(Revision& revision, const engine::TestCase& test);

// What a program is given, with an input that the validator takes.
engine::TestCase admitted_run(Revision& revision, const NewTest& test);

// Adds what the reference solution prints, returns and writes. What the author stated stays if it
// is as right, and is trusted where there is no reference. What the author may not expect goes into
// `notes`.
engine::TestCase with_expectations(Revision& revision, engine::TestCase run, const NewTest& test,
                                   std::vector<Text>& notes);

// Whether a program that does nothing gives what it expects.
bool expects_nothing(const engine::TestCase& test);
// For new tests that all expect nothing: throws unless one of the problem's expects something.
void require_a_telling_test(Revision& revision);

}  // namespace judge::author
