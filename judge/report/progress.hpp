#pragma once

#include "grade/grade.hpp"
#include "report/terminal.hpp"

namespace judge {

// One line that moves on a terminal, and is gone at the end; a line per step in a pipe.
class Progress {
public:
    explicit Progress(Terminal& terminal) : terminal_(terminal) {}
    Progress(const Progress&) = delete;
    ~Progress() { terminal_.clear_status(); }

    // Work whose length is unknown.
    void begin(const Text& activity);
    void advance(size_t done, size_t total, const Text& step);
    // Shows the events of one grading. It must not outlive this object.
    Listener listener(const std::string& source_name);

private:
    Terminal& terminal_;
};

}  // namespace judge
