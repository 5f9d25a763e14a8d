#pragma once

#include "explain/counterexample/inputs.hpp"
#include "problem/course/shared_tests.hpp"
#include "store/store.hpp"
#include "worker/rename_log.hpp"
#include "worker/visible_explanation.hpp"

namespace judge::worker {

// A revision on a snapshot of its own, so that no edit of the course can reach it.
struct ServedProblem {
    ServedProblem(Engine& engine, std::shared_ptr<const fs::path> copy, const std::string& id);

    std::shared_ptr<const fs::path> snapshot;
    Revision revision;
    explain::Inputs inputs{revision};
    VisibleProblem visible{revision};
};

// Which revision of each problem the server uses. It changes only by adopt(), and then whole. If
// the problem's files are broken, the last good revision serves, also after a restart. A renamed
// problem keeps its revision. Any number of threads may use it.
class Revisions {
public:
    // Takes a snapshot of each problem that changed since the last time, into `folder`.
    // A shared store says which one serves, so that all processes agree. A worker has no course,
    // and only asks for served().
    Revisions(Engine& engine, const Course* course, fs::path folder, Store* shared = nullptr);
    ~Revisions();

    // Throws if there never was a good one. Keep the pointer for as long as it is in use. A job may
    // still ask by the id from before a rename.
    std::shared_ptr<ServedProblem> served(const std::string& asked);
    std::shared_ptr<Revision> current(const std::string& id);
    // Null if the problem is gone, or never was good.
    std::shared_ptr<Revision> find(const std::string& id);

    // The revision of the files as they are, with each test that has changed checked. It does not
    // serve yet, and may be dropped. Throws if the files are broken; status() then tells of it too.
    std::shared_ptr<ServedProblem> prepare(const std::string& id);
    // The same for the files of another course, which are about to become these.
    std::shared_ptr<ServedProblem> prepare(const std::string& id, const Course& from);
    // Makes what prepare() gave serve, here and in the cluster. It also reloads the problems that
    // share a group which this one hides.
    void adopt(const std::shared_ptr<ServedProblem>& successor);
    // Both in turn. Returns why the files as they are cannot serve; nothing if they now do.
    Text reload(const std::string& id);

    // Whether a reload would change the points or what students see, which staff must confirm.
    bool has_new_rules(const std::string& id);

    struct Status {
        bool has_changed = false;  // the files, since the revision that serves
        Text fault;                // of the files as they are
    };
    Status status(const std::string& id, const problem::SharedTests& shared);
    Status status(const std::string& id) { return status(id, problem::SharedTests(*course_)); }

    // Any call above follows the renames in course.json too. Call this before jobs get a new id, so
    // that workers find its revision.
    void follow_renames();
    // For Revision::is().
    std::set<std::string> former_ids();

private:
    struct Slot;

    Slot& slot(const std::string& id);
    void start(const std::string& id);
    std::shared_ptr<ServedProblem> successor(const std::string& id, Slot& own, const Course& from);
    fs::path last_good(const std::string& id, Slot& own);
    void hand_over(const term::Rename& rename, Slot& old);
    void follow_store(const std::string& id, Slot& own);

    Engine& engine_;
    const Course* course_;
    Store* shared_;
    const fs::path folder_;
    std::optional<RenameLog> renames_;  // a worker has none
    std::mutex mutex_;
    std::map<std::string, std::unique_ptr<Slot>> slots_;
};

}  // namespace judge::worker
