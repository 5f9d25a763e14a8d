#pragma once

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
    bool accepts(const engine::TestCase& data);

private:
    const std::optional<compile::Program>& checked_reference();
    const std::vector<std::unique_ptr<engine::TestRunner>>& accepted();

    Revision& revision_;
    Memo<int, std::optional<compile::Program>> checked_;
    Memo<int, std::vector<std::unique_ptr<engine::TestRunner>>> accepted_;
};

}  // namespace judge::explain
