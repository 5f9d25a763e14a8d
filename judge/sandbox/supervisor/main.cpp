// The supervisor: a small, single-threaded process that sets up isolation once, and then starts
// and watches one program after another for the judge.

#include <poll.h>
#include <sys/personality.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>

#include <csignal>

#include "sandbox/channel.hpp"
#include "sandbox/supervisor/fork_server.hpp"
#include "sandbox/supervisor/identity.hpp"
#include "sandbox/supervisor/landlock.hpp"
#include "sandbox/supervisor/namespaces.hpp"
#include "sandbox/supervisor/watch.hpp"

namespace judge::sandbox {
namespace {

// Nothing of how the judge was started may reach a program, or change how it behaves.
void reset_inherited_state() {
    ::closefrom(kSupervisorSocket + 1);
    checked(::fcntl(kSupervisorSocket, F_SETFD, FD_CLOEXEC), "protect the socket");
    park_standard_streams();
    for (int signal = 1; signal < NSIG; ++signal) {
        std::signal(signal, SIG_DFL);
    }
    ::umask(022);
    for (const auto resource :
         {RLIMIT_AS, RLIMIT_DATA, RLIMIT_FSIZE, RLIMIT_CPU, RLIMIT_NPROC, RLIMIT_NOFILE}) {
        rlimit limit{};
        ::getrlimit(resource, &limit);
        limit.rlim_cur = limit.rlim_max;
        ::setrlimit(resource, &limit);
    }
    // Fixed addresses make a stray pointer fail alike on every run. Docker refuses this.
    ::personality(ADDR_NO_RANDOMIZE);
    // If the machine runs out of memory, the kernel is to pick a judged program.
    const UniqueFd score(::open("/proc/self/oom_score_adj", O_WRONLY | O_CLOEXEC));
    [[maybe_unused]] const auto ignored = ::write(score.get(), "1000", 4);
}

UniqueFd receive_signals() {
    sigset_t signals;
    sigemptyset(&signals);
    for (const int signal : {SIGCHLD, SIGTERM, SIGINT, SIGHUP}) {
        sigaddset(&signals, signal);
    }
    sigset_t blocked = signals;
    sigaddset(&blocked, SIGPIPE);  // an interactor may end before it has read everything
    sigaddset(&blocked, SIGXFSZ);  // under `ulimit -f`, an error says more than a death
    checked(::sigprocmask(SIG_SETMASK, &blocked, nullptr), "block signals");
    return UniqueFd(checked(::signalfd(-1, &signals, SFD_CLOEXEC | SFD_NONBLOCK), "signalfd"));
}

// Without namespaces, a toolchain in root's private home is out of nobody's reach. Programs then
// keep user id 0, with no capabilities: an ordinary user who happens to own more files.
void give_up_root(Setup& setup) {
    const auto is_reachable = [](const VisiblePath& entry) {
        return is_reachable_by_anyone(entry.path, 0);
    };
    if (std::all_of(setup.view.begin(), setup.view.end(), is_reachable) && can_become_nobody()) {
        if (!is_reachable_by_anyone(setup.temporary_folder, S_IWOTH | S_IXOTH)) {
            setup.temporary_folder = "/tmp";
        }
        become_nobody();
    }
    drop_capabilities();
}

// The program gets no descriptor of a real file, which it could reopen for writing.
UniqueFd open_input(const Blob& input) {
    if (is_sealed(input.fd())) {  // reopened for an offset of its own
        return UniqueFd(checked(::open(path_of_fd(input.fd()).c_str(), O_RDONLY | O_CLOEXEC),
                                "open the input"));
    }
    UniqueFd copy = make_memory_file();
    copy_bytes(input.fd(), input.size(), copy.get());
    seal(copy.get());
    checked(::lseek(copy.get(), 0, SEEK_SET), "rewind the input");
    return copy;
}

Facts carry_out(const Order& order, Scratch& scratch, const std::optional<Landlock>& landlock,
                ForkServer& fork_server, int signals) {
    const Request& request = order.request;
    fork_server.prepare(order, scratch);
    scratch.fill(request);
    const UniqueFd ruleset = landlock ? landlock->make_ruleset(request, scratch.fd()) : UniqueFd();
    const UniqueFd input = open_input(request.input);
    UniqueFd output = make_memory_file();
    Pipe error;
    // The program can reopen the pipe, and empty it between the supervisor's poll and its read.
    checked(::fcntl(error.reader.get(), F_SETFL, O_NONBLOCK), "make a pipe");

    Streams streams{input.get(), output.get(),
                    request.merges_stderr ? output.get() : error.writer.get()};
    std::optional<Relay> relay;
    if (const Line& line = request.line) {
        streams.input = line.from->get();
        streams.output =
            line.is_interactor ? line.to->get() : relay.emplace(line, output.get()).inlet();
    }

    std::optional<Typist> typist;
    if (request.is_typed) {
        streams.input = typist.emplace(request.input, output.get()).outlet();
    }

    const auto start = std::chrono::steady_clock::now();
    std::optional<Launched> forked = fork_server.launch(order, streams, ruleset.get());
    const Launched program =
        forked ? std::move(*forked) : launch(order, streams, scratch.path(), ruleset.get());
    error.writer.reset();
    Facts facts = watch({.program = program,
                         .policy = request.policy,
                         .limits = request.limits,
                         .scratch = scratch,
                         .signals = signals,
                         .output = output.get(),
                         .error_pipe = error.reader.get(),
                         .start = start,
                         .line = request.line,
                         .relay = relay ? &*relay : nullptr,
                         .typist = typist ? &*typist : nullptr});
    if (typist) {
        facts.pauses = typist->pauses();
    }
    if (relay && facts.exited_with(0)) {
        relay->see_out();
    }

    const bool returns_files = !request.collect.empty() || !request.wanted.empty();
    // A tool reports a write that failed, but a solution may carry on to a wrong answer.
    if (facts.breach == Breach::kNone &&
        (request.policy != Policy::kTool || !facts.exited_with(0)) &&
        (returns_files || scratch.was_written_to())) {
        scratch.require_promised_room();
    }
    ::fcntl(output.get(), F_ADD_SEALS, kAllSeals);  // if it fails, a later reader takes a copy
    const Bytes size = size_of_file(output.get());
    facts.output = Blob(std::move(output), size);
    // A lab's report tells how far it came before it passed a limit.
    const bool has_report = request.policy != Policy::kTool && !request.collect.empty() &&
                            request.collect != "." && facts.breach != Breach::kScratch;
    if (returns_files && (facts.breach == Breach::kNone || has_report)) {
        scratch.collect(request, facts);
        if (facts.files.size() > kMaxFilesPerRun) {
            facts.files.clear();
            facts.breach = Breach::kScratch;
        }
    }
    return facts;
}

std::optional<Order> await_order(int signals) {
    pollfd sources[] = {{kSupervisorSocket, POLLIN, 0}, {signals, POLLIN, 0}};
    while (sources[0].revents == 0) {
        checked(TEMP_FAILURE_RETRY(::poll(sources, 2, -1)), "wait for the judge");
        if (sources[1].revents != 0) {
            take_signals(signals);
        }
    }
    return receive_message<Order>(kSupervisorSocket);
}

void serve(Setup setup) {
    reset_inherited_state();
    std::optional<Landlock> landlock;
    if (setup.isolation == Isolation::kFull) {
        enter_namespaces(setup.view);
    } else {
        if (setup.isolation == Isolation::kReduced) {
            landlock.emplace(setup.view, setup.newest_landlock);
        }
        give_up_root(setup);
    }
    checked(::prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0), "forbid new privileges");
    // An older gVisor lacks it. At `full` orphans come to process 1 anyway.
    if (const int adopts = ::prctl(PR_SET_CHILD_SUBREAPER, 1);
        setup.isolation == Isolation::kReduced) {
        checked(adopts, "adopt orphans");
    }
    const UniqueFd signals = receive_signals();
    Scratch scratch = setup.isolation == Isolation::kFull
                          ? Scratch::mount_at(kPrivateScratch)
                          : Scratch::make_in(setup.temporary_folder);
    send_message(kSupervisorSocket, Reply());

    ForkServer fork_server;
    while (const std::optional<Order> order = await_order(signals.get())) {
        if (!order->cancel) {
            Reply reply{.facts = carry_out(*order, scratch, landlock, fork_server, signals.get())};
            scratch.clear();  // first, or the next run could find the disk full of these files
            send_message(kSupervisorSocket, std::move(reply));
        }
    }
}

}  // namespace
}  // namespace judge::sandbox

int main() {
    using namespace judge;
    using namespace judge::sandbox;
    ::prctl(PR_SET_NAME, "judge-supervisor");
    try {
        if (std::optional<Setup> setup = receive_message<Setup>(kSupervisorSocket)) {
            serve(std::move(*setup));
        }
        return 0;
    } catch (const std::exception& error) {
        try {
            send_message(kSupervisorSocket, Reply{.failure = error.what()});
        } catch (const std::exception&) {
            // The judge has gone.
        }
        return 1;
    }
}
