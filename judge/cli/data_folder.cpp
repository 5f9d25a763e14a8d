#include "cli/data_folder.hpp"

#include <sys/stat.h>

#include <cstring>

#include "base/strings.hpp"
#include "store/change.hpp"
#include "store/postgres_url.hpp"

namespace judge::cli {
namespace {

constexpr std::string_view kMoveNote = "moved-to-postgresql";

fs::path usual_data_folder(const Course& course) {
    return course.root() / "server-data";
}

}  // namespace

fs::path data_folder(Context& context, const Arguments& arguments) {
    return arguments.has("--data") ? fs::path(arguments.get("--data"))
                                   : usual_data_folder(context.course());
}

void refuse_lost_course_file(const Course& course) {
    if (!fs::exists(course.root() / problem::kCourseFile) &&
        store::has_assignments(usual_data_folder(course) / kDatabaseName)) {
        throw UserError(say("term.file_missing"));
    }
}

void make_data_folder(const fs::path& folder) {
    constexpr mode_t kPrivateFolder = 0700;
    if (::mkdir(folder.c_str(), kPrivateFolder) == 0) {
        write_file(folder / ".gitignore", kIgnoreAll);
    } else if (errno != EEXIST) {
        throw UserError(say("store.cannot_write", folder.string(), std::strerror(errno)));
    }
}

void note_move(const fs::path& folder, const std::string& url) {
    write_file(folder / kMoveNote, store::postgres_address(url) + "\n");
}

void forget_move(const fs::path& folder) {
    fs::remove(folder / kMoveNote);
}

void refuse_if_moved(const fs::path& folder, const std::optional<std::string>& url) {
    const fs::path note = folder / kMoveNote;
    if (std::error_code unreadable; !fs::exists(note, unreadable)) {
        return;
    }
    const std::string address(trim(read_text_file(note, kMiB)));
    if (!url || store::postgres_address(*url) != address) {
        throw UserError(say("store.moved", address, note.string()));
    }
}

}  // namespace judge::cli
