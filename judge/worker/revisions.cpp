#include "worker/revisions.hpp"

#include <algorithm>
#include <atomic>

#include "base/interrupt.hpp"
#include "base/strings.hpp"
#include "engine/lab/listing.hpp"
#include "problem/course/shared_tests.hpp"
#include "worker/shared_snapshots.hpp"
#include "worker/snapshot.hpp"

namespace judge::worker {

// Its folder goes when it is replaced and the last job on it has ended.
struct Snapshot {
    explicit Snapshot(fs::path path) : folder(std::move(path)) {}
    Snapshot(const Snapshot&) = delete;
    ~Snapshot() {
        if (std::error_code ignored; is_replaced) {
            fs::remove_all(folder, ignored);
        }
    }

    const fs::path folder;
    std::atomic<bool> is_replaced = false;
};

namespace {

std::shared_ptr<ServedProblem> serve(Engine& engine, const std::shared_ptr<Snapshot>& snapshot,
                                     const std::string& id) {
    return std::make_shared<ServedProblem>(
        engine, std::shared_ptr<const fs::path>(snapshot, &snapshot->folder), id);
}

}  // namespace

ServedProblem::ServedProblem(Engine& engine, std::shared_ptr<const fs::path> copy,
                             const std::string& id)
    : snapshot(std::move(copy)), revision(engine, Course(*snapshot).load(id)) {}

struct Revisions::Slot {
    std::mutex loading;  // held through a copy, while `served` can still be had
    std::shared_ptr<Snapshot> snapshot;
    std::mutex swapping;
    std::shared_ptr<ServedProblem> served;  // made when it is first wanted
    Digest examined;                        // the stamp of the files that `fault` is about
    Text fault;
    Digest compared;  // the stamp and the snapshot that `is_same` is about
    bool is_same = false;

    std::map<fs::path, std::weak_ptr<Snapshot>> in_use;

    fs::path folder() const { return snapshot ? snapshot->folder : fs::path(); }

    // All who use a folder share one Snapshot, so that none removes it under another.
    std::shared_ptr<Snapshot> snapshot_at(const fs::path& path) {
        std::erase_if(in_use, [](const auto& entry) { return entry.second.expired(); });
        std::shared_ptr<Snapshot> found = in_use[path].lock();
        in_use[path] = found = found ? found : std::make_shared<Snapshot>(path);
        return found;
    }

    void replace(const std::shared_ptr<Snapshot>& next, bool removes_old) {
        if (snapshot) {
            snapshot->is_replaced = removes_old;
        }
        if (next) {
            next->is_replaced = false;
        }
        snapshot = next;
    }

    std::shared_ptr<ServedProblem> get() {
        const std::lock_guard lock(swapping);
        return served;
    }

