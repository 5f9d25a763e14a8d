#include "sandbox/supervisor/notices.hpp"

#include <linux/seccomp.h>
#include <sys/ioctl.h>
#include <sys/socket.h>

#include "sandbox/refusals.hpp"

namespace judge::sandbox {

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
    if (call.nr == SYS_mmap && (call.args[3] & MAP_SHARED) == 0) {
        notice.allocation = call.args[1];
    } else if ((call.nr == SYS_kill || call.nr == SYS_tgkill) &&
               call.args[0] == static_cast<std::uint64_t>(program)) {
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

void refuse(int listener, const Notice& notice) {
    seccomp_notif_resp response{.id = notice.id, .error = -EPERM};
    ::ioctl(listener, SECCOMP_IOCTL_NOTIF_SEND, &response);
}

}  // namespace judge::sandbox
