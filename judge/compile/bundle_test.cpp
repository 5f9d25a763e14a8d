#include "compile/bundle.hpp"

#include <gtest/gtest.h>

#include "tests/support/temp_folder.hpp"

namespace judge::compile {
namespace {

class Bundles : public testing::Test {
protected:
    tests::TempFolder folder_;
    Cache cache_{folder_.path(), kGiB};
    Digest key_ = hash_of("key");
};

TEST_F(Bundles, ComeBackByteForByte) {
    EXPECT_FALSE(load_bundle(cache_, key_));
    const std::string bytes("\0\xFF", 2);
    store_bundle(cache_, key_, {{"not UTF-8: \xFF", ""}, {{"program", Blob::of(bytes)}}});
    const std::optional<Bundle> bundle = load_bundle(cache_, key_);
    ASSERT_TRUE(bundle);
    EXPECT_EQ(bundle->notes, (std::vector<std::string>{"not UTF-8: \xFF", ""}));
    ASSERT_EQ(bundle->files.size(), 1);
    EXPECT_EQ(bundle->files[0].name, "program");
    EXPECT_EQ(bundle->files[0].content.text(), bytes);
}

TEST_F(Bundles, ShareEqualFilesAndAreGoneWithThem) {
    store_bundle(cache_, key_, {.files = {{"a", Blob::of("same")}}});
    store_bundle(cache_, hash_of("other"), {.files = {{"b", Blob::of("same")}}});
    EXPECT_EQ(cache_.usage_by_kind().at("programs").entries, 1);
    fs::remove_all(folder_.path() / "programs");
    EXPECT_FALSE(load_bundle(cache_, key_));
}

}  // namespace
}  // namespace judge::compile
