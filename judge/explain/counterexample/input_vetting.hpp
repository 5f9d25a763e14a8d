#pragma once

#include <set>

#include "engine/revision.hpp"

namespace judge::explain {

// A format cannot know all that a statement promises. An input that breaks such a promise tends to
// trip the reference, or to part the solutions that are known to be right. Any number of threads
// may use it.
class InputVetter {
public:
    explicit InputVetter(Revision& revision) : revision_(revision) {}

    // Builds them ahead of their first use.
    void prepare();
    // The reference runs cleanly under its checked build, and the accepted solutions agree.
    // Nor does the answer hang on the order of a table's rows, or on input that never came.
    bool accepts(const engine::TestCase& data);
    // False if the reference now gives nothing, or words of its own that it did not give before:
    // it may turn down a bad command that way, and still end with status 0.
    bool takes_same_course(const engine::TestCase& before, const engine::TestCase& after);
    // Whether its answer is a None, a -1 or the like that no test has. The task then likely
    // promises that an answer exists.
    bool finds_nothing_unlike_tests(const engine::TestCase& data);

private:
    bool waits_past_end(const engine::TestCase& data);
    bool tests_wait_past_end();
    bool hangs_on_order(const engine::TestCase& data);
    const std::optional<compile::Program>& checked_reference();
    const std::vector<std::unique_ptr<engine::TestRunner>>& accepted();

    Revision& revision_;
    Memo<int, bool> tests_wait_;
    Memo<std::string, bool> tests_find_nothing_;
    Memo<int, std::set<std::string>> own_words_;
    Memo<int, std::optional<compile::Program>> checked_;
    Memo<int, std::vector<std::unique_ptr<engine::TestRunner>>> accepted_;
};

}  // namespace judge::explain
