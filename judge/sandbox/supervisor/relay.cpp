#include "sandbox/supervisor/relay.hpp"

#include "sandbox/protocol.hpp"

namespace judge::sandbox {
namespace {

constexpr size_t kRelayChunk = 64 * kKiB;

struct BusyTime {
    std::chrono::steady_clock::time_point start;
    Duration busy{};
};

}  // namespace

Relay::Relay(const Line& line, int output) : line_(line), output_(output) {
    for (const int end : {pipe_.reader.get(), line.to->get()}) {
        checked(::fcntl(end, F_SETFL, O_NONBLOCK), "make a pipe");
    }
}

pollfd Relay::writable() const {
    return {is_heard_ && given_ < taken_ ? line_.to->get() : -1, POLLOUT, 0};
}

void Relay::pump() {
    take();
    give();
}

void Relay::drain() {
    while (take()) {
    }
}

bool Relay::take() {
    char buffer[kRelayChunk];
    const ssize_t size = ::read(pipe_.reader.get(), buffer, sizeof buffer);
    if (size > 0) {
        write_all(output_, {buffer, static_cast<size_t>(size)});
        taken_ += size;
    }
    return size > 0;
}

void Relay::give() {
    if (writable().fd < 0) {
        return;
    }
    // Copied, since spliced pages would keep the output file from being sealed.
    char buffer[kRelayChunk];
    const ssize_t size =
        checked(::pread(output_, buffer, sizeof buffer, given_), "read the output");
    const ssize_t written = ::write(line_.to->get(), buffer, static_cast<size_t>(size));
    given_ += std::max<ssize_t>(written, 0);
    is_heard_ = written >= 0 || errno != EPIPE;
}

void Relay::see_out() {
    for (;;) {
        give();
        if (writable().fd < 0) {
            line_.to->reset();
        }
        pollfd sources[] = {
            {kSupervisorSocket, POLLIN, 0}, {line_.from->get(), POLLIN, 0}, writable()};
        checked(TEMP_FAILURE_RETRY(::poll(sources, std::size(sources), -1)), "poll");
        char buffer[kRelayChunk];
        if (sources[0].revents != 0 ||
            (sources[1].revents != 0 && ::read(sources[1].fd, buffer, sizeof buffer) <= 0)) {
            return;
        }
    }
}

void publish_busy_time(const Line& line, std::chrono::steady_clock::time_point start,
                       Duration busy) {
    const BusyTime time{start, busy};
    checked(::pwrite(line.clock->get(), &time, sizeof time, 0), "publish the interactor's time");
}

Duration excused_time(const Line& line, std::chrono::steady_clock::time_point start) {
    BusyTime time{std::chrono::steady_clock::now()};  // stands until the interactor has started
    checked(::pread(line.clock->get(), &time, sizeof time, 0), "read the interactor's time");
    const auto late = std::chrono::duration_cast<Duration>(time.start - start);
    return std::max(late, Duration()) + time.busy;
}

}  // namespace judge::sandbox
