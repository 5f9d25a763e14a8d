#include "base/text.hpp"

#include <gtest/gtest.h>

#include <set>

#include "base/error.hpp"
#include "base/json.hpp"
#include "base/resources.hpp"
#include "tests/support/process.hpp"

namespace judge {

Resources message_catalogues();

namespace {

std::set<std::string> placeholders_in(const std::string& pattern) {
    std::set<std::string> found;
    for (size_t at = 0; (at = pattern.find('{', at)) != std::string::npos; at += 2) {
        if (pattern[at + 1] != '{') {
            found.insert(pattern.substr(at, pattern.find_first_of(":}", at) - at));
        }
    }
    return found;
}

TEST(Catalogues, EveryMessageHasBothLocalesWithTheSamePlaceholders) {
    std::set<std::string> keys;
    for (const Resource& catalogue : message_catalogues()) {
        const Json messages = Json::parse(catalogue.content);
        for (const auto& [key, versions] : messages.items()) {
            SCOPED_TRACE(std::string(catalogue.name) + ": " + key);
            EXPECT_TRUE(keys.insert(key).second) << "another catalogue has this key";
            EXPECT_EQ(versions.size(), kLocales.size());
            EXPECT_EQ(placeholders_in(versions.at("en")), placeholders_in(versions.at("zh")));
            const Text text = say(key, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9);
            EXPECT_FALSE(text.english().empty() || text.in(Locale::kChinese).empty());
        }
    }
    EXPECT_TRUE(keys.contains("file.folder"));
}

TEST(Text, ValuesAreFilledInPerLocaleAndStayText) {
    Text name = "{0}";
    name.set(Locale::kChinese, "甲");
    const Text text = say("file.folder", name) + "!";
    EXPECT_EQ(text.english(), "{0} is a folder, not a file!");
    EXPECT_EQ(text.in(Locale::kChinese), "甲 是文件夹，不是文件!");
    EXPECT_EQ(text_of(UserError(text)), text);
    EXPECT_EQ(text_of(std::runtime_error("plain")), Text("plain"));
}

TEST(Text, LocalesAreReadAsTheSystemWritesThem) {
    for (const char* code : {"zh", "zh_CN.UTF-8", "zh-TW"}) {
        EXPECT_EQ(parse_locale(code), Locale::kChinese) << code;
    }
    EXPECT_EQ(parse_locale("en_GB"), Locale::kEnglish);
    EXPECT_EQ(parse_locale("zhx"), std::nullopt);

    const auto chinese_with = [](const std::vector<std::string>& environment) {
        const auto is_chinese = [] {
            return locale_from_environment() == Locale::kChinese ? 1 : 0;
        };
        return tests::Process(is_chinese, {.environment = environment}).wait().exit_status == 1;
    };
    EXPECT_TRUE(chinese_with({"LC_ALL=", "LC_MESSAGES", "LANG=zh_CN.UTF-8"}));
    EXPECT_FALSE(chinese_with({"LC_ALL=C", "LANG=zh_CN.UTF-8"}));
    EXPECT_FALSE(chinese_with({"LC_ALL", "LC_MESSAGES", "LANG"}));
}

}  // namespace
}  // namespace judge
