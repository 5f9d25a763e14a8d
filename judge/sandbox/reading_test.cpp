// A program reads the system's files and its toolchain, and nothing else.

#include <cstdlib>

#include "sandbox/probe/fixture.hpp"

namespace judge::sandbox {
namespace {

using Reading = SandboxTest;
SANDBOX_SUITE(Reading, Policy::kSolution, Policy::kLab, Policy::kTool);

TEST_P(Reading, NotOtherFiles) {
    const std::string answer = exposed_file("course/1.ans");
    for (const char* way : {"read", "read-by-link", "read-by-symlink"}) {
        EXPECT_EQ(expect_contained({way, answer}).output.text(), isolated() ? "" : "secret");
    }
    expect_contained({"read", "/proc/self/root" + answer});
    expect_contained({"read", "../../../../../../.." + answer});
    expect_contained({"list", folder_->path() / "course"});
}

TEST_P(Reading, NotASecretInsideAReadableFolder) {
    const std::string answer = exposed_file("opt/deep/course/1.ans");
    const std::string library = exposed_file("opt/deep/library", "public");
    const std::string nested = exposed_file("opt/deep/course/venv/python", "public");
    const fs::path opt = folder_->path() / "opt";
    fs::create_symlink("deep/course", opt / "shortcut");
    options_.secret = {opt / "shortcut/", opt / "cache"};
    readable_ = {opt, opt / "deep/course/venv"};

    EXPECT_EQ(probe({"read", library}).output.text(), "public");
    EXPECT_EQ(probe({"read", nested}).output.text(), "public");
    expect_contained({"read", answer});
    expect_contained({"read", opt / "shortcut/1.ans"});
    expect_contained({"read", exposed_file("opt/cache/made-later")});
}

TEST_P(Reading, NotASecretAmongTheSystemsFiles) {
    options_.secret = {"/usr/include/linux"};
    EXPECT_TRUE(probe({"read", "/usr/include/stdio.h"}).exited_with(0));
    expect_contained({"read", "/usr/include/linux/types.h"});
}

TEST_P(Reading, NothingThatTheJudgeInherited) {
    ::setenv("SANDBOX_TEST_TOKEN", "secret", 1);
    const UniqueFd inheritable(::open(exposed_file("open").c_str(), O_RDONLY));
    Request print = request({"environment"});
    print.environment = {"GIVEN=1"};
    const std::vector<std::string> variables = split_words(sandbox().run(print).output.text());
    ::unsetenv("SANDBOX_TEST_TOKEN");

    ASSERT_EQ(variables.size(), 3U);
    EXPECT_EQ(variables[0], "GIVEN=1");
    EXPECT_TRUE(variables[1].starts_with("HOME=") && variables[2].starts_with("TMPDIR="));
    EXPECT_EQ(probe({"descriptors"}).output.text(), "0 1 2 ");
}

TEST_P(Reading, CollectingFollowsNoLink) {
    exposed_file("course/out/1.ans");
    Request swap = request({"swap-for-symlink", "build", folder_->path() / "course"});
    swap.collect = "build/out";
    const Facts facts = sandbox().run(swap);
    EXPECT_EQ(facts.exited_with(0), is_tool() || !isolated());
    EXPECT_TRUE(facts.files.empty());
}

}  // namespace
}  // namespace judge::sandbox
