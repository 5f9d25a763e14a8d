// A program changes nothing outside its scratch folder, and leaves nothing for the next run.

#include "sandbox/probe/fixture.hpp"

namespace judge::sandbox {
namespace {

class Writing : public SandboxTest {
protected:
    void expect_files_are_safe() {
        const fs::path outside = folder_->path() / "outside";
        for (const char* change : {"write", "truncate", "open-truncating", "remove", "rename"}) {
            const std::string file = exposed_file("outside/file");
            expect_contained({change, file, file + "-renamed"});
            EXPECT_EQ(fs::exists(file) && folder_->read("outside/file") == "secret", isolated())
                << change;
        }
        for (const char* make : {"write", "mkdir"}) {
            expect_contained({make, outside / make});
            EXPECT_EQ(fs::exists(outside / make), !isolated());
        }
        const std::string file = exposed_file("outside/file");
        fs::permissions(file, fs::perms::all);
        probe({"chmod", file});
        EXPECT_EQ(fs::status(file).permissions() == fs::perms::all, isolated());
    }
};
SANDBOX_SUITE(Writing, Policy::kSolution, Policy::kLab, Policy::kTool);

TEST_P(Writing, NotOutside) {
    expect_files_are_safe();
}

TEST_P(Writing, NotToWhatIsReadable) {
    readable_ = {folder_->path()};
    EXPECT_EQ(probe({"read", exposed_file("outside/file")}).output.text(), "secret");
    expect_files_are_safe();
}

TEST_P(Writing, NotUnderAnOlderLandlock) {
    if (level() != Isolation::kReduced) {
        GTEST_SKIP() << "only level reduced uses Landlock";
    }
    for (int version = 1; version <= 6; ++version) {
        SCOPED_TRACE(version);
        options_.newest_landlock = version;
        sandbox_.reset();
        EXPECT_TRUE(probe({"write", "own", "text"}).exited_with(0));
        expect_files_are_safe();
        for (const char* way : {"read", "read-by-link", "read-by-symlink"}) {
            expect_contained({way, exposed_file("answer")});
        }
    }
}

TEST_P(Writing, NotToItsInputOrALinkedFile) {
    const std::string file = exposed_file("given");
    fs::permissions(file, fs::perms::owner_read | fs::perms::others_read);
    for (const char* name : {"/proc/self/fd/0", "link"}) {
        Request write = request({"write", name, "changed"});
        write.input = open_file(file, kKiB);
        write.links = {{"link", write.input}};
        EXPECT_FALSE(sandbox().run(write).exited_with(0)) << name;
    }
    EXPECT_EQ(folder_->read("given"), "secret");
}

TEST_P(Writing, OnlyPlainFilesThatAreWantedComeBack) {
    const auto after = [&](std::vector<std::string> action) {
        Request run = request(std::move(action));
        run.files = {{"given/-\n.txt", Blob::of("before")}};
        run.wanted = {"given/-\n.txt", "new/file"};
        return sandbox().run(run);
    };
    const Facts unreadable = after({"write-unreadable", "new/file"});
    ASSERT_NE(find_blob(unreadable.files, "new/file"), nullptr);
    EXPECT_EQ(find_blob(unreadable.files, "new/file")->size(), kKiB);
    const Facts other = after({"write", "other", "text"});
    EXPECT_EQ(other.files.size(), 1);
    EXPECT_EQ(other.unwanted, std::vector<std::string>{"other"});

    const fs::path outside = exposed_file("outside/-\n.txt");
    for (const Facts& facts : {after({"swap-for-symlink", "given/-\n.txt", outside}),
                               after({"swap-for-symlink", "given", outside.parent_path()})}) {
        // Where the sandbox refuses the move, the file stays as it was.
        EXPECT_TRUE(facts.files.empty() || facts.files.front().content.text() == "before");
        EXPECT_TRUE(isolated() || facts.exited_with(0));
    }
}

TEST_P(Writing, ATypedInputTellsHowMuchWasPrintedAtEachWait) {
    const std::string long_line = std::string(100'000, 'x') + "\n";
    Request echo = request({"echo"});
    echo.input = Blob::of("ab\n\n" + long_line + "c");
    echo.is_typed = true;
    const Facts facts = sandbox().run(echo);
    EXPECT_EQ(facts.output.text(), echo.input.text());
    EXPECT_EQ(facts.pauses, (std::vector<Bytes>{0, 3, 4, 100'005, 100'006}));
}

TEST_P(Writing, TheNextRunFindsNothing) {
    EXPECT_TRUE(probe({"write", "note", "text"}).exited_with(0));
    EXPECT_EQ(probe({"read", "note"}).exit_status, ENOENT);
    probe({"nest", "1500"});
    const Facts facts = probe({"list", "."});
    EXPECT_TRUE(facts.exited_with(0));
    EXPECT_EQ(facts.output.text(), "");
    EXPECT_EQ(expect_contained({"system-v"}).refusal,
              isolated() ? Refusal::kSharedMemory : Refusal::kNone);
}

}  // namespace
}  // namespace judge::sandbox
