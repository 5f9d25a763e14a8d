#include "base/cache.hpp"

#include <gtest/gtest.h>
#include <sys/resource.h>

#include <csignal>

#include "base/parallel.hpp"
#include "base/strings.hpp"
#include "tests/support/process.hpp"
#include "tests/support/temp_folder.hpp"

namespace judge {
namespace {

class CacheTest : public testing::Test {
protected:
    static std::string entry(const std::string& key) { return "cache/kind/" + key + ".entry"; }

    void set_age(const std::string& key, std::chrono::hours age) const {
        fs::last_write_time(folder_.path() / entry(key), fs::file_time_type::clock::now() - age);
    }

    tests::TempFolder folder_;
    Cache cache_{folder_.path() / "cache", kGiB};
};

TEST_F(CacheTest, KeepsValuesPrivatelyByKindAndKey) {
    EXPECT_EQ(cache_.get_text("kind", "a"), std::nullopt);
    cache_.put_text("kind", "a", "value");
    cache_.put_text("kind", "empty", "");
    EXPECT_EQ(cache_.get_text("kind", "a"), "value");
    EXPECT_EQ(cache_.get_text("kind", "empty"), "");
    EXPECT_EQ(cache_.get_text("other", "a"), std::nullopt);
    EXPECT_EQ(cache_.usage_by_kind().at("kind").entries, 2U);
    EXPECT_EQ(fs::status(cache_.folder()).permissions(), fs::perms::owner_all);
}

TEST_F(CacheTest, AnyDamageReadsAsAbsentAndHeals) {
    cache_.put_text("kind", "a", "value");
    const std::string sound = folder_.read(entry("a"));
    for (size_t at = 0; at < sound.size(); ++at) {
        std::string flipped = sound;
        flipped[at] ^= 1;
        for (const std::string& damaged : {flipped, sound.substr(0, at), sound + sound[at]}) {
            folder_.write(entry("a"), damaged);
            EXPECT_EQ(cache_.get_text("kind", "a"), std::nullopt) << at;
        }
    }
    cache_.put_text("kind", "a", "value");
    EXPECT_EQ(cache_.get_text("kind", "a"), "value");

    folder_.write(entry("misplaced"), sound);
    EXPECT_EQ(cache_.get_text("kind", "misplaced"), std::nullopt);
    fs::create_directory(folder_.path() / entry("folder"));
    cache_.put_text("kind", "folder", "value");
    EXPECT_EQ(cache_.get_text("kind", "folder"), std::nullopt);
}

TEST_F(CacheTest, AReadOnlyOneStillServes) {
    cache_.put_text("kind", "old", "value");
    folder_.give_to_ordinary_user();
    fs::permissions(cache_.folder() / "kind", fs::perms::owner_read | fs::perms::owner_exec);
    const auto use = [&] {
        cache_.put_text("kind", "new", "value");
        cache_.shrink_to(0);
        return cache_.get_text("kind", "old") == "value" && !cache_.get("kind", "new") ? 0 : 1;
    };
    EXPECT_EQ(tests::Process(use, {.ordinary_user = true}).wait().exit_status, 0);
}

TEST_F(CacheTest, AFailedWriteLeavesNothing) {
    const Blob value = Blob::of(std::string(kMiB, 'x'));
    const auto write_without_room = [&] {
        std::signal(SIGXFSZ, SIG_IGN);
        const rlimit room{kKiB, kKiB};
        ::setrlimit(RLIMIT_FSIZE, &room);
        cache_.put("kind", "a", value);
        cache_.put_text("kind", "b", value.text());
        return 0;
    };
    EXPECT_EQ(tests::Process(write_without_room).wait().exit_status, 0);
    EXPECT_TRUE(fs::is_empty(cache_.folder() / "kind"));
}

TEST_F(CacheTest, EvictsWhatWasUsedLeastRecentlyAndOnlyItsOwnFiles) {
    std::chrono::hours age = 10h;
    for (const char* key : {"used", "oldest", "newer"}) {
        cache_.put_text("kind", key, "value");
        set_age(key, --age);
    }
    folder_.write("cache/kind/notes.txt", "mine");
    const std::optional<Blob> held = cache_.get("kind", "used");
    cache_.shrink_to(8 * kKiB);
    EXPECT_FALSE(cache_.get("kind", "oldest"));
    EXPECT_TRUE(cache_.get("kind", "used") && cache_.get("kind", "newer"));

    cache_.shrink_to(0);
    EXPECT_TRUE(cache_.usage_by_kind().empty());
    EXPECT_EQ(folder_.read("cache/kind/notes.txt"), "mine");
    EXPECT_EQ(held.value_or(Blob()).text(), "value");
}

TEST_F(CacheTest, StaysNearItsLimit) {
    const Cache small(cache_.folder(), kMiB);
    for (int i = 0; i < 600; ++i) {
        small.put_text("kind", key_of(i), "value");
    }
    EXPECT_LE(small.usage_by_kind().at("kind").size, kMiB + kMiB / 10);
    EXPECT_GE(small.usage_by_kind().at("kind").size, kMiB / 2);
}

TEST_F(CacheTest, SharersNeverSeeAWrongValue) {
    std::atomic<int> hits = 0;
    parallel_for(800, 4, [&](size_t i) {
        const Cache own(cache_.folder(), 128 * kKiB);
        const Digest key = key_of(i % 7);
        const std::string value(20'000 + i % 7, static_cast<char>('a' + i % 7));
        own.put_text("kind", key, value);
        const std::optional<std::string> found = own.get_text("kind", key);
        hits += found ? 1 : 0;
        EXPECT_TRUE(!found || found == value);
    });
    EXPECT_GT(hits, 0);
}

TEST(CacheSettings, ComeFromTheEnvironment) {
    const auto settings_with = [](const std::vector<std::string>& environment) {
        const auto print = [] {
            const Cache cache = Cache::from_environment();
            write_all(STDOUT_FILENO,
                      cache.folder().string() + " " + format_size(cache.size_limit()));
            return 0;
        };
        const tests::ProcessResult result =
            tests::Process(print, {.environment = environment}).wait();
        return result.out + result.err;
    };
    EXPECT_EQ(settings_with({"JUDGE_CACHE_DIR=/c", "JUDGE_CACHE_MIB=5"}), "/c 5 MiB");
    EXPECT_EQ(settings_with({"JUDGE_CACHE_DIR", "JUDGE_CACHE_MIB", "XDG_CACHE_HOME=/x"}),
              "/x/judge 2 GiB");
    EXPECT_EQ(settings_with({"JUDGE_CACHE_DIR=", "JUDGE_CACHE_MIB=", "XDG_CACHE_HOME=", "HOME=/h"}),
              "/h/.cache/judge 2 GiB");
    EXPECT_TRUE(contains(settings_with({"JUDGE_CACHE_MIB=2G"}), "must be a whole number"));
}

}  // namespace
}  // namespace judge
