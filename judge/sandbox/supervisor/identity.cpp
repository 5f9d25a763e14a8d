#include "sandbox/supervisor/identity.hpp"

#include <grp.h>
#include <linux/capability.h>
#include <sys/syscall.h>

#include "base/fd.hpp"

namespace judge::sandbox {

bool can_become_nobody() {
    if (::geteuid() != 0 || ::setgroups(0, nullptr) != 0) {
        return false;
    }
    // Only the saved ids change, so this can be undone.
    const bool possible = ::setresgid(-1, -1, kNobody) == 0 && ::setresuid(-1, -1, kNobody) == 0;
    checked(::setresuid(-1, -1, 0), "restore the user");
    checked(::setresgid(-1, -1, ::getegid()), "restore the group");
    return possible;
}

bool is_reachable_by_anyone(const std::string& path, mode_t access) {
    struct stat status {};
    if (::lstat(path.c_str(), &status) != 0 || (status.st_mode & access) != access) {
        return false;
    }
    const size_t slash = path.rfind('/');
    return slash == 0 || is_reachable_by_anyone(path.substr(0, slash), S_IXOTH);
}

void become_nobody() {
    checked(::setresgid(kNobody, kNobody, kNobody), "become the group nobody");
    checked(::setresuid(kNobody, kNobody, kNobody), "become the user nobody");
}

void drop_capabilities() {
    __user_cap_header_struct header{.version = _LINUX_CAPABILITY_VERSION_3};
    __user_cap_data_struct none[_LINUX_CAPABILITY_U32S_3] = {};
    checked(::syscall(SYS_capset, &header, none), "drop capabilities");
}

}  // namespace judge::sandbox
