#include "base/strings.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>

namespace judge {
namespace {

TEST(Strings, TrimsSplitsAndReplaces) {
    EXPECT_EQ(trim(" \t a b\r\n"), "a b");
    EXPECT_EQ(trim(" \n"), "");
    EXPECT_EQ(to_lower("AbÉZ"), "abÉz");
    EXPECT_EQ(split_words("  a\tbc \r\n"), (std::vector<std::string>{"a", "bc"}));
    EXPECT_EQ(split_lines("a\n\nb\n"), (std::vector<std::string_view>{"a", "", "b"}));
    EXPECT_EQ(split_lines("a").size(), 1U);
    EXPECT_TRUE(split_lines("").empty());
    EXPECT_EQ(replace_all("a.b.", ".", ".."), "a..b..");
    EXPECT_EQ(replace_all("ab", "", "x"), "ab");
}

TEST(Strings, NaturalOrderGoesByValue) {
    const std::vector<std::string> ordered{"",  "01", "1",   "2",   "10", "99999999999999999999",
                                           "a", "a2", "a2b", "a10", "b"};
    for (size_t i = 0; i < ordered.size(); ++i) {
        for (size_t j = 0; j < ordered.size(); ++j) {
            EXPECT_EQ(natural_less(ordered[i], ordered[j]), i < j)
                << ordered[i] << " " << ordered[j];
        }
    }
}

TEST(Strings, NaturalOrderIsTotal) {
    std::mt19937 random(1);
    std::vector<std::string> names(300);
    for (std::string& name : names) {
        for (auto length = random() % 5; length > 0; --length) {
            name += "0019-a\xe4"[random() % 7];
        }
    }
    std::stable_sort(names.begin(), names.end(), natural_less);
    for (size_t i = 0; i < names.size(); ++i) {
        for (size_t j = i; j < names.size(); ++j) {
            ASSERT_FALSE(natural_less(names[j], names[i])) << names[i] << " " << names[j];
            ASSERT_EQ(natural_less(names[i], names[j]), names[i] != names[j]);
        }
    }
}

TEST(Strings, SuggestsOnlyANearName) {
    const std::vector<std::string> names{"list", "submit", "min-steps"};
    EXPECT_EQ(closest_name("lsit", names), "list");
    EXPECT_EQ(closest_name("SUBMT", names), "submit");
    EXPECT_EQ(closest_name("steps", names), "min-steps");
    EXPECT_EQ(closest_name("export", names), std::nullopt);
    EXPECT_EQ(closest_name("", names), std::nullopt);
}

TEST(Strings, FormatsAmounts) {
    EXPECT_EQ(format_size(1023), "1023 bytes");
    EXPECT_EQ(format_size(1536 * kKiB), "1.5 MiB");
    EXPECT_EQ(format_size(2 * kGiB), "2 GiB");
    EXPECT_EQ(format_seconds(254ms), "0.25 s");
    EXPECT_EQ(format_seconds(2s), "2 s");
}

}  // namespace
}  // namespace judge
