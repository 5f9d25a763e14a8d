#include "cli/commands/watch.hpp"

#include <poll.h>

#include <thread>

#include "base/error.hpp"
#include "base/interrupt.hpp"
#include "base/strings.hpp"
#include "compile/source.hpp"
#include "intake/file_names.hpp"
#include "intake/listing.hpp"

namespace judge::cli {
namespace {

constexpr int kPollMilliseconds = 150;

struct Snapshot {
    std::string content;
    Digest problem_files;

    bool operator==(const Snapshot&) const = default;
};

// An editor's own files are left out by list_folder(). The watched file may lie in the folder too.
void add_stamps(Hasher& hasher, const fs::path& path, const fs::path& watched) {
    std::error_code gone;
    if (fs::equivalent(path, watched, gone)) {
        return;
    }
    if (fs::is_directory(path, gone)) {
        for (const fs::directory_entry& entry : list_folder(path)) {
            add_stamps(hasher, entry.path(), watched);
        }
    } else {
        hasher.add(path.string()).add(fs::file_size(path, gone));
        hasher.add(fs::last_write_time(path, gone).time_since_epoch().count());
    }
}

// Of a folder, only what could be part of a program: an IDE's own builds start no round.
std::string content_of(const fs::path& path, const Languages& languages) {
    if (!fs::is_directory(path) && !intake::is_zip_name(path.native())) {
        return open_file(path, kGiB).text(compile::kMaxSourceSize + 1);
    }
    Hasher hasher;
    for (const intake::FoundFile& file :
         intake::list_work(path, languages, {.links_within = path})) {
        if (file.kind == intake::FoundFile::Kind::kSource || intake::is_header(file.path)) {
            hasher.add(file.path).add(file.bytes.value_or(""));
        }
    }
    return hasher.finish();
}

Snapshot take_snapshot(const fs::path& file, const Languages& languages, const Problem& problem) {
    Hasher hasher;
    add_stamps(hasher, problem.folder, file);
    add_stamps(hasher, problem.tests_folder, file);
    return {content_of(file, languages), hasher.finish()};
}

// Empty while an editor is in the middle of saving.
std::optional<Snapshot> try_snapshot(const fs::path& file, const Languages& languages,
                                     const Problem& problem) {
    try {
        Snapshot snapshot = take_snapshot(file, languages, problem);
        return trim(snapshot.content).empty() ? std::nullopt : std::optional(std::move(snapshot));
    } catch (const std::exception&) {
        return std::nullopt;
    }
}

// A change counts once it has been seen twice, so that half a file is not judged.
std::optional<Snapshot> wait_for_change(const fs::path& file, const Languages& languages,
                                        const Problem& problem, const Snapshot& judged,
                                        const std::stop_token& give_up) {
    std::optional<Snapshot> earlier;
    while (!give_up.stop_requested() && interrupting_signal() == 0) {
        pollfd interrupt{interrupt_fd(), POLLIN, 0};
        ::poll(&interrupt, 1, kPollMilliseconds);
        std::optional<Snapshot> now = try_snapshot(file, languages, problem);
        if (now && now == earlier && *now != judged) {
            return now;
        }
        earlier = std::move(now);
    }
    return std::nullopt;
}

}  // namespace

void watch(const fs::path& file, const Languages& languages, const Problem& problem,
           const Round& round) {
    if (std::error_code missing; fs::is_other(file, missing)) {
        throw UserError(say("watch.not_a_file", file.string()));
    }
    for (Snapshot current = take_snapshot(file, languages, problem);;) {
        std::stop_source outdated;
        std::optional<Snapshot> next;
        std::jthread lookout([&](const std::stop_token& give_up) {
            try {
                next = wait_for_change(file, languages, problem, current, give_up);
            } catch (const Interrupted&) {
                // The main thread sees the same signal.
            }
            outdated.request_stop();
        });
        try {
            round(outdated.get_token());
        } catch (const Interrupted&) {
            // By a newer save or by a signal, which is told apart below.
        }
        lookout.join();
        throw_if_interrupted();
        current = next.value_or(current);
    }
}

}  // namespace judge::cli
