#include "sandbox/supervisor/notices.hpp"

#include <linux/seccomp.h>
#include <sys/ioctl.h>
#include <sys/socket.h>

#include <limits>

#include "sandbox/refusals.hpp"
#include "sandbox/supervisor/usage.hpp"

namespace judge::sandbox {
namespace {

void respond(int listener, seccomp_notif_resp response) {
    ::ioctl(listener, SECCOMP_IOCTL_NOTIF_SEND, &response);
}

}  // namespace

std::optional<Notice> take_notice(int listener, pid_t program) {
    // With room for a later kernel's longer structure.
    struct {
        seccomp_notif notification;
        char spare[256];
    } received{};
    if (::ioctl(listener, SECCOMP_IOCTL_NOTIF_RECV, &received) != 0) {
        return std::nullopt;
    }
    const seccomp_data& call = received.notification.data;
    Notice notice{.id = received.notification.id};
    const bool signals = call.nr == SYS_kill || call.nr == SYS_tgkill;
    if (signals && call.args[0] <= std::numeric_limits<pid_t>::max()) {
        notice.sender = static_cast<pid_t>(received.notification.pid);
        notice.target = static_cast<pid_t>(call.args[0]);
        notice.is_for_a_thread = call.nr == SYS_tgkill;
        notice.signal = static_cast<int>(call.args[notice.is_for_a_thread ? 2 : 1]);
    }
    if (call.nr == SYS_mmap && (call.args[3] & MAP_SHARED) == 0) {
        notice.allocation = call.args[1];
    } else if (notice.target == program) {
        notice.kills_itself = true;
    } else if (call.nr == SYS_socket && call.args[0] == AF_UNIX) {
        notice.refusal = Refusal::kLocalSocket;
    } else {
        for (const RefusedCall& refused : kRefusedCalls) {
            if (refused.number == call.nr) {
                notice.refusal = refused.purpose;
            }
        }
    }
    return notice;
}

void refuse(int listener, const Notice& notice, int error) {
    respond(listener, {.id = notice.id, .error = -error});
}

bool deliver_within_run(int listener, const Notice& notice) {
    if (notice.target == 0) {
        return false;
    }
    if (is_thread_of(notice.target, notice.sender)) {
        respond(listener, {.id = notice.id, .flags = SECCOMP_USER_NOTIF_FLAG_CONTINUE});
        return true;
    }
    // By descriptor: once the target is reaped, its id may go to a process outside the run.
    const UniqueFd target(static_cast<int>(::syscall(SYS_pidfd_open, notice.target, 0)));
    if (notice.is_for_a_thread || !target || !is_own_descendant(notice.target)) {
        return false;
    }
    const bool sent =
        ::syscall(SYS_pidfd_send_signal, target.get(), notice.signal, nullptr, 0) == 0;
    respond(listener, {.id = notice.id, .error = sent ? 0 : -errno});
    return true;
}

}  // namespace judge::sandbox
