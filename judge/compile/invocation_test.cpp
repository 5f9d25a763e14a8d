#include "compile/invocation.hpp"

#include <gmock/gmock.h>

namespace judge::compile {
namespace {

TEST(Invocation, APlaceholderGivesAllItsWordsOnlyIfItStandsAlone) {
    const Placeholders values{{"{many}", {"a b", "c"}}, {"{none}", {}}};
    EXPECT_EQ(expand({"x", "{many}", "{none}", "y"}, values), (Command{"x", "a b", "c", "y"}));
    EXPECT_EQ(expand({"-I{many}{none}.d", "{other}"}, values), (Command{"-Ia b.d", "{other}"}));
}

TEST(Invocation, AFileNameIsNeverTakenForAPlaceholder) {
    EXPECT_EQ(expand({"{sources}"}, {{"{sources}", {"./{tool}.c"}}, {"{tool}", {"cc"}}}),
              Command{"./{tool}.c"});
}

TEST(Invocation, ABuildNamesTheUnitsAndIsGivenTheHeadersToo) {
    const Toolchain toolchain{.tool = "/opt/cc",
                              .search_path = "/opt",
                              .optional_flags = {"-static"},
                              .support = {{"support/start.o", Blob::of("")}}};
    const Source source{.units = {{"./b.c", ""}, {"./a.c", ""}}, .headers = {{"a.h", ""}}};
    const sandbox::Request request =
        build_request(toolchain, {"{tool}", "{optional}", "{preamble}", "{sources}"}, source,
                      {"-include", "p.h"});
    EXPECT_EQ(request.command,
              (Command{"/opt/cc", "-static", "-include", "p.h", "./b.c", "./a.c"}));
    Command files;
    std::ranges::transform(request.files, std::back_inserter(files), &NamedBlob::name);
    EXPECT_EQ(files, (Command{"support/start.o", "./b.c", "./a.c", "a.h"}));
    EXPECT_THAT(request.environment, testing::IsSupersetOf({"PATH=/opt", "LC_ALL=C.UTF-8"}));
    EXPECT_EQ(request.policy, sandbox::Policy::kTool);
}

}  // namespace
}  // namespace judge::compile
