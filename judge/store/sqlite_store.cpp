#include "store/sqlite_store.hpp"

#include <sys/file.h>

#include <cstring>

#include "store/schema.hpp"

namespace judge {
namespace {

constexpr mode_t kPrivateFile = 0600;

UniqueFd open_or_make_private(const fs::path& file) {
    UniqueFd opened(::open(file.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, kPrivateFile));
    if (!opened) {
        throw UserError(say("store.cannot_write", file.string(), std::strerror(errno)));
    }
    return opened;
}

// The lock is on a file of its own: closing any descriptor of a database drops SQLite's locks.
UniqueFd take_database(const fs::path& file) {
    UniqueFd lock = open_or_make_private(fs::weakly_canonical(file).string() + ".lock");
    if (::flock(lock.get(), LOCK_EX | LOCK_NB) != 0) {
        throw UserError(errno == EWOULDBLOCK
                            ? say("store.in_use", file.string())
                            : say("store.cannot_write", file.string(), std::strerror(errno)));
    }
    open_or_make_private(file);  // SQLite gives its other files the same mode
    return lock;
}

void sync_folder_of(const fs::path& file) {
    const UniqueFd folder(::open(fs::absolute(file).parent_path().c_str(), O_RDONLY | O_CLOEXEC));
    ::fsync(folder.get());  // not every file system can
}

}  // namespace

SqliteStore::SqliteStore(const fs::path& file)
    : lock_(take_database(file)), writer_(file), reader_(file) {
    migrate(writer_, file.string());
    // Claims are in memory, so a server that dies leaves none behind.
    writer_.run_script(R"(
        PRAGMA journal_mode = WAL;
        PRAGMA synchronous = FULL;
        PRAGMA foreign_keys = ON;
        PRAGMA temp_store = MEMORY;
        CREATE TEMP TABLE claims (job INTEGER PRIMARY KEY, user INTEGER NOT NULL);
        CREATE TEMP VIEW waiting AS SELECT * FROM jobs WHERE id NOT IN (SELECT job FROM claims);)");
}

std::unique_ptr<Store> open_sqlite_store(const fs::path& file) {
    return std::make_unique<SqliteStore>(file);
}

void back_up_sqlite_store(const fs::path& file, const fs::path& target) try {
    if (!fs::is_regular_file(file)) {
        throw UserError(say("store.missing", file.string()));
    }
    if (!fs::exists(target)) {
        StagedFile copy(target, kPrivateFile);
        Database(file).run("VACUUM INTO ?", fs::read_symlink(path_of_fd(copy.fd())).string());
        checked(::fsync(copy.fd()), "write");
        if (copy.publish_if_new()) {
            return sync_folder_of(target);
        }
    }
    throw UserError(say("store.backup_exists", target.string()));
} catch (const std::system_error& error) {
    throw UserError(
        say("store.cannot_back_up", file.string(), target.string(), error.code().message()));
}

}  // namespace judge
