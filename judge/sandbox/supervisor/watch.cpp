#include "sandbox/supervisor/watch.hpp"

#include <poll.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/wait.h>

#include <csignal>

#include "sandbox/supervisor/notices.hpp"
#include "sandbox/supervisor/usage.hpp"

namespace judge::sandbox {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::chrono::milliseconds kSampleInterval = 10ms;
constexpr int kMaxRefusals = 1000;
// A run that has lasted this many wall-clock limits, nearly all of it queueing, is given up.
constexpr int kStarvationFactor = 20;

// Keeps the start of a stream and its end, where the cause of a crash is.
class BothEnds {
public:
    void add(std::string_view bytes) {
        size_ += bytes.size();
        kept_ += bytes;
        if (kept_.size() > 2 * kEach) {
            kept_.erase(kEach, kept_.size() - 2 * kEach);
        }
    }
    Bytes size() const { return size_; }
    std::string text() const {
        if (size_ == kept_.size()) {
            return kept_;
        }
        return kept_.substr(0, kEach) + "\n[... " + std::to_string(size_ - kept_.size()) +
               " bytes ...]\n" + kept_.substr(kEach);
    }

private:
    static constexpr size_t kEach = 16 * kKiB;
    std::string kept_;
    Bytes size_ = 0;
};

Duration to_duration(const timeval& time) {
    return std::chrono::seconds(time.tv_sec) + Duration(time.tv_usec);
}

class Watcher {
public:
    explicit Watcher(const Watched& run)
        : run_(run), meter_(run.program, run.policy, run.line.is_interactor) {}
    Watcher(const Watcher&) = delete;
    ~Watcher() { end_all_processes(); }

    Facts run() {
        wait_for_the_end();
        end_all_processes();
        while (read_error_output()) {
        }
        if (run_.relay != nullptr) {
            run_.relay->drain();
        }
        facts_.error_output = error_output_.text();
        if (facts_.breach == Breach::kNone) {
            facts_.breach = final_breach();
        }
        return std::move(facts_);
    }

private:
    enum Source { kSignals, kJudge, kErrorOutput, kNotices, kRelayIn, kRelayOut, kSources };

    void wait_for_the_end() {
        pollfd sources[kSources] = {{run_.signals, POLLIN, 0},
                                    {kSupervisorSocket, POLLIN, 0},
                                    {run_.error_pipe, POLLIN, 0},
                                    {run_.program.refusals.get(), POLLIN, 0},
                                    {-1, 0, 0},
                                    {-1, 0, 0}};
        auto next_sample = run_.start + kSampleInterval;
        while (facts_.breach == Breach::kNone && !kills_itself_) {
            poll_and_relay(sources);
            if (sources[kSignals].revents != 0) {
                take_signals(run_.signals);
                if (reap_program(WNOHANG)) {
                    return;
                }
            }
            if (sources[kJudge].revents != 0) {
                return;  // a cancellation, or the judge has gone
            }
            if (sources[kErrorOutput].revents != 0 && !read_error_output()) {
                sources[kErrorOutput].fd = -1;
            }
            if ((sources[kNotices].revents & POLLIN) != 0) {
                answer_notice();
            } else if (sources[kNotices].revents != 0) {
                sources[kNotices].fd = -1;
            }
            if (facts_.breach == Breach::kNone && Clock::now() >= next_sample) {
                facts_.breach = sampled_breach();
                next_sample = Clock::now() + kSampleInterval;
            }
        }
    }

    void poll_and_relay(pollfd (&sources)[kSources]) const {
        if (run_.relay != nullptr) {
            sources[kRelayIn] = run_.relay->readable();
            sources[kRelayOut] = run_.relay->writable();
        }
        const std::chrono::nanoseconds patience =
            run_.typist != nullptr ? run_.typist->attend(run_.program.pid, kSampleInterval)
                                   : kSampleInterval;
        const timespec timeout{0, patience.count()};
        checked(TEMP_FAILURE_RETRY(::ppoll(sources, kSources, &timeout, nullptr)), "poll");
        if (sources[kRelayIn].revents != 0 || sources[kRelayOut].revents != 0) {
            run_.relay->pump();
        }
    }

    bool read_error_output() {
        char buffer[16 * kKiB];
        const ssize_t size = ::read(run_.error_pipe, buffer, sizeof buffer);
        if (size > 0) {
            error_output_.add({buffer, static_cast<size_t>(size)});
        }
        return size > 0;
    }

    void answer_notice() {
        const int listener = run_.program.refusals.get();
        const std::optional<Notice> notice = take_notice(listener, run_.program.pid);
        if (!notice) {
            return;
        }
        const bool is_lab = run_.policy == Policy::kLab;
        if (notice->kills_itself) {
            kills_itself_ = true;
        } else if (notice->allocation != 0) {
            facts_.allocation = notice->allocation;
            facts_.breach = Breach::kAllocation;
        } else if (!is_lab || !deliver_within_run(listener, *notice)) {
            facts_.refusal = notice->refusal;
            facts_.breach = ++refusals_ > kMaxRefusals ? Breach::kRefusals : Breach::kNone;
            // A child that has been reaped is outside the run too, and its parent expects ESRCH.
            refuse(listener, *notice, is_lab && notice->target != 0 ? ESRCH : EPERM);
        }
    }

