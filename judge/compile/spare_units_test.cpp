#include <gmock/gmock.h>

#include "compile/compiler.hpp"
#include "tests/support/temp_folder.hpp"

namespace judge::compile {
namespace {

class SpareUnits : public testing::Test {
protected:
    Build build(const std::string& main, const std::string& spare) {
        return compiler_.build({.language = languages_.named("c"),
                                .units = {{"./main.c", main}},
                                .spare_units = {{"./spare.c", spare}},
                                .name = "main.c"});
    }

    tests::TempFolder folder_;
    Cache cache_{folder_.path(), kGiB};
    Languages languages_{""};
    Sandbox sandbox_{{}};
    Compiler compiler_{sandbox_, cache_};
};

TEST_F(SpareUnits, AreBuiltUnlessTheyBreakTheBuild) {
    const std::string needs_it = "int f(void);\nint main(void) { return f(); }\n";
    const std::string broken = "int f(void) { return misspelt; }\n";
    EXPECT_TRUE(build(needs_it, "int f(void) { return 0; }\n").program);
    EXPECT_TRUE(build("int main(void) { return 0; }\n", broken).program);
    const Build neither = build(needs_it, broken);
    EXPECT_FALSE(neither.program);
    EXPECT_THAT(neither.diagnostics, testing::HasSubstr("misspelt"));
}

}  // namespace
}  // namespace judge::compile
