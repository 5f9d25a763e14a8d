#include "cli/usage.hpp"

#include <gtest/gtest.h>

#include "base/error.hpp"
#include "base/strings.hpp"
#include "cli/commands/commands.hpp"

namespace judge::cli {
namespace {

ParsedCall call_of(std::string_view line) {
    static const CommandSpec program = program_spec();
    return parse_call(program, split_words(line));
}

std::string complaint_about(std::string_view line) {
    try {
        check_call(call_of(line));
        return "";
    } catch (const UserError& error) {
        return std::string(split_lines(error.what()).front());
    }
}

TEST(Usage, GlobalOptionsGoAnywhere) {
    for (const char* line : {"--root x cache clear", "cache --root=x clear", "cache clear --root x",
                             "--root y cache clear --root x"}) {
        const ParsedCall call = call_of(line);
        EXPECT_EQ(call.command().name, "clear") << line;
        EXPECT_EQ(call.arguments.get("--root"), "x") << line;
    }
}

TEST(Usage, AnArgumentMayLookLikeACommandOrAnOption) {
    EXPECT_EQ(call_of("all list --strict run").arguments.all("PROBLEM"),
              (std::vector<std::string>{"list", "run"}));
    EXPECT_EQ(call_of("submit sum -- -a.cpp").arguments.get("FILE"), "-a.cpp");
    EXPECT_EQ(call_of("run sum a.cpp --input -").arguments.get("--input"), "-");
}

TEST(Usage, AllThatFollowsTheDashesIsTheProgramsOwn) {
    const ParsedCall call = call_of("test add sum --file a -- --json -- [b,c] --file");
    EXPECT_EQ(call.arguments.all("ARGS"),
              (std::vector<std::string>{"--json", "--", "[b,c]", "--file"}));
    EXPECT_FALSE(call.arguments.has("INPUT") || call.arguments.has("--json"));
    EXPECT_TRUE(synopsis(call).ends_with(" [-- ARGS...]"));
    EXPECT_TRUE(contains(complaint_about("run sum a.c 13"), "after --"));
}

void expect_one_style(const CommandSpec& spec) {
    for (const CommandSpec& command : spec.subcommands) {
        const std::string& help = command.help.in(Locale::kEnglish);
        EXPECT_TRUE(std::isupper(help.front()) != 0 && !help.ends_with('.')) << help;
        expect_one_style(command);
    }
}

TEST(Usage, CommandsAreListedByReaderInOneStyle) {
    const std::string help = render_help(report::Display(), call_of("--help"));
    size_t at = 0;
    for (const char* line :
         {"\nFor students\n", "\n  submit ", "\nFor instructors\n", "\n  grade ",
          "\nFor whoever runs the server\n", "\n  backup ", "\nFor everyone\n", "\n  doctor "}) {
        at = help.find(line, at);
        ASSERT_NE(at, std::string::npos) << line << help;
    }
    expect_one_style(program_spec());
}

TEST(Usage, SuggestsTheNearestName) {
    EXPECT_EQ(complaint_about("sumbit a b"),
              R"(there is no command "sumbit"; did you mean "submit"?)");
    EXPECT_EQ(complaint_about("cache claer"),
              R"(there is no command "claer"; did you mean "clear"?)");
    EXPECT_EQ(complaint_about("all --junti=x"),
              R"(there is no option "--junti"; did you mean "--junit"?)");
}

TEST(Usage, NamesWhatIsMissingOrTooMuch) {
    EXPECT_TRUE(complaint_about("submit sum").starts_with("FILE is missing"));
    EXPECT_EQ(complaint_about("all --junit"), "--junit needs a value: --junit FILE");
    EXPECT_EQ(complaint_about("list x"), R"("x" is one argument too many)");
    EXPECT_EQ(complaint_about("list --lang fr"), R"(--lang must be one of en, zh, not "fr")");
}

TEST(Usage, ACountIsAWholeNumberWithinBounds) {
    EXPECT_EQ(parse_count("--jobs", "8", 1, 8), 8U);
    for (const char* typed : {"", "0", "9", "-1", "1.5", "2x", "99999999999999999999"}) {
        EXPECT_THROW(parse_count("--jobs", typed, 1, 8), UserError) << typed;
    }
}

}  // namespace
}  // namespace judge::cli
