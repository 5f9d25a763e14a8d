#include "sandbox/supervisor/usage.hpp"

#include <sched.h>
#include <sys/syscall.h>

#include <charconv>

#include "sandbox/supervisor/tree.hpp"

namespace judge::sandbox {
namespace {

// Empty if the process has gone.
std::string read_proc(const std::string& path) {
    const UniqueFd file(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
    std::string text;
    char buffer[4096];
    for (ssize_t size = 0;
         text.size() < 256 * kKiB && (size = ::read(file.get(), buffer, sizeof buffer)) > 0;) {
        text.append(buffer, static_cast<size_t>(size));
    }
    return text;
}

// Each word's value, with 0 for one that is no whole number.
std::vector<std::uint64_t> numbers_in(std::string_view text) {
    std::vector<std::uint64_t> numbers;
    for (size_t at = 0; (at = text.find_first_not_of(" \t\n", at)) != std::string_view::npos;) {
        std::from_chars(text.begin() + at, text.end(), numbers.emplace_back());
        at = text.find_first_of(" \t\n", at);
    }
    return numbers;
}

// From a line such as "VmRSS:   1400 kB". `label` starts with the line feed before it.
Bytes size_after(std::string_view text, std::string_view label) {
    const size_t at = text.rfind(label);
    return at == std::string_view::npos
               ? 0
               : numbers_in(text.substr(at + label.size(), 24)).at(0) * kKiB;
}

// With `splits_shared`, a page that several processes hold counts only in part. That is slower.
Bytes memory_of(const std::string& task, bool splits_shared) {
    const std::string status = read_proc(task + "/status");
    const std::string shares = splits_shared ? read_proc(task + "/smaps_rollup") : "";
    return size_after(status, "\nVmPTE:") +
           (shares.empty() ? size_after(status, "\nVmRSS:") + size_after(status, "\nVmSwap:")
                           : size_after(shares, "\nPss:") + size_after(shares, "\nSwapPss:"));
}

// The fields after its name, which the program chooses, and which ends at the last bracket.
std::vector<std::uint64_t> stat_of(const std::string& process) {
    const std::string stat = read_proc(process + "/stat");
    return numbers_in(std::string_view(stat).substr(stat.rfind(')') + 1));
}

// Its threads', and its finished children's.
Duration cpu_time_of(const std::string& process) {
    const auto fields = stat_of(process);
    constexpr size_t kUserTime = 11;
    std::uint64_t ticks = 0;
    for (size_t i = kUserTime; i < std::min(kUserTime + 4, fields.size()); ++i) {
        ticks += fields[i];
    }
    return Duration(1s) * static_cast<long>(ticks) / ::sysconf(_SC_CLK_TCK);
}

Duration time_in_run_queue(const std::string& task) {
    const auto fields = numbers_in(read_proc(task + "/schedstat"));
    return Duration(fields.size() > 1 ? fields[1] / 1000 : 0);
}

// Whether it is blocked on a stream. Where the kernel does not tell, it may be.
bool may_be_listening(const std::string& task) {
    constexpr std::uint64_t kStreamCalls[] = {
        SYS_read, SYS_readv,  SYS_write,      SYS_writev, SYS_ppoll, SYS_pselect6, SYS_epoll_pwait,
#ifdef SYS_poll
        SYS_poll, SYS_select, SYS_epoll_wait,
#endif
    };
    const std::string call = read_proc(task + "/syscall");
    return call.empty() || (call.front() >= '0' && call.front() <= '9' &&
                            std::ranges::count(kStreamCalls, numbers_in(call).front()) != 0);
}

// Whether it waits for its newest child to exec. Until then, the two have one memory.
bool is_in_vfork(const std::string& task) {
    const std::string call = read_proc(task + "/syscall");  // "56 0x4111 ..."
    char* arguments = nullptr;
    const long number = std::strtol(call.c_str(), &arguments, 10);
#ifdef SYS_vfork
    if (number == SYS_vfork) {
        return true;
    }
#endif
    constexpr unsigned long kVfork = CLONE_VM | CLONE_VFORK;
    return number == SYS_clone && (std::strtoul(arguments, nullptr, 16) & kVfork) == kVfork;
}

std::vector<pid_t> children_of(const std::string& task) {
    const auto numbers = numbers_in(read_proc(task + "/children"));
    return {numbers.begin(), numbers.end()};
}

// `sizes` goes by inode.
void add_deleted_files(pid_t process, const std::string& folder, dev_t device, Bytes largest,
                       std::map<std::uint64_t, Bytes>& sizes) {
    constexpr size_t kMostDescriptors = 1024;
    const std::string tasks = "/proc/" + std::to_string(process) + "/task/";
    for (const std::string& thread : names_in(AT_FDCWD, tasks, kMaxTasks)) {
        const std::string task = tasks + thread;
        const std::string maps = read_proc(task + "/maps");
        if (maps.empty()) {  // it has exited, and the others run on
            continue;
        }
        constexpr size_t kInode = 4;
        for (size_t at = 0; (at = maps.find(" (deleted)\n", at + 1)) != std::string::npos;) {
            const size_t start = maps.rfind('\n', at) + 1;
            if (const std::string_view line(maps.data() + start, at - start);
                line.find(folder.substr(folder.rfind('/'))) != line.npos) {
                sizes[numbers_in(line).at(kInode)] = largest;
            }
        }
        const std::string descriptors = task + "/fd/";
        for (const std::string& fd : names_in(AT_FDCWD, descriptors, kMostDescriptors)) {
            struct stat status {};
            if (::stat((descriptors + fd).c_str(), &status) == 0 && S_ISREG(status.st_mode) &&
                status.st_nlink == 0 && status.st_dev == device) {
                sizes[status.st_ino] = static_cast<Bytes>(status.st_size);
            }
        }
        break;
    }
}

}  // namespace

std::vector<pid_t> own_children() {
    return children_of("/proc/thread-self");
}

bool is_own_descendant(pid_t process) {
    constexpr size_t kParent = 1;
    for (size_t depth = 0; depth <= kMaxTasks; ++depth) {
        const auto fields = stat_of("/proc/" + std::to_string(process));
        if (fields.size() <= kParent) {
            return false;
        }
        process = static_cast<pid_t>(fields[kParent]);
        if (process == ::getpid()) {
            return true;
        }
    }
    return false;
}

bool is_thread_of(pid_t process, pid_t thread) {
    const std::string task = "/proc/" + std::to_string(process) + "/task/" + std::to_string(thread);
    return ::access(task.c_str(), F_OK) == 0;
}

Duration own_busy_time() {
    const auto fields = numbers_in(read_proc("/proc/thread-self/schedstat"));
    return Duration(fields.size() > 1 ? (fields[0] + fields[1]) / 1000 : 0);
}

Usage UsageMeter::sample() {
    Usage usage;
    bool is_listening = !is_interactor_;
    Duration longest_new_wait{};
    std::map<std::string, Duration> waited_by_task;
    processes_.clear();
    std::set<pid_t> borrowers;                     // of their parents' memory
    std::vector<std::vector<std::string>> owners;  // the threads of each other process
    std::vector<pid_t> pending = is_forked_ ? std::vector<pid_t>() : own_children();
    pending.push_back(program_);
    while (!pending.empty() && usage.tasks <= kMaxTasks) {
        const pid_t pid = pending.back();
        pending.pop_back();
        if (!processes_.insert(pid).second) {
            continue;
        }
        const std::string process = "/proc/" + std::to_string(pid);
        usage.cpu += cpu_time_of(process);
        std::vector<std::string> tasks;
        for (const std::string& thread : names_in(AT_FDCWD, process + "/task", kMaxTasks + 1)) {
            const std::string task = std::string(process).append("/task/").append(thread);
            ++usage.tasks;
            is_listening = is_listening || may_be_listening(task);
            tasks.push_back(task);
            const Duration waited = waited_by_task[thread] = time_in_run_queue(task);
            longest_new_wait = std::max(longest_new_wait, waited - waited_by_task_[thread]);
            const std::vector<pid_t> children = children_of(task);
            pending.insert(pending.end(), children.begin(), children.end());
            if (policy_ == Policy::kLab && !children.empty() && is_in_vfork(task)) {
                borrowers.insert(children.back());
            }
        }
        if (!borrowers.contains(pid)) {
            owners.push_back(std::move(tasks));
        }
    }
    for (const std::vector<std::string>& tasks : owners) {
        // Asked of a thread that still runs: once the first has exited, it shows no memory.
        Bytes memory = 0;
        for (auto task = tasks.begin(); memory == 0 && task != tasks.end(); ++task) {
            memory = memory_of(*task, policy_ == Policy::kLab && owners.size() > 1);
        }
        usage.memory += memory;
    }
    // The longest and not the sum, since threads wait at the same time.
    usage.waited = waited_ += longest_new_wait;
    waited_by_task_ = std::move(waited_by_task);
    const auto last = std::exchange(sampled_, std::chrono::steady_clock::now());
    if (!is_listening) {
        not_listening_ += std::chrono::duration_cast<Duration>(sampled_ - last);
    }
    usage.busy = std::max(not_listening_, usage.cpu + usage.waited);
    return usage;
}

Bytes UsageMeter::deleted_files(const std::string& folder, Bytes largest) const {
    struct stat home {};
    checked(::stat(folder.c_str(), &home), "look at " + folder);
    std::map<std::uint64_t, Bytes> sizes;
    for (const pid_t process : policy_ == Policy::kLab ? processes_ : std::set{program_}) {
        add_deleted_files(process, folder, home.st_dev, largest, sizes);
    }
    Bytes total = 0;
    for (const auto& [inode, size] : sizes) {
        total += size;
    }
    return total;
}

Bytes UsageMeter::resident_stack() const {
    const std::string maps = read_proc("/proc/" + std::to_string(program_) + "/smaps");
    constexpr std::string_view kGrowsDown = " gd ";
    Bytes total = 0;
    for (size_t at = 0; (at = maps.find(kGrowsDown, at + 1)) != std::string::npos;) {
        total += size_after(std::string_view(maps).substr(0, at), "\nRss:");
    }
    return total;
}

}  // namespace judge::sandbox
