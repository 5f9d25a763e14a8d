#pragma once

#include <sys/types.h>

#include "sandbox/request.hpp"

namespace judge::sandbox {

// Gives a program its input as a person would: a line each time that it waits for one. It notes how
// much the program had printed by then.
class Typist {
public:
    Typist(const Blob& input, int output);

    // The program's stdin.
    int outlet() const { return pipe_.reader.get(); }

    // Types if the program waits. Returns how soon to call it again, which is within `at_most`.
    Duration attend(pid_t program, Duration at_most);

    const std::vector<Bytes>& pauses() const { return pauses_; }
    // How long the program may have waited for its lines.
    Duration delay() const { return delay_; }

private:
    bool is_waiting(pid_t program);
    bool waits_for_input(const std::string& task) const;
    void type();

    const Blob& input_;
    int output_;
    Pipe pipe_;
    ino_t pipe_inode_ = 0;
    Bytes typed_ = 0;
    bool is_in_line_ = false;
    std::string reader_;  // the thread that read last
    std::vector<Bytes> pauses_;
    Duration interval_{};
    Duration delay_{};
    std::chrono::steady_clock::time_point looked_ = std::chrono::steady_clock::now();
};

}  // namespace judge::sandbox