    Breach sampled_breach() {
        const Limits& limits = run_.limits;
        const Usage usage = meter_.sample();
        facts_.cpu = std::max(facts_.cpu, usage.cpu);
        facts_.memory = std::max(facts_.memory, usage.memory);
        // The margin lets a runaway stack reach its own end first, which names the cause best.
        if (usage.memory > limits.memory + limits.memory / 8) {
            facts_.stack = meter_.resident_stack();
            return Breach::kMemory;
        }
        if (usage.tasks > kMaxTasks) {
            return Breach::kTasks;
        }
        if (usage.cpu > limits.cpu) {
            return Breach::kCpu;
        }
        if (run_.line.is_interactor) {
            publish_busy_time(run_.line, run_.start, usage.busy);
        }
        const auto elapsed = Clock::now() - run_.start - time_of_others();
        if (elapsed - usage.waited > limits.wall) {
            return Breach::kWall;
        }
        return elapsed > limits.wall * kStarvationFactor ? Breach::kStarved : written_breach();
    }

    // What the interactor, the relay or the typist took of a solution's wall-clock time.
    Duration time_of_others() const {
        if (run_.typist != nullptr) {
            return run_.typist->delay();
        }
        return run_.relay == nullptr
                   ? Duration()
                   : excused_time(run_.line, run_.start) + own_busy_time() - own_time_before_;
    }

    Breach written_breach() const {
        const Limits& limits = run_.limits;
        if (size_of_file(run_.output) > limits.output) {
            return Breach::kOutput;
        }
        if (limits.error_output != 0 && error_output_.size() > limits.error_output) {
            return Breach::kErrorOutput;
        }
        const Bytes deleted = reaped_ || run_.scratch.is_mounted()
                                  ? 0
                                  : meter_.deleted_files(run_.scratch.path(), limits.output);
        return run_.scratch.is_over_limit(deleted) ? Breach::kScratch : Breach::kNone;
    }

    // For a program that ended by itself, perhaps between two samples.
    Breach final_breach() const {
        if (facts_.memory > run_.limits.memory) {
            return Breach::kMemory;
        }
        if (facts_.cpu > run_.limits.cpu) {
            return Breach::kCpu;
        }
        if (const Breach written = written_breach(); written != Breach::kNone) {
            return written;
        }
        if (facts_.signal == SIGXFSZ) {
            return Breach::kScratch;
        }
        const bool from_outside = run_.program.refusals && !kills_itself_;
        return facts_.signal == SIGKILL && from_outside ? Breach::kKilled : Breach::kNone;
    }

    bool reap_program(int options) {
        int status = 0;
        rusage usage{};
        if (TEMP_FAILURE_RETRY(::wait4(run_.program.pid, &status, options, &usage)) <= 0) {
            return false;
        }
        reaped_ = true;
        facts_.ended = Clock::now();
        facts_.wall = std::chrono::duration_cast<Duration>(facts_.ended - run_.start);
        facts_.cpu =
            std::max(facts_.cpu, to_duration(usage.ru_utime) + to_duration(usage.ru_stime));
        facts_.memory = std::max(facts_.memory, static_cast<Bytes>(usage.ru_maxrss) * kKiB);
        facts_.exit_status = WIFEXITED(status) ? WEXITSTATUS(status) : 0;
        facts_.signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
        return true;
    }

    void end_all_processes() {
        if (!reaped_) {
            kill_with_group(run_.program.pid);
            reap_program(0);
        }
        // Each death hands the supervisor the next generation. A forked run can have none.
        while (!run_.program.is_forked && ::waitpid(-1, nullptr, WNOHANG | __WALL) >= 0) {
            const std::vector<pid_t> orphans = own_children();
            std::for_each(orphans.begin(), orphans.end(), kill_with_group);
            for (const pid_t orphan : orphans) {
                ::waitpid(orphan, nullptr, __WALL);
            }
        }
    }

    // Only for an unreaped child, whose id cannot have gone to another process.
    static void kill_with_group(pid_t child) {
        if (const pid_t group = ::getpgid(child); group > 1 && group != ::getpgrp()) {
            ::kill(-group, SIGKILL);
        }
        ::kill(child, SIGKILL);
    }

    const Watched& run_;
    UsageMeter meter_;
    Duration own_time_before_ = run_.relay != nullptr ? own_busy_time() : Duration();
    Facts facts_;
    BothEnds error_output_;
    int refusals_ = 0;
    bool kills_itself_ = false;
    bool reaped_ = false;
};

}  // namespace

void take_signals(int signals) {
    signalfd_siginfo received[4];
    const ssize_t size = ::read(signals, received, sizeof received);
    for (ssize_t i = 0; i < size / static_cast<ssize_t>(sizeof received[0]); ++i) {
        if (received[i].ssi_signo != SIGCHLD) {
            throw std::runtime_error("the supervisor was told to end");
        }
    }
}

Facts watch(const Watched& run) {
    return Watcher(run).run();
}

}  // namespace judge::sandbox
