#include "base/staging.hpp"

#include <gmock/gmock.h>
#include <sys/resource.h>

#include <csignal>

#include "base/cache.hpp"
#include "tests/support/temp_folder.hpp"

namespace judge {
namespace {

std::ptrdiff_t count_of_files(const fs::path& folder) {
    return std::distance(fs::directory_iterator(folder), {});
}

void die_while_writing(const fs::path& target) {
    StagedFile file(target);
    file.append("half");
    std::raise(SIGKILL);
}

TEST(Staging, TheNextWriterClearsWhatAKilledOneLeftAndNothingElse) {
    const tests::TempFolder folder;
    // Under another spelling, so that the folder is new to the last writer.
    StagedFile live(folder.path() / "." / "live");
    folder.write(".staged-notes", "mine");
    EXPECT_EXIT(die_while_writing(folder.path() / "dead"), testing::KilledBySignal(SIGKILL), "");
    ASSERT_EQ(count_of_files(folder.path()), 3);

    write_file(folder.path() / "././next", "");
    live.append("whole");
    live.publish();
    EXPECT_EQ(folder.read("live"), "whole");
    EXPECT_EQ(folder.read(".staged-notes"), "mine");
    EXPECT_EQ(count_of_files(folder.path()), 3);
}

TEST(Staging, TheCacheClearsAbandonedFilesUnderItsLimitAndSparesLiveOnesOverIt) {
    const tests::TempFolder folder;
    const fs::path kind = folder.path() / "kind";
    StagedFile live(kind / "live.entry");
    EXPECT_EXIT(die_while_writing(kind / "dead.entry"), testing::KilledBySignal(SIGKILL), "");
    ASSERT_EQ(count_of_files(kind), 2);
    const Cache cache(folder.path(), kGiB);
    cache.shrink_to(kGiB);
    EXPECT_EQ(count_of_files(kind), 1);
    cache.shrink_to(0);
    EXPECT_EQ(cache.total_usage().entries, 0);
    EXPECT_TRUE(live.publish_if_new());
}

// Exits with the number of ways to append whose complaint names the file.
void append_without_room(const fs::path& target) {
    const Blob content = Blob::of("too long");
    StagedFile file(target);
    std::signal(SIGXFSZ, SIG_IGN);
    const rlimit room{4, 4};
    ::setrlimit(RLIMIT_FSIZE, &room);
    const auto names_it = [&](const auto& bytes) {
        try {
            file.append(bytes);
        } catch (const std::system_error& error) {
            return testing::Value(error.what(), testing::HasSubstr(target.string())) ? 1 : 0;
        }
        return 0;
    };
    ::_exit(names_it(content) + names_it(content.text()));
}

TEST(Staging, AFailedWriteNamesTheTarget) {
    const tests::TempFolder folder;
    EXPECT_EXIT(append_without_room(folder.path() / "marks"), testing::ExitedWithCode(2), "");
}

}  // namespace
}  // namespace judge