    void set(std::shared_ptr<ServedProblem> next) {
        const std::lock_guard lock(swapping);
        served.swap(next);
    }
};

Revisions::Revisions(Engine& engine, const Course* course, fs::path folder, Store* shared)
    : engine_(engine), course_(course), shared_(shared), folder_(std::move(folder)) {
    if (course == nullptr) {
        return;
    }
    renames_.emplace(*course, folder_);
    follow_renames();
    const std::vector<std::string> ids = course->problem_ids();
    for (const fs::directory_entry& entry : list_folder(folder_)) {
        if (std::ranges::count(ids, entry.path().filename().string()) == 0) {
            fs::remove_all(entry);
        }
    }
    for (const std::string& id : ids) {
        start(id);
    }
}

Revisions::~Revisions() = default;

Revisions::Slot& Revisions::slot(const std::string& id) {
    const std::lock_guard lock(mutex_);
    std::unique_ptr<Slot>& found = slots_[id];
    return *(found ? found : found = std::make_unique<Slot>());
}

// Empty if there is none.
fs::path Revisions::last_good(const std::string& id, Slot& own) {
    try {
        if (const auto published =
                shared_ != nullptr ? published_snapshot(*shared_, id) : std::nullopt) {
            fetch_snapshot(*shared_, published->hash, folder_ / id / published->stamp);
            return folder_ / id / published->stamp;
        }
    } catch (const JudgeError&) {
        // It is damaged, and this server's own copy stands in.
    }
    return own.snapshot ? own.folder() : newest_snapshot(folder_ / id);
}

void Revisions::start(const std::string& id) {
    Slot& own = slot(id);
    fs::path chosen = last_good(id, own);
    try {
        own.examined = stamp_of_problem(*course_, id);
        chosen = take_snapshot(engine_, *course_, id, folder_ / id, chosen);
    } catch (const std::exception& error) {
        throw_if_interrupted();
        own.fault = text_of(error);
    }
    for (const fs::directory_entry& entry : list_folder(folder_ / id)) {
        if (entry.path() != chosen) {
            fs::remove_all(entry);
        }
    }
    if (!chosen.empty()) {
        fs::last_write_time(chosen, fs::file_time_type::clock::now());
    }
    own.snapshot = chosen.empty() ? nullptr : own.snapshot_at(chosen);
    if (shared_ != nullptr && !chosen.empty()) {
        publish_snapshot(*shared_, id, chosen);
    }
}

// The revision that served goes on serving, so that a rename takes no other edit with it.
void Revisions::hand_over(const term::Rename& rename, Slot& old) {
    const fs::path last = last_good(rename.from, old);
    if (last.empty()) {
        return;
    }
    old.replace(old.snapshot_at(last), true);
    Slot& own = slot(rename.to);
    const std::lock_guard lock(own.loading);
    const bool is_in_use = !last_good(rename.to, own).empty() && course_->has(rename.to);
    const std::shared_ptr<Snapshot> next =
        own.snapshot_at(renamed_snapshot(last, rename.from, rename.to, folder_ / rename.to));
    // The work may have been moved to a problem that was there before.
    if (is_in_use && !has_same_files(*course_, rename.to, next->folder)) {
        next->is_replaced = next != own.snapshot;
        return;
    }
    if (shared_ != nullptr) {
        publish_snapshot(*shared_, rename.to, next->folder);
    }
    own.set(nullptr);
    own.replace(next, true);
}

void Revisions::follow_renames() {
    if (!renames_) {
        return;
    }
    renames_->catch_up([&](const term::Rename& rename, const Digest& key) {
        if (rename.from == rename.to || contains(rename.from + rename.to, "/") ||
            rename.from.starts_with('.') || rename.to.starts_with('.') || rename.from.empty() ||
            rename.to.empty()) {
            return;  // a slip in course.json
        }
        Slot& old = slot(rename.from);
        const std::lock_guard lock(old.loading);
        const std::string done = "passing/renamed/" + key;
        if (shared_ == nullptr || !shared_->get(done)) {
            try {
                hand_over(rename, old);
            } catch (const fs::filesystem_error&) {
                // The problem is then taken from the course, as a new one is.
            }
            if (shared_ != nullptr) {
                retire_snapshot(*shared_, rename.from);
                shared_->put(done, rename.to);
            }
        }
        // Another problem may get the id.
        old.set(nullptr);
        old.replace(nullptr, true);
    });
}

std::set<std::string> Revisions::former_ids() {
    return renames_ ? renames_->former_ids() : std::set<std::string>();
}

void Revisions::follow_store(const std::string& id, Slot& own) {
    const auto folder_of = [&](const PublishedSnapshot& snapshot) {
        return folder_ / id / (course_ != nullptr ? snapshot.stamp : snapshot.hash);
    };
    std::optional<PublishedSnapshot> published = published_snapshot(*shared_, id);
    const std::shared_ptr<ServedProblem> present = own.get();
    if (!published && course_ == nullptr) {
        published = retired_snapshot(*shared_, id);
        if (!published) {
            throw JudgeError(say("worker.no_revision", id));
        }
    }
    if (!published || (present && *present->snapshot == folder_of(*published))) {
        return;
    }
    const std::lock_guard lock(own.loading);
    published =
        published_snapshot(*shared_, id).value_or(*published);  // a reload may have held the lock
    if (own.folder() != folder_of(*published)) {
        fetch_snapshot(*shared_, published->hash, folder_of(*published));
        const std::shared_ptr<Snapshot> next = own.snapshot_at(folder_of(*published));
        own.set(serve(engine_, next, id));
        own.replace(next, course_ != nullptr);  // workers share their folder
    }
}

std::shared_ptr<ServedProblem> Revisions::served(const std::string& asked) {
    follow_renames();
    const std::string id = renames_ ? renames_->present_id(asked) : asked;
    Slot& own = slot(id);
    if (shared_ != nullptr) {
        follow_store(id, own);
    }
    if (std::shared_ptr<ServedProblem> ready = own.get()) {
        return ready;
    }
    const std::lock_guard lock(own.loading);
    if (!own.snapshot) {
        own.snapshot = own.snapshot_at(take_snapshot(engine_, *course_, id, folder_ / id, {}));
    }
    if (!own.get()) {
        const std::shared_ptr<ServedProblem> first = serve(engine_, own.snapshot, id);
        if (shared_ != nullptr && course_ != nullptr && !published_snapshot(*shared_, id)) {
            publish_snapshot(*shared_, id, own.snapshot->folder);
        }
        own.set(first);
    }
    return own.get();
}

std::shared_ptr<Revision> Revisions::current(const std::string& id) {
    const std::shared_ptr<ServedProblem> problem = served(id);
    return {problem, &problem->revision};
}

std::shared_ptr<Revision> Revisions::find(const std::string& id) try {
    return course_->has(id) ? current(id) : nullptr;
} catch (const std::exception&) {
    return nullptr;  // status() tells the instructor
}

std::shared_ptr<ServedProblem> Revisions::successor(const std::string& id, Slot& own,
                                                    const Course& from) {
    const std::shared_ptr<Snapshot> next =
        own.snapshot_at(take_snapshot(engine_, from, id, folder_ / id, own.folder()));
    next->is_replaced = next != own.snapshot;  // until it is adopted
    // After a crash, the newest folder is taken for the one that served.
    if (next != own.snapshot) {
        fs::last_write_time(next->folder, fs::file_time_type::clock::now() - 20 * 365 * 24h);
    }
    // Anew even if the files are the same, since a revision remembers the faults that it met.
    return serve(engine_, next, id);
}

std::shared_ptr<ServedProblem> Revisions::prepare(const std::string& id, const Course& from) {
    Slot& own = slot(id);
    const std::lock_guard lock(own.loading);
    return successor(id, own, from);
}

std::shared_ptr<ServedProblem> Revisions::prepare(const std::string& id) {
    follow_renames();
    Slot& own = slot(id);
    const std::lock_guard lock(own.loading);
    try {
        own.examined = stamp_of_problem(*course_, id);
        own.fault = {};
        return successor(id, own, *course_);
    } catch (const std::exception& error) {
        own.fault = text_of(error);
        throw;
    }
}

void Revisions::adopt(const std::shared_ptr<ServedProblem>& successor) {
    const std::string& id = successor->revision.problem().id;
    Slot& own = slot(id);
    std::unique_lock lock(own.loading);
    if (shared_ != nullptr) {
        publish_snapshot(*shared_, id, *successor->snapshot);
    }
    fs::last_write_time(*successor->snapshot, fs::file_time_type::clock::now());
    own.set(successor);
    own.replace(own.snapshot_at(*successor->snapshot), true);
    lock.unlock();
    // A group that is now hidden must not stay open through a problem with the same tests.
    for (const std::string& other : problem::SharedTests(*course_).others_of(id)) {
        if (const std::shared_ptr<Revision> revision = find(other);
            revision && problem::shows_hidden_group(revision->problem(),
                                                    successor->revision.problem().groups)) {
            reload(other);
        }
    }
}

Text Revisions::reload(const std::string& id) try {
    adopt(prepare(id));
    return {};
} catch (const std::exception& error) {
    return text_of(error);
}

bool Revisions::has_new_rules(const std::string& id) try {
    return term::ProblemRules::of(engine::with_unit_tests(engine_, course_->load(id))) !=
           term::ProblemRules::of(current(id)->problem());
} catch (const std::exception&) {
    return false;  // broken files do not reload, and a first revision replaces none
}

Revisions::Status Revisions::status(const std::string& id, const problem::SharedTests& shared) try {
    served(id);
    Slot& own = slot(id);
    const std::lock_guard lock(own.loading);
    const Digest stamp = stamp_of_problem(*course_, id, shared);
    if (own.folder().filename() == stamp) {
        return {};
    }
    // A rename changes the stamp, and nothing that a reload would take.
    if (const Digest pair = key_of(stamp, own.folder().native());
        std::exchange(own.compared, pair) != pair) {
        own.is_same = own.snapshot && has_same_files(*course_, id, own.folder());
    }
    if (own.is_same) {
        return {};
    }
    if (std::exchange(own.examined, stamp) != stamp) {
        own.fault = {};
        try {
            check_files(*course_, id, own.folder());
        } catch (const std::exception& error) {
            own.fault = text_of(error);
        }
    }
    return {true, own.fault};
} catch (const std::exception& error) {
    return {.fault = text_of(error)};
}

}  // namespace judge::worker
