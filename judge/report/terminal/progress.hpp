#pragma once

#include <set>
#include <string>

#include "engine/judge.hpp"
#include "report/terminal/terminal.hpp"

namespace judge::report {

// One line that moves on a terminal, and is gone at the end; a line per step in a pipe.
class Progress {
public:
    explicit Progress(Terminal& terminal) : terminal_(terminal) {}
    Progress(const Progress&) = delete;
    ~Progress() { terminal_.clear_status(); }

    // Work whose length is unknown.
    void begin(const Text& activity);
    // The same, for news that comes often. A pipe gets one line for each kind of activity.
    void update(const Text& activity);
    void advance(size_t done, size_t total, const Text& step);
    // Shows the events of one grading. It must not outlive this object.
    engine::Listener listener(const std::string& source_name);

private:
    Terminal& terminal_;
    std::set<std::string> kinds_shown_;
};

// Shows progress in place of the listener in `options`.
Result grade_with_progress(Terminal& terminal, Revision& revision, const Source& source,
                           engine::JudgeOptions options);

}  // namespace judge::report
