#include "report/terminal/terminal.hpp"

#include <poll.h>
#include <sys/ioctl.h>

#include <algorithm>

#include "base/environment.hpp"
#include "base/interrupt.hpp"
#include "base/json.hpp"
#include "base/strings.hpp"
#include "base/unicode.hpp"

namespace judge::report {
namespace {

constexpr std::string_view kEraseLine = "\r\x1b[K";

bool takes_escape_codes(int fd) {
    return ::isatty(fd) == 1 && environment_variable("TERM") != "dumb";
}

bool is_plain_file(int fd) {
    struct stat status {};
    return ::fstat(fd, &status) == 0 && S_ISREG(status.st_mode);
}

Display display_of(int fd, Locale locale) {
    Display display{.locale = locale,
                    .colour = takes_escape_codes(fd) && environment_variable("NO_COLOR").empty()};
    if (winsize size{}; ::ioctl(fd, TIOCGWINSZ, &size) == 0) {
        display.width = size.ws_col != 0 ? size.ws_col : 80;
        display.wraps = true;
    }
    return display;
}

// How much of the text ends with a whole character, whatever follows.
size_t whole_characters(std::string_view text) {
    for (size_t back = 1; back <= std::min<size_t>(3, text.size()); ++back) {
        if (static_cast<unsigned char>(text[text.size() - back]) >= 0xC0) {
            return text.size() - back;
        }
    }
    return text.size();
}

}  // namespace

Terminal::Terminal(int fd, Locale locale)
    : fd_(fd), interactive_(::isatty(fd) == 1), display_(display_of(fd, locale)) {
    if (in_github_actions()) {
        guard_.emplace();
    }
}

void Terminal::print(const Text& text, Style style) {
    write(text.empty() ? "\n" : display_.paragraph(text, 0, style));
}

void Terminal::print_json(const Json& json, bool on_one_line) {
    // ASCII alone, since the library leaves C1 control characters as they are. No line of JSON
    // starts with `::`, and `##[` can only be in a string, where it has another spelling.
    const std::string text =
        json.dump(on_one_line ? -1 : 2, ' ', true, Json::error_handler_t::replace);
    clear_status();
    send(replace_all(text, "##[", "##\\u005b") + "\n");
}

void Terminal::write(std::string_view rendered) {
    clear_status();
    send(guard_ ? guard_->defuse(rendered) : rendered);
}

void Terminal::relay(const Blob& output) {
    if (!interactive_ && (!guard_ || is_plain_file(fd_))) {
        output.for_each_chunk([&](std::string_view chunk) { send(chunk); });
        return;
    }
    std::string pending;
    bool line_is_open = false;
    output.for_each_chunk([&](std::string_view chunk) {
        pending += chunk;
        const size_t whole = whole_characters(pending);
        write(printable(pending.substr(0, whole)));
        pending.erase(0, whole);
        line_is_open = chunk.back() != '\n';
    });
    write(printable(pending) + (line_is_open ? "\n" : ""));
}

void Terminal::write_workflow_commands(std::string_view commands) {
    clear_status();
    send(commands);
}

void Terminal::show_status(std::string_view rendered) {
    if (takes_escape_codes(fd_)) {
        const std::string line = guard_ ? WorkflowGuard().defuse(rendered) : std::string(rendered);
        send(std::string(kEraseLine) + line);
        status_shown_ = true;
    }
}

void Terminal::clear_status() {
    if (std::exchange(status_shown_, false)) {
        send(kEraseLine);
    }
}

void Terminal::send(std::string_view bytes) const {
    while (!bytes.empty()) {
        const ssize_t written = ::write(fd_, bytes.data(), bytes.size());
        if (written >= 0) {
            bytes.remove_prefix(static_cast<size_t>(written));
        } else if (errno == EAGAIN) {  // another program made the stream non-blocking
            pollfd stream{fd_, POLLOUT, 0};
            ::poll(&stream, 1, -1);
        } else if (fd_ == STDERR_FILENO) {
            return;
        } else if (errno != EINTR) {
            throw OutputLost{errno};
        }
        if (fd_ != STDERR_FILENO) {
            throw_if_interrupted();
        }
    }
}

}  // namespace judge::report
