#include "base/zip_writer.hpp"
#include "cli/commands/commands.hpp"
#include "cli/data_folder.hpp"
#include "cli/serving.hpp"
#include "problem/course/material.hpp"
#include "problem/unpacked.hpp"
#include "report/json_report.hpp"
#include "worker/snapshot.hpp"

namespace judge::cli {
namespace {

int report_copy(Context& context, const std::string& file, const Text& words) {
    if (context.options().json) {
        context.out().print_json({{"schema", report::kReportSchema}, {"file", file}});
    } else {
        context.out().print(words);
    }
    return kExitSuccess;
}

// Either database is saved as an SQLite file.
void save_database(Context& context, const Arguments& arguments, const fs::path& file) {
    const std::optional<std::string> url = arguments.find("--database");
    if (!url) {
        const fs::path data = data_folder(context, arguments);
        refuse_if_moved(data);
        return store::back_up_sqlite_store(data / kDatabaseName, file);
    }
    const std::shared_ptr<const fs::path> scratch = problem::make_scratch_folder();
    store::open_postgres_store(*url, store::Migrating::kNever)
        ->copy_to(*store::open_sqlite_store(*scratch / kDatabaseName));
    store::back_up_sqlite_store(*scratch / kDatabaseName, file);
}

// Where a problem's files are broken or refused, an earlier revision serves, and must go on
// serving.
void add_revisions_that_differ(ZipWriter& zip, const Course& course, const fs::path& data) {
    for (const std::string& id : course.problem_ids()) {
        const fs::path served = worker::newest_snapshot(data / "revisions" / id);
        if (!served.empty() && !worker::has_same_files(course, id, served)) {
            zip.add_folder("server-data/revisions/" + id + "/" + served.filename().string() + "/",
                           served, [](const fs::path&) { return true; });
        }
    }
}

int back_up_server(Context& context, const Arguments& arguments) {
    const std::string& file = arguments.get("FILE");
    if (fs::exists(file)) {
        throw UserError(say("store.backup_exists", file));
    }
    if (!arguments.has("--with-course")) {
        save_database(context, arguments, file);
        return report_copy(context, file, say("backup.done", file));
    }
    const std::shared_ptr<const fs::path> scratch = problem::make_scratch_folder();
    save_database(context, arguments, *scratch / kDatabaseName);
    const fs::path& root = context.course().root();
    const std::set<fs::path> left{
        fs::weakly_canonical(fs::absolute(data_folder(context, arguments))), root / "server-data",
        root / ".git", root / "build"};
    ZipWriter zip(file, 0600);
    zip.add_folder("server-data/", *scratch, [](const fs::path&) { return true; });
    zip.add_text("server-data/.gitignore", kIgnoreAll);
    add_revisions_that_differ(zip, context.course(), data_folder(context, arguments));
    zip.add_folder("", root, [&](const fs::path& path) {
        // The site makes a working copy's links anew.
        const bool is_site_link =
            is_within(path, root / problem::kEditsFolder) && fs::is_symlink(path);
        return !left.contains(path) && !is_site_link &&
               !path.filename().string().starts_with(".staged-");
    });
    zip.publish();
    return report_copy(context, file, say("backup.done_zip", file));
}

void copy_to_postgres(const fs::path& file, const std::string& url) {
    // A copy is migrated, so that the file stays as it is.
    const std::shared_ptr<const fs::path> scratch = problem::make_scratch_folder();
    store::back_up_sqlite_store(file, *scratch / kDatabaseName);
    store::open_sqlite_store(*scratch / kDatabaseName)->copy_to(*store::open_postgres_store(url));
}

void restore_to_postgres(const fs::path& file, const std::string& url) {
    const fs::path folder = fs::absolute(file).parent_path();
    const bool can_be_served =
        file.filename() == kDatabaseName && fs::exists(file) && ::access(folder.c_str(), W_OK) == 0;
    if (!can_be_served) {
        return copy_to_postgres(file, url);
    }
    refuse_if_moved(folder, url);
    const UniqueFd lock = store::lock_sqlite_store(file);  // or later submissions would be lost
    copy_to_postgres(file, url);
    note_move(folder, url);
}

void restore_to_folder(const fs::path& file, const fs::path& data) {
    if (file.filename() == kDatabaseName) {
        refuse_if_moved(fs::absolute(file).parent_path());
    }
    make_data_folder(data);
    const UniqueFd lock = store::lock_sqlite_store(data / kDatabaseName);
    store::back_up_sqlite_store(file, data / kDatabaseName);
    forget_move(data);
}

int restore_server(Context& context, const Arguments& arguments) {
    const std::string& file = arguments.get("FILE");
    if (const std::optional<std::string> url = arguments.find("--database")) {
        restore_to_postgres(file, *url);
    } else {
        restore_to_folder(file, data_folder(context, arguments));
    }
    return report_copy(context, file, say("backup.restored", file));
}

}  // namespace

CommandSpec backup_command() {
    return {.name = "backup",
            .help = say("help.backup"),
            .positionals = {{"FILE", say("help.backup.file")}},
            .options = {data_option(), database_option()},
            .flags = {{"--with-course", say("help.backup.course")}},
            .run = back_up_server};
}

CommandSpec restore_command() {
    return {.name = "restore",
            .help = say("help.restore"),
            .positionals = {{"FILE", say("help.restore.file")}},
            .options = {data_option(), database_option()},
            .run = restore_server};
}

}  // namespace judge::cli
