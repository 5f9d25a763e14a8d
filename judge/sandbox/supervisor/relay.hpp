#pragma once

#include <poll.h>

#include "sandbox/request.hpp"

namespace judge::sandbox {

// Carries a solution's output to the interactor by way of the output file. So the output limit
// holds, and the solution never blocks on a write or dies of a broken pipe.
class Relay {
public:
    Relay(const Line& line, int output);

    // The program's stdout.
    int inlet() const { return pipe_.writer.get(); }

    // What to wait for before calling pump().
    pollfd readable() const { return {pipe_.reader.get(), POLLIN, 0}; }
    pollfd writable() const;
    void pump();

    // After the program has ended: takes its last words.
    void drain();
    // Hands over the rest and then the end of input, and discards replies until the interactor has
    // ended or the judge calls the run off.
    void see_out();

private:
    bool take();
    void give();

    const Line& line_;
    int output_;
    Pipe pipe_;
    off_t taken_ = 0;
    off_t given_ = 0;
    bool is_heard_ = true;
};

// The interactor's supervisor publishes how long its program has been at work, rather than waiting
// for the solution. The solution's supervisor does not count that time.
void publish_busy_time(const Line& line, std::chrono::steady_clock::time_point start,
                       Duration busy);
Duration excused_time(const Line& line, std::chrono::steady_clock::time_point start);

}  // namespace judge::sandbox
