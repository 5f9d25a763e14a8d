#include "base/files.hpp"

#include <gtest/gtest.h>

#include <csignal>

#include "base/error.hpp"
#include "base/hash.hpp"
#include "base/interrupt.hpp"
#include "base/strings.hpp"
#include "tests/support/process.hpp"
#include "tests/support/temp_folder.hpp"

namespace judge {
namespace {

std::string complaint_about(const fs::path& path, Bytes limit = kKiB) {
    try {
        read_text_file(path, limit);
        return "no complaint";
    } catch (const UserError& error) {
        return replace_all(error.what(), path.string(), "FILE");
    }
}

TEST(Files, TextIsReadAsEditorsSaveIt) {
    const tests::TempFolder folder;
    EXPECT_EQ(read_text_file(folder.write("a", "\xEF\xBB\xBFx\r\ny\r\n"), 9), "x\ny\n");
    EXPECT_EQ(read_text_file(folder.write("empty", ""), 0), "");
}

TEST(Files, ComplaintsNameTheFileAndTheCause) {
    const tests::TempFolder folder;
    EXPECT_EQ(complaint_about(folder.path() / "no"), "cannot read FILE: No such file or directory");
    EXPECT_EQ(complaint_about(folder.path()), "FILE is a folder, not a file");
    EXPECT_EQ(complaint_about(folder.write("a", "123"), 2),
              "FILE is larger than the limit of 2 bytes");
    EXPECT_EQ(complaint_about("/dev/zero"), "FILE is larger than the limit of 1 KiB");
    EXPECT_TRUE(contains(complaint_about(folder.write("a", "\xFF\xFEx")), "UTF-16"));
    EXPECT_TRUE(contains(complaint_about(folder.write("a", {"\177ELF\0", 5})), "binary"));
}

TEST(Files, APipeIsReadToItsEnd) {
    Pipe pipe;
    write_all(pipe.writer.get(), "piped");
    pipe.writer.reset();
    EXPECT_EQ(open_file(path_of_fd(pipe.reader.get()), 5).text(), "piped");
}

TEST(Files, CtrlCEndsTheWaitForAPipe) {
    const tests::TempFolder folder;
    ASSERT_EQ(::mkfifo((folder.path() / "pipe").c_str(), 0600), 0);
    tests::Process reader([&] {
        catch_interrupts();
        write_all(STDOUT_FILENO, "ready");
        try {
            open_file(folder.path() / "pipe", kKiB);
        } catch (const Interrupted&) {
            return interrupting_signal();
        }
        return 0;
    });
    ASSERT_TRUE(tests::eventually([&] { return !reader.out().empty(); }));
    reader.signal(SIGINT);
    EXPECT_EQ(reader.wait().exit_status, SIGINT);
}

TEST(Files, AStagedFileAppearsWholeOrNotAtAll) {
    const tests::TempFolder folder;
    const fs::path target = folder.write("file", "old");
    StagedFile(target).append("abandoned");
    EXPECT_FALSE(StagedFile(target).publish_if_new());
    EXPECT_EQ(folder.read("file"), "old");
    EXPECT_EQ(std::distance(fs::directory_iterator(folder.path()), {}), 1);

    StagedFile file(target);
    file.append("n");
    file.append(Blob::of("ew"));
    file.publish();
    EXPECT_EQ(folder.read("file"), "new");
    EXPECT_TRUE(StagedFile(folder.path() / "deep/er").publish_if_new());
}

TEST(Files, ListingIsInNaturalOrderWithoutClutter) {
    const tests::TempFolder folder;
    for (const char* name : {"10.in", "2.in", ".git", "2.in~", "#2.in#", "2.in:Zone.Identifier"}) {
        folder.write(name, "");
    }
    const auto entries = list_folder(folder.path());
    ASSERT_EQ(entries.size(), 2U);
    EXPECT_EQ(entries[0].path().filename(), "2.in");
    EXPECT_TRUE(list_folder(folder.path() / "missing").empty());
}

TEST(Files, WithinGoesByWholeNames) {
    EXPECT_TRUE(is_within("/a/b", "/a"));
    EXPECT_TRUE(is_within("/a", "/a"));
    EXPECT_TRUE(is_within("/a/b", "/a/"));
    EXPECT_TRUE(is_within("/a", "/"));
    EXPECT_FALSE(is_within("/ab", "/a"));
    EXPECT_FALSE(is_within("/a", "/a/b"));
}

TEST(Hash, IsBlake2bAndKeepsPartsApart) {
    EXPECT_EQ(hash_of("abc"), "bddd813c634239723171ef3fee98579b94964e3bb1cb3e427262c8c068d52319");
    const std::string several_chunks(300'000, 'x');
    EXPECT_EQ(hash_of(Blob::of(several_chunks)), hash_of(several_chunks));
    EXPECT_NE(key_of("ab", "c"), key_of("a", "bc"));
    EXPECT_NE(random_token(), random_token());
}

}  // namespace
}  // namespace judge
