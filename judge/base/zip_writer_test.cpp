#include "base/zip_writer.hpp"

#include <gtest/gtest.h>

#include "base/archive.hpp"
#include "tests/support/temp_folder.hpp"

namespace judge {
namespace {

class ZipWriting : public testing::Test {
protected:
    using Entries = std::vector<std::pair<std::string, std::string>>;

    size_t write(const Entries& files) const {
        ZipWriter zip(target_);
        for (const auto& [name, text] : files) {
            zip.add_text(name, text);
        }
        zip.publish();
        return zip.file_count();
    }

    Entries entries() const {
        Entries found;
        walk_zip(open_file(target_, kMiB), "a.zip", {}, [&](ZipEntry& entry) {
            const bool is_folder = entry.kind() == ZipEntry::Kind::kFolder;
            found.emplace_back(entry.name(), is_folder ? "folder" : entry.text(kMiB));
        });
        return found;
    }

    tests::TempFolder folder_;
    fs::path target_ = folder_.path() / "a.zip";
};

TEST_F(ZipWriting, GivesEachFolderOneEntryBeforeItsFiles) {
    EXPECT_EQ(write({{"a/b/1", "one"}, {"a/题", ""}, {"top", "three"}}), 3);
    EXPECT_EQ(entries(), (Entries{{"a/", "folder"},
                                  {"a/b/", "folder"},
                                  {"a/b/1", "one"},
                                  {"a/题", ""},
                                  {"top", "three"}}));
}

TEST_F(ZipWriting, KeepsTheFirstFileOfAName) {
    EXPECT_EQ(write({{"x", "first"}, {"x", "second"}}), 1);
    EXPECT_EQ(entries(), (Entries{{"x", "first"}}));
}

TEST_F(ZipWriting, LeavesTheOldZipAloneUnlessItIsPublished) {
    write({{"old", "kept"}});
    {
        ZipWriter zip(target_);
        zip.add_text("new", "lost");
        EXPECT_THROW(zip.add_file("gone", folder_.path() / "gone"), JudgeError);
    }
    EXPECT_EQ(entries(), (Entries{{"old", "kept"}}));
    EXPECT_EQ(std::distance(fs::directory_iterator(folder_.path()), {}), 1);
}

}  // namespace
}  // namespace judge
