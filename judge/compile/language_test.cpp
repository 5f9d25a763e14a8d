#include "compile/language.hpp"

#include <gmock/gmock.h>

#include "base/json.hpp"
#include "tests/support/temp_folder.hpp"

namespace judge::compile {
namespace {

class LanguageTable : public testing::Test {
protected:
    Languages with_row(const std::string& changes) const {
        Json row = Json::parse(R"({"id": "sh", "name": "Shell", "extensions": [".sh"],
                                   "probe": ":", "run": ["sh", "{main}"], "hello": ""})");
        row.merge_patch(Json::parse(changes));
        course_.write("languages.json", Json{{"schema", 1}, {"languages", {row}}}.dump());
        return Languages(course_.path());
    }

    static std::string id_of(const Language* language) {
        return language != nullptr ? language->id : "none";
    }

    tests::TempFolder course_;
    Languages built_in_{""};
};

TEST_F(LanguageTable, FindsALanguageByIdNameOrExtension) {
    for (const char* name : {"PYTHON", "Python 3", "python3", "py", ".py"}) {
        EXPECT_EQ(id_of(built_in_.named(name)), "python") << name;
    }
    EXPECT_EQ(id_of(built_in_.named("python2")), "none");
}

TEST_F(LanguageTable, TakesAnExtensionsExactSpellingFirst) {
    EXPECT_EQ(id_of(built_in_.of_file("a.c")), "c");
    EXPECT_EQ(id_of(built_in_.of_file("a.C")), "cpp");
    EXPECT_EQ(id_of(built_in_.of_file("A.JAVA")), "java");
    EXPECT_EQ(id_of(built_in_.of_file("cpp")), "none");
}

TEST_F(LanguageTable, ACoursesRowIsAddedOrReplacesTheOneOfItsId) {
    const Languages added = with_row(R"({"extensions": [".py"]})");
    EXPECT_EQ(added.all().size(), built_in_.all().size() + 1);
    EXPECT_EQ(id_of(added.of_file("a.py")), "sh");
    EXPECT_TRUE(added.named("sh")->interpreted);
    const Languages replaced = with_row(R"({"id": "java"})");
    EXPECT_EQ(replaced.all().size(), built_in_.all().size());
    EXPECT_EQ(id_of(replaced.of_file("A.java")), "none");
}

TEST_F(LanguageTable, TheRulesHashFollowsCommandsAndNotNames) {
    const auto rules = [&](const char* changes) {
        return with_row(changes).named("sh")->rules_hash;
    };
    EXPECT_EQ(rules("{}"), rules(R"({"name": "Dash"})"));
    EXPECT_NE(rules("{}"), rules(R"({"run": ["dash", "{main}"]})"));
    EXPECT_NE(rules("{}"), rules(R"({"environment": ["A=1"]})"));
}

TEST_F(LanguageTable, ACheckedBuildHasItsOwnCommandAndIdentity) {
    const Languages languages =
        with_row(R"({"optional_flags": [["-s"]], "checked": {"compile": ["lint"]}})");
    const Language& plain = *languages.named("sh");
    ASSERT_NE(plain.checked, nullptr);
    EXPECT_EQ(plain.checked->compile, Command{"lint"});
    EXPECT_EQ(plain.checked->run, plain.run);
    EXPECT_TRUE(plain.checked->optional_flags.empty());
    EXPECT_NE(plain.checked->rules_hash, plain.rules_hash);
}

TEST_F(LanguageTable, ABadRowIsRefusedByFileAndKey) {
    for (const auto& row : {std::pair{R"({"run": []})", "run"},
                            {R"({"probe": null})", "probe"},
                            {R"({"extensions": ["sh"]})", "extension"},
                            {R"({"time_factor": 0})", "time_factor"},
                            {R"({"compiel": []})", "compiel"},
                            {R"({"checked": {"tool": ["a"]}})", "tool"}}) {
        EXPECT_THAT([&] { with_row(row.first); },
                    testing::ThrowsMessage<std::exception>(testing::AllOf(
                        testing::HasSubstr("languages.json"), testing::HasSubstr(row.second))))
            << row.first;
    }
}

}  // namespace
}  // namespace judge::compile
