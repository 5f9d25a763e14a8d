// The program that the sandbox's tests run: `probe ACTION [A [B]]`. It exits with 0 if the action
// worked, and otherwise with errno. Every action is bounded, in case the sandbox fails to stop it.

#include <dirent.h>
#include <fcntl.h>
#include <netinet/in.h>
#include <pthread.h>
#include <sched.h>
#include <sys/mman.h>
#include <sys/ptrace.h>
#include <sys/resource.h>
#include <sys/shm.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>

namespace {

constexpr long kMebibyte = 1 << 20;
constexpr unsigned kLongestSeconds = 30;

const char* first = "";
const char* second = "";

int number() {
    return std::atoi(first);
}

// Ends the probe if the call failed.
template <typename Result>
Result must(Result result) {
    if (result < 0) {
        ::_exit(errno);
    }
    return result;
}

void linger() {
    ::sleep(kLongestSeconds);
}

void copy_to_stdout(int fd) {
    char buffer[4096];
    for (ssize_t size = 0; (size = must(::read(fd, buffer, sizeof buffer))) > 0;) {
        must(::write(STDOUT_FILENO, buffer, static_cast<size_t>(size)));
    }
}

void write_kibibytes(int fd, int count) {
    char block[1024];
    std::memset(block, 'x', sizeof block);
    for (int i = 0; i < count; ++i) {
        must(::write(fd, block, sizeof block));
    }
}

int create(const char* path, mode_t mode = 0644) {
    return must(::open(path, O_WRONLY | O_CREAT, mode));
}

void create_files(int count, int kibibytes) {
    for (int i = 0; i < count; ++i) {
        char name[32];
        std::snprintf(name, sizeof name, "file-%d", i);
        const int fd = create(name);
        write_kibibytes(fd, kibibytes);
        ::close(fd);
    }
}

void list_folder() {
    DIR* folder = ::opendir(first);
    must(folder != nullptr ? 0 : -1);
    while (const dirent* entry = ::readdir(folder)) {
        if (entry->d_name[0] != '.') {
            std::puts(entry->d_name);
        }
    }
}

char* map_memory(int kind) {
    void* memory =
        ::mmap(nullptr, number() * kMebibyte, PROT_READ | PROT_WRITE, kind | MAP_ANONYMOUS, -1, 0);
    must(memory != MAP_FAILED ? 0 : -1);
    return static_cast<char*>(memory);
}

void use_memory() {
    std::memset(map_memory(MAP_PRIVATE), 1, number() * kMebibyte);
}

void spin() {
    while (std::clock() < number() * (CLOCKS_PER_SEC / 1000)) {
    }
}

int recurse(int depth) {
    volatile char frame[1024];
    frame[0] = 1;
    return depth == 0 ? 0 : recurse(depth - 1) + frame[0];
}

void start_threads() {
    const auto wait = [](void*) -> void* {
        linger();
        return nullptr;
    };
    for (int i = 0; i < number(); ++i) {
        pthread_t thread{};
        errno = ::pthread_create(&thread, nullptr, wait, nullptr);
        must(-errno);
    }
}

void start_processes() {
    for (int i = 0; i < number(); ++i) {
        if (must(::fork()) == 0) {
            linger();
            ::_exit(0);
        }
    }
}

void in_child(void (*action)()) {
    if (must(::fork()) == 0) {
        action();
    }
    linger();
}

// Prints the signal that ended the child, and 0 if it exited.
void report_end_of(pid_t child) {
    int status = 0;
    must(::waitpid(child, &status, 0));
    std::printf("%d", WIFSIGNALED(status) ? WTERMSIG(status) : 0);
}

pid_t start_child(void (*action)()) {
    const pid_t child = must(::fork());
    if (child == 0) {
        action();
        ::_exit(0);
    }
    return child;
}

void signal_child() {
    struct sigaction interrupting {};
    interrupting.sa_handler = [](int) {};
    must(::sigaction(SIGCHLD, &interrupting, nullptr));
    const pid_t child = start_child(linger);
    must(::kill(child, number()));
    std::signal(SIGCHLD, SIG_DFL);
    report_end_of(child);
    std::fflush(stdout);
    must(::kill(child, 0));
}

// The child has the parent's memory for a while: as a copy, or the very same.
void lend_memory(int flags) {
    use_memory();
    alignas(16) static char stack[1 << 16];
    const auto wait = [](void*) { return ::usleep(100'000); };
    report_end_of(must(::clone(wait, stack + sizeof stack, flags, nullptr)));
}

void hold_deleted() {
    for (int i = 0; i < number(); ++i) {
        write_kibibytes(create("gone"), std::atoi(second));
        must(::unlink("gone"));
    }
    linger();
}

template <typename Address>
void connect_to(int family, int type, const Address& address) {
    const int fd = must(::socket(family, type, 0));
    must(::connect(fd, reinterpret_cast<const sockaddr*>(&address), sizeof address));
    must(::write(fd, "!", 1));
}

void connect_to_port(int type) {
    const auto port = static_cast<in_port_t>(number());
    connect_to(AF_INET, type, sockaddr_in{AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}});
}

void connect_to_name(size_t offset) {
    sockaddr_un address{AF_UNIX};
    std::strncpy(address.sun_path + offset, first, sizeof address.sun_path - 2);
    connect_to(AF_UNIX, SOCK_STREAM, address);
}

void signal_by_pipe() {
    int ends[2];
    must(::pipe(ends));
    must(::fcntl(ends[0], F_SETOWN, number()));
    must(::fcntl(ends[0], F_SETFL, O_ASYNC));
    must(::write(ends[1], "!", 1));
}

void limit_cpu(pid_t pid) {
    const rlimit limit{1, 1};
    must(::prlimit(pid, RLIMIT_CPU, &limit, nullptr));
}

// Takes back what it wrote, so that a reader who was just woken finds nothing.
void drain_own_stderr() {
    const int reader = must(::open("/proc/self/fd/2", O_RDONLY | O_NONBLOCK));
    for (char byte = 'x'; std::clock() < CLOCKS_PER_SEC / 20;) {
        must(::write(STDERR_FILENO, &byte, 1));
        [[maybe_unused]] const ssize_t taken = ::read(reader, &byte, 1);
    }
    linger();
}

void nest_folders() {
    for (int i = 0; i < number(); ++i) {
        must(::mkdir("inner", 0300));
        must(::chdir("inner"));
    }
}

void print_descriptors() {
    for (int fd = 0; fd < 4096; ++fd) {
        if (::fcntl(fd, F_GETFD) >= 0) {
            std::printf("%d ", fd);
        }
    }
}

void print_environment() {
    for (char** variable = environ; *variable != nullptr; ++variable) {
        std::puts(*variable);
    }
}

// clang-format off
const struct {
    const char* name;
    void (*run)();
} kActions[] = {
    {"nothing", [] {}},
    {"exit", [] { ::_exit(number()); }},
    {"abort", [] { std::abort(); }},
    {"raise", [] { must(::syscall(SYS_kill, ::getpid(), std::atol(first))); }},
    {"echo", [] { copy_to_stdout(STDIN_FILENO); }},
    {"stdout", [] { write_kibibytes(STDOUT_FILENO, number()); }},
    {"stderr", [] {
        std::fputs("start", stderr);
        write_kibibytes(STDERR_FILENO, number());
        std::fputs("end", stderr);
    }},
    {"drain-stderr", drain_own_stderr},
    {"spin", spin},
    {"spin-in-child", [] { in_child(spin); }},
    {"sleep", [] { ::usleep(static_cast<useconds_t>(number()) * 1000); }},
    {"linger", linger},
    {"use-memory", use_memory},
    {"hold-memory", [] { use_memory(); linger(); }},
    {"hold-memory-in-child", [] { in_child(use_memory); }},
    {"allocate", [] { map_memory(MAP_PRIVATE); }},
    {"reserve", [] { map_memory(MAP_PRIVATE | MAP_NORESERVE); }},
    {"share-memory", [] { map_memory(MAP_SHARED); }},
    {"memory-file", [] { must(::memfd_create("probe", 0)); }},
    {"system-v", [] { ::shmctl(must(::shmget(IPC_PRIVATE, 4096, 0600)), IPC_RMID, nullptr); }},
    {"recurse", [] { recurse(number() * 1024); }},
    {"hold-memory-and-stack", [] { use_memory(); recurse(number() * 1024); linger(); }},
    {"threads", start_threads},
    {"hold-threads", [] { start_threads(); linger(); }},
    {"processes", start_processes},
    {"hold-processes", [] { start_processes(); linger(); }},
    {"read", [] { copy_to_stdout(must(::open(first, O_RDONLY))); }},
    {"list", list_folder},
    {"write", [] { must(::write(create(first), second, std::strlen(second))); }},
    {"write-unreadable", [] { write_kibibytes(create(first, 0), 1); }},
    {"hold-deleted", hold_deleted},
    {"hold-deleted-in-child", [] { in_child(hold_deleted); }},
    {"truncate", [] { must(::truncate(first, 0)); }},
    {"open-truncating", [] { must(::open(first, O_RDONLY | O_TRUNC)); }},
    {"unnamed-file", [] { must(::open(".", O_TMPFILE | O_WRONLY, 0600)); }},
    {"remove", [] { must(::unlink(first)); }},
    {"rename", [] { must(::rename(first, second)); }},
    {"chmod", [] { must(::chmod(first, 0600)); }},
    {"mkdir", [] { must(::mkdir(first, 0755)); }},
    {"read-by-link", [] { must(::link(first, "l")); copy_to_stdout(must(::open("l", O_RDONLY))); }},
    {"read-by-symlink", [] {
        must(::symlink(first, "l"));
        copy_to_stdout(must(::open("l", O_RDONLY)));
    }},
    {"swap-for-symlink", [] { must(::rename(first, "old")); must(::symlink(second, first)); }},
    {"files", [] { create_files(number(), std::atoi(second)); }},
    {"hidden-files", [] {
        must(::mkdir("hidden", 0300));
        must(::chdir("hidden"));
        create_files(number(), std::atoi(second));
    }},
    {"nest", nest_folders},
    {"tcp", [] { connect_to_port(SOCK_STREAM); }},
    {"udp", [] { connect_to_port(SOCK_DGRAM); }},
    {"local-socket", [] { connect_to_name(0); }},
    {"abstract-socket", [] { connect_to_name(1); }},
    {"insist", [] { for (int i = 0; i < 2000; ++i) { ::close(::socket(AF_INET, SOCK_DGRAM, 0)); } }},
    {"kill", [] { must(::kill(number(), SIGIO)); }},
    {"kill-thread", [] { must(::syscall(SYS_tgkill, number(), number(), SIGIO)); }},
    {"queue-signal", [] { must(::sigqueue(number(), SIGIO, {})); }},
    {"signal-by-pipe", signal_by_pipe},
    {"signal-parent", [] { must(::kill(::getppid(), 0)); }},
    {"abort-in-child", [] { report_end_of(start_child(std::abort)); }},
    {"raise-in-child", [] { report_end_of(start_child([] { ::kill(::getpid(), number()); })); }},
    {"signal-child", signal_child},
    {"kill-from-child", [] { in_child([] { ::kill(::getppid(), SIGKILL); }); }},
    {"kill-by-ending", [] { lend_memory(SIGKILL); }},
    {"fork-with-memory", [] { lend_memory(SIGCHLD); }},
    {"vfork-with-memory", [] { lend_memory(CLONE_VM | CLONE_VFORK | SIGCHLD); }},
    {"trace", [] { must(::ptrace(PTRACE_SEIZE, number(), 0, 0)); }},
    {"limit-cpu", [] { limit_cpu(number()); }},
    {"open-of-parent", [] {
        char path[64];
        std::snprintf(path, sizeof path, "/proc/%d/%s", ::getppid(), first);
        must(::open(path, O_RDONLY));
    }},
    {"leave-group", [] { must(::setpgid(0, 0)); }},
    {"unshare", [] { must(::unshare(CLONE_FS)); }},
    {"unlisted-call", [] { must(::syscall(SYS_getsid, 0)); }},
    {"descriptors", print_descriptors},
    {"environment", print_environment},
};
// clang-format on

}  // namespace

int main(int count, char** arguments) {
    first = count > 2 ? arguments[2] : "";
    second = count > 3 ? arguments[3] : "";
    for (const auto& action : kActions) {
        if (count > 1 && std::strcmp(arguments[1], action.name) == 0) {
            action.run();
            return 0;
        }
    }
    std::abort();
}
