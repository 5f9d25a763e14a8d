#pragma once

#include "base/files.hpp"
#include "term/calendar.hpp"

namespace judge::worker {

// The renames in course.json, and which of them a folder of snapshots has followed. Any number of
// threads may use it.
class RenameLog {
public:
    // `key` is the same in every process, and no other rename has it.
    using Follow = std::function<void(const term::Rename& rename, const Digest& key)>;

    RenameLog(const Course& course, const fs::path& snapshots)
        : course_(course), file_(snapshots / ".renames") {}

    // Calls `follow` for each that is new, the oldest first. Quick if course.json is as it was.
    void catch_up(const Follow& follow);

    // What the problem is called now, if its id is gone. Else `id`.
    std::string present_id(const std::string& id);
    std::set<std::string> former_ids();

private:
    const Course& course_;
    const fs::path file_;
    std::mutex mutex_;
    Digest examined_;
    std::vector<term::Rename> renames_;
};

}  // namespace judge::worker
