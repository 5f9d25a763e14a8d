#pragma once

#include "engine/lab/unit.hpp"

namespace judge::engine {

// One solution facing a lab's tests. Its verdicts come from the build with the whole driver. That
// build can read the hidden tests, so the words on a visible test come from one that cannot.
class LabSession : public Session {
public:
    LabSession(UnitHarness& harness, const compile::Program& program)
        : harness_(harness), program_(program) {}

    TestRun run(size_t test, const std::stop_token& stop) override;

private:
    using Endings = std::map<std::string, UnitEnding>;  // by key

    UnitEnding ending_of(const problem::UnitTest& test, const std::stop_token& stop);
    std::optional<UnitEnding> visible_ending_of(const problem::UnitTest& test,
                                                const std::stop_token& stop);
    Endings run_those(const compile::Program& program,
                      const std::function<bool(const problem::UnitTest&)>& is_wanted,
                      const std::stop_token& stop) const;

    UnitHarness& harness_;
    const compile::Program& program_;
    Memo<int, std::optional<compile::Program>> visible_program_;
    Memo<std::string, Endings> endings_;
};

}  // namespace judge::engine
