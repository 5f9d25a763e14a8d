#pragma once

#include <nlohmann/json_fwd.hpp>

#include <optional>
#include <string_view>

#include "base/blob.hpp"
#include "report/ci/workflow_guard.hpp"
#include "report/display.hpp"

namespace judge::report {

// Standard output could not be written. It is no std::exception, since no handler can report it
// there or make a verdict of it.
struct OutputLost {
    int error;  // errno
};

// Standard output or standard error, be it a terminal, a pipe or a file. All that the judge prints
// passes through here. A write that fails throws OutputLost, except on standard error, where
// nothing vital goes. For one thread at a time.
class Terminal {
public:
    Terminal(int fd, Locale locale);

    const Display& display() const { return display_; }
    bool is_interactive() const { return interactive_; }

    // A message, escaped, and a line feed.
    void print(const Text& text, Style style = Style::kPlain);
    void print_json(const nlohmann::json& json, bool on_one_line = false);
    // What a view made, which is escaped already.
    void write(std::string_view rendered);
    // A program's output: as it is in a pipe or a file, escaped on a screen and in a CI log.
    void relay(const Blob& output);
    // The judge's own commands to GitHub Actions, which write() would defuse.
    void write_workflow_commands(std::string_view commands);

    // A line that the next status or write replaces. Only a real terminal shows it.
    void show_status(std::string_view rendered);
    void clear_status();

private:
    void send(std::string_view bytes) const;

    int fd_;
    bool interactive_;
    Display display_;
    std::optional<WorkflowGuard> guard_;
    bool status_shown_ = false;
};

}  // namespace judge::report
