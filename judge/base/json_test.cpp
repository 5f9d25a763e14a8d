#include "base/json.hpp"

#include <gtest/gtest.h>

#include "base/error.hpp"
#include "base/strings.hpp"
#include "tests/support/temp_folder.hpp"

namespace judge {
namespace {

template <typename Use>
std::string complaint_of(const std::string& content, Use use) {
    const tests::TempFolder folder;
    try {
        use(Settings::load(folder.write("p.json", content)));
        return "no complaint";
    } catch (const JudgeError& error) {
        return replace_all(error.what(), folder.path().string() + "/", "");
    }
}

TEST(Settings, ReadsValuesFromAFileSavedOnWindows) {
    const tests::TempFolder folder;
    const Settings settings = Settings::load(folder.write(
        "p.json",
        "\xEF\xBB\xBF{\"schema\": 1,\r\n\"time\": 2.5, \"groups\": [{\"name\": \"a\"}]}\r\n"));
    settings.require_schema(1);
    EXPECT_EQ(settings.number("time", 0, 2.5), 2.5);
    EXPECT_EQ(settings.number_or("memory", 1, 9, 4), 4);
    EXPECT_EQ(settings.objects("groups").at(0).get<std::string>("name"), "a");
    EXPECT_TRUE(settings.objects("absent").empty());
}

TEST(Settings, AComplaintCutsAHugeTokenShort) {
    const std::string token = '"' + std::string(100'000, 'x') + '"';
    const auto read = [](const Settings& settings) {
        settings.allow_only({"schema", "name"});
        settings.require_schema(1);
        settings.fail(settings.get<std::string>("name") + " is no name");
    };
    for (const char* pattern :
         {"{@: 1}", "{@: 1, @: 2}", "[@ x]", R"({"schema": @})", R"({"schema": 1, "name": @})"}) {
        const std::string complaint = complaint_of(replace_all(pattern, "@", token), read);
        EXPECT_LT(complaint.size(), 500) << pattern;
        EXPECT_TRUE(complaint.starts_with("p.json: ") && contains(complaint, "x…x")) << pattern;
    }
}

TEST(Settings, ComplaintsNameTheFileAndTheKey) {
    const auto read = [](const Settings& settings) {
        settings.allow_only({"schema", "time", "groups"});
        settings.require_schema(1);
        settings.number_or("time", 1, 60, 1);
        for (const Settings& group : settings.objects("groups")) {
            group.get<std::string>("name");
        }
    };
    const std::pair<std::string, const char*> cases[] = {
        {R"({"tmie": 1})", R"(p.json: unknown key "tmie"; did you mean "time"?)"},
        {R"({"colour": 1})", R"(p.json: unknown key "colour"; the keys are schema, time, groups)"},
        {"{}", R"(p.json: "schema" is missing)"},
        {R"({"schema": 2})", R"(p.json: "schema" is 2, but this judge reads schema 1)"},
        {R"({"schema": 1, "time": 0})", R"(p.json: "time" must be from 1 to 60, not 0)"},
        {R"({"schema": 1, "time": "2"})", R"(p.json: "time": type must be number, but is string)"},
        {R"({"schema": 1, "time": true})", R"(p.json: "time": type must be number, but is bool)"},
        {R"({"schema": 1, "groups": [{"name": ""}, {}]})",
         R"(p.json: groups[1]: "name" is missing)"},
        {R"({"time": 1, "time": 2})", R"(p.json: "time" is given twice)"},
        {"[]", "p.json: expected an object"},
        {"{\n\"schema\": 1,\n}", "p.json: parse error at line 3"},
        {"", "p.json: parse error"},
        {"\xFF\xFE{", "p.json is saved as UTF-16"},
        {std::string(100'000, '['), "p.json: nested too deeply"},
    };
    for (const auto& [content, start] : cases) {
        const std::string complaint = complaint_of(content, read);
        EXPECT_TRUE(complaint.starts_with(start)) << complaint << "\nis not\n" << start;
    }
}

TEST(Settings, AKeyMayRecurInAnotherObject) {
    EXPECT_EQ(complaint_of(R"({"a": {"b": 1}, "b": [{"a": 1}, {"a": 2}]})", [](const Settings&) {}),
              "no complaint");
}

TEST(JsonText, IsOneStringOrOnePerLocale) {
    EXPECT_EQ(Json("same").get<Text>(), Text("same"));
    EXPECT_EQ(Json::parse(R"({"zh": "迷宫"})").get<Text>(), Text("迷宫"));
    const Text both = say("file.folder", "a");
    EXPECT_EQ(Json(both).get<Text>(), both);
    EXPECT_EQ(dump_json("a\xff"), "\"a\uFFFD\"");
}

}  // namespace
}  // namespace judge
