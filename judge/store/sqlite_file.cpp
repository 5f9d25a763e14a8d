// The file of an SQLite store: making it, holding it, and copying it.

#include <sqlite3.h>
#include <sys/file.h>

#include <cstring>

#include "store/schema.hpp"
#include "store/store.hpp"

namespace judge::store {
namespace {

constexpr mode_t kPrivateFile = 0600;

UniqueFd open_or_make_private(const fs::path& file) {
    UniqueFd opened(::open(file.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, kPrivateFile));
    if (!opened) {
        throw UserError(say("store.cannot_write", file.string(), std::strerror(errno)));
    }
    return opened;
}

// SQLite would take an empty file for a new database, and the course would seem never to have run.
void refuse_if_emptied(const fs::path& file) {
    if (fs::exists(file) ? fs::is_empty(file) : fs::exists(file.string() + "-wal")) {
        throw UserError(say("store.damaged", file.string(), say("store.emptied")));
    }
}

// A backup is not in WAL mode, so a log beside it is another database's. SQLite would replay it.
void refuse_foreign_log(const fs::path& file) {
    constexpr size_t kWriteVersionOffset = 18;
    constexpr char kWithoutLog = 1;
    const std::string log = file.string() + "-wal";
    if (!fs::exists(log) || fs::is_empty(log)) {
        return;
    }
    const UniqueFd opened(::open(file.c_str(), O_RDONLY | O_CLOEXEC));
    if (char version = 0;
        ::pread(opened.get(), &version, 1, kWriteVersionOffset) == 1 && version == kWithoutLog) {
        throw UserError(say("store.leftover", log, file.string()));
    }
}

// They may hold the only copy of the latest submissions, so they are not removed.
void refuse_leftovers(const fs::path& file) {
    for (const char* ending : {"-wal", "-journal"}) {
        if (const std::string log = file.string() + ending; fs::exists(log)) {
            throw UserError(say("store.leftover", log, file.string()));
        }
    }
}

// Under its name it appears whole, so an empty one is never ours.
void create_database(const fs::path& file) {
    const std::string fresh = file.string() + ".new";
    fs::remove(fresh);
    open_or_make_private(fresh);  // SQLite gives its other files the same mode
    migrate(connect_sqlite(fresh), file.string());
    fs::rename(fresh, file);
}

UniqueFd take_database(const fs::path& file) {
    UniqueFd lock = lock_sqlite_store(file);
    refuse_if_emptied(file);
    refuse_foreign_log(file);
    if (!fs::exists(file)) {
        create_database(fs::weakly_canonical(file));
    }
    // Some programs unzip a backup without its modes.
    const UniqueFd database = open_or_make_private(file);
    if ((fs::status(file).permissions() & fs::perms::others_read) != fs::perms::none) {
        ::fchmod(database.get(), kPrivateFile);
    }
    return lock;
}

void sync_folder_of(const fs::path& file) {
    const UniqueFd folder(::open(fs::absolute(file).parent_path().c_str(), O_RDONLY | O_CLOEXEC));
    ::fsync(folder.get());  // not every file system can
}

class SqliteConnections final : public Connections {
public:
    explicit SqliteConnections(const fs::path& file)
        : file_(fs::absolute(file)), lock_(take_database(file)) {
        migrate(connect_sqlite(file), file.string());
        // With the lock held, a claim can only be that of a server that died.
        take(true)->run_script(
            "PRAGMA journal_mode = WAL; UPDATE jobs SET lease = 0, deaths = deaths + 1 WHERE lease "
            "!= 0");
    }
    ~SqliteConnections() override { close_all(); }  // before the lock goes

private:
    std::unique_ptr<Database> connect() override {
        std::unique_ptr<Database> database = connect_sqlite(file_);
        database->run_script("PRAGMA foreign_keys = ON; PRAGMA temp_store = MEMORY");
        return database;
    }

    const fs::path file_;
    const UniqueFd lock_;
};

}  // namespace

// The lock is on a file of its own: closing any descriptor of a database drops SQLite's locks.
UniqueFd lock_sqlite_store(const fs::path& file) {
    UniqueFd lock = open_or_make_private(fs::weakly_canonical(file).string() + ".lock");
    if (::flock(lock.get(), LOCK_EX | LOCK_NB) != 0) {
        throw UserError(errno == EWOULDBLOCK
                            ? say("store.in_use", file.string())
                            : say("store.cannot_write", file.string(), std::strerror(errno)));
    }
    return lock;
}

std::unique_ptr<Store> open_sqlite_store(const fs::path& file) try {
    return std::make_unique<Store>(std::make_unique<SqliteConnections>(file));
} catch (const DatabaseError& error) {
    if (error.code() == SQLITE_CORRUPT) {
        throw UserError(say("store.damaged", file.string(), error.text()));
    }
    throw;
}

void back_up_sqlite_store(const fs::path& file, const fs::path& target) try {
    if (!fs::is_regular_file(file)) {
        throw UserError(say("store.missing", file.string()));
    }
    refuse_if_emptied(file);
    refuse_foreign_log(file);
    if (!fs::exists(target)) {
        refuse_leftovers(target);
        StagedFile copy(target, kPrivateFile);
        connect_sqlite(file)->run("VACUUM INTO ?",
                                  fs::read_symlink(path_of_fd(copy.fd())).string());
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

}  // namespace judge::store
