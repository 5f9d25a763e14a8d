#include "sandbox/supervisor/namespaces.hpp"

#include <sched.h>
#include <sys/mount.h>
#include <sys/prctl.h>
#include <sys/statvfs.h>
#include <sys/syscall.h>
#include <sys/wait.h>

#include <csignal>

#include "sandbox/supervisor/identity.hpp"
#include "sandbox/supervisor/tree.hpp"

namespace judge::sandbox {
namespace {

void write_process_file(pid_t pid, const char* name, const std::string& content) {
    const std::string path = "/proc/" + std::to_string(pid) + "/" + name;
    const std::string step = std::string("write the namespace's ") + name;
    const UniqueFd file(checked(::open(path.c_str(), O_WRONLY | O_CLOEXEC), step));
    checked(::write(file.get(), content.data(), content.size()), step);
}

// Inside, the only user is nobody. Outside, that is the real nobody if the judge is root, and
// otherwise the judge's own user.
void map_identity(pid_t pid, bool as_real_nobody) {
    const auto mapping = [&](unsigned own) {
        return std::to_string(kNobody) + " " + std::to_string(as_real_nobody ? kNobody : own) +
               " 1";
    };
    if (::access("/proc/self/setgroups", F_OK) == 0) {  // gVisor may lack it
        write_process_file(pid, "setgroups", "deny");
    }
    write_process_file(pid, "uid_map", mapping(::geteuid()));
    write_process_file(pid, "gid_map", mapping(::getegid()));
}

void fork_into_namespaces() {
    const bool as_real_nobody = can_become_nobody();
    Pipe mapped;
    constexpr long kFlags = CLONE_NEWUSER | CLONE_NEWPID | CLONE_NEWNS | CLONE_NEWNET |
                            CLONE_NEWIPC | CLONE_NEWUTS | SIGCHLD;
    const auto pid =
        static_cast<pid_t>(checked(::syscall(SYS_clone, kFlags, 0, 0, 0, 0), "make namespaces"));
    if (pid != 0) {
        map_identity(pid, as_real_nobody);
        write_all(mapped.writer.get(), "!");
        ::close(kSupervisorSocket);
        ::waitpid(pid, nullptr, 0);
        ::_exit(0);
    }
    mapped.writer.reset();
    char signal = 0;
    if (::read(mapped.reader.get(), &signal, 1) != 1) {
        ::_exit(1);  // the parent reports why
    }
}

void make_read_only(const std::string& path) {
    struct {
        std::uint64_t set, clear, propagation, user_namespace;
    } attributes{.set = MS_RDONLY | MS_NOSUID};
    constexpr long kMountSetattr = 442;
    constexpr unsigned kRecursive = 0x8000;
    if (::syscall(kMountSetattr, AT_FDCWD, path.c_str(), kRecursive, &attributes,
                  sizeof attributes) == 0) {
        return;
    }
    // Before Linux 5.12. A remount must repeat the flags that the outer namespace has locked.
    struct statvfs status {};
    checked(::statvfs(path.c_str(), &status), "look at " + path);
    const unsigned long locked = status.f_flag & (ST_NODEV | ST_NOEXEC);
    checked(::mount(nullptr, path.c_str(), nullptr,
                    MS_REMOUNT | MS_BIND | MS_RDONLY | MS_NOSUID | locked, nullptr),
            "make read-only: " + path);
}

// Puts the entry under the current folder, which is to become the root.
void attach(const VisiblePath& entry, const UniqueFd& source) {
    const std::string path = entry.path.substr(1);
    make_parent_folders(AT_FDCWD, path);
    if (!entry.link_target.empty()) {
        checked(::symlink(entry.link_target.c_str(), path.c_str()), "link " + entry.path);
        return;
    }
    struct stat status {};
    checked(::fstat(source.get(), &status), "look at " + entry.path);
    checked(S_ISDIR(status.st_mode) ? ::mkdir(path.c_str(), 0755)
                                    : ::mknod(path.c_str(), S_IFREG | 0644, 0),
            "make a mount point for " + entry.path);
    checked(
        ::mount(path_of_fd(source.get()).c_str(), path.c_str(), nullptr, MS_BIND | MS_REC, nullptr),
        "mount " + entry.path);
    make_read_only(path);
}

void add_process_files() {
    checked(::mkdir("proc", 0755), "make /proc");
    constexpr unsigned long kFlags = MS_NOSUID | MS_NODEV | MS_NOEXEC | MS_RDONLY;
    // "subset" is new in Linux 5.8.
    if (::mount("proc", "proc", "proc", kFlags, "subset=pid") != 0) {
        checked(::mount("proc", "proc", "proc", kFlags, nullptr), "mount /proc");
    }
    for (const VisiblePath& link : {VisiblePath{"/dev/fd", "/proc/self/fd"},
                                    {"/dev/stdin", "/proc/self/fd/0"},
                                    {"/dev/stdout", "/proc/self/fd/1"},
                                    {"/dev/stderr", "/proc/self/fd/2"}}) {
        attach(link, UniqueFd());
    }
}

}  // namespace

void enter_namespaces(const std::vector<VisiblePath>& view) {
    fork_into_namespaces();
    checked(::mount(nullptr, "/", nullptr, MS_REC | MS_PRIVATE, nullptr), "make mounts private");

    // Opened while this is still the judge's user, who can reach a toolchain in a private home.
    std::vector<UniqueFd> sources;
    sources.reserve(view.size());
    for (const VisiblePath& entry : view) {
        const int fd = ::open(entry.path.c_str(), O_PATH | O_NOFOLLOW | O_CLOEXEC);
        sources.emplace_back(checked(fd, "open " + entry.path));
    }
    become_nobody();
    // After the change of user, which clears it.
    checked(::prctl(PR_SET_PDEATHSIG, SIGKILL), "tie the supervisor to its parent");

    // Any folder would do to build the new root on. This one is never needed again by name.
    checked(::mount("root", "/dev", "tmpfs", MS_NOSUID, "mode=755"), "mount the new root");
    checked(::chdir("/dev"), "enter the new root");
    checked(::mkdir(kPrivateScratch + 1, 0755), "make the scratch folder");
    for (size_t i = 0; i < view.size(); ++i) {
        attach(view[i], sources[i]);
    }
    add_process_files();

    checked(::syscall(SYS_pivot_root, ".", "."), "change the root");
    checked(::umount2(".", MNT_DETACH), "detach the old root");
    checked(::chdir("/"), "enter the root");
    checked(::mount(nullptr, "/", nullptr, MS_REMOUNT | MS_BIND | MS_RDONLY | MS_NOSUID, nullptr),
            "make the root read-only");
    checked(::sethostname("judge", 5), "set the host name");
}

}  // namespace judge::sandbox
