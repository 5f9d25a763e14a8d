#include "worker/rename_log.hpp"

#include "base/strings.hpp"

namespace judge::worker {

void RenameLog::catch_up(const Follow& follow) {
    const std::lock_guard lock(mutex_);
    const fs::path settings = course_.root() / problem::kCourseFile;
    std::error_code missing;
    const Digest stamp = key_of(fs::last_write_time(settings, missing).time_since_epoch().count(),
                                fs::file_size(settings, missing));
    if (missing || stamp == examined_) {
        return;
    }
    try {
        renames_ = term::read_calendar(course_).renames;
    } catch (const Error&) {
        // The calendar tells the instructor.
    }
    std::string followed = fs::exists(file_) ? open_file(file_, kMiB).text() : "";
    for (auto rename = renames_.begin(); rename != renames_.end(); ++rename) {
        // Two within a second may be equal.
        const Digest key = key_of(rename->from, rename->to, rename->at,
                                  std::count(renames_.begin(), rename, *rename));
        if (!contains(followed, key)) {
            follow(*rename, key);
            write_file(file_, followed.append(key).append("\n"));
        }
    }
    examined_ = stamp;
}

std::string RenameLog::present_id(const std::string& id) {
    const std::lock_guard lock(mutex_);
    const std::string renamed = term::id_after(renames_, id);
    return renamed == id || course_.has(id) ? id : renamed;
}

std::set<std::string> RenameLog::former_ids() {
    const std::lock_guard lock(mutex_);
    std::set<std::string> ids;
    for (const term::Rename& rename : renames_) {
        ids.insert(rename.from);
    }
    return ids;
}

}  // namespace judge::worker
