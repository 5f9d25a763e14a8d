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

std::string RenameLog::present_id(std::string id) {
    const std::lock_guard lock(mutex_);
    // An id that several problems had means the last of them.
    const auto last =
        std::ranges::find(renames_.rbegin(), renames_.rend(), id, &term::Rename::from);
    if (last == renames_.rend() || course_.has(id)) {
        return id;
    }
    for (auto rename = last.base() - 1; rename != renames_.end(); ++rename) {
        id = rename->from == id ? rename->to : id;
    }
    return id;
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
