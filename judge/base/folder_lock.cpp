#include "base/folder_lock.hpp"

#include <fcntl.h>
#include <sys/file.h>

#include <thread>

#include "base/interrupt.hpp"

namespace judge {

UniqueFd lock_folder(const fs::path& folder) {
    const std::string step = "lock " + folder.string();
    UniqueFd lock(checked(::open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC), step));
    // A blocking flock() would be deaf to a Ctrl-C that another thread receives.
    while (::flock(lock.get(), LOCK_EX | LOCK_NB) != 0) {
        checked(errno == EWOULDBLOCK ? 0 : -1, step);
        throw_if_interrupted();
        std::this_thread::sleep_for(20ms);
    }
    return lock;
}

}  // namespace judge
