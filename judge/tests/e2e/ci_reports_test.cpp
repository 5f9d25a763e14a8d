// What `all` writes for a CI system.

#include "base/strings.hpp"
#include "tests/e2e/tiny_course.hpp"

namespace judge::tests {
namespace {

class CiReports : public TinyCourse {
protected:
    void enter_github_actions() {
        set_environment("GITHUB_ACTIONS=true");
        set_environment("GITHUB_STEP_SUMMARY=" + write("summary.md", "earlier step\n").string());
    }
};

// The lines that GitHub's runner would obey.
Words workflow_commands(const Call& call) {
    const std::string log = replace_all(call.out + "\n" + call.err, "\r", "\n");
    Words commands;
    for (const std::string_view line : split_lines(log)) {
        if (trim(line).starts_with("::") || contains(line, "##[")) {
            commands.emplace_back(line);
        }
    }
    return commands;
}

TEST_F(CiReports, JunitIsWellFormedWhateverAProgramPrints) {
    write("solutions/sum/accepted/a&b.c",
          programs::c_main(R"(fwrite("]]><x>\xff\0\x1b&", 1, 10, stdout);)"));
    EXPECT_TRUE(ends(judge({"all", "--junit", "out/report.xml"}), 1));
    const ProcessResult parsed = run_process({"python3", "-c", R"(
import sys, xml.etree.ElementTree as tree
for case in tree.parse(sys.stdin.buffer).iter("testcase"):
    if case.find("failure") is not None:
        print(case.get("file"), case.find("failure").get("type")))"},
                                             {.input = read("out/report.xml")});
    EXPECT_EQ(parsed.out + parsed.err, "solutions/sum/accepted/a&b.c WA\n");
    EXPECT_TRUE(has(read("out/report.xml"), "reference.c"));
}

TEST_F(CiReports, AnnotatesASurpriseAndAppendsASummary) {
    write("solutions/sum/accepted/a,b.c", programs::kOverflows);
    EXPECT_EQ(workflow_commands(judge({"all"})), Words{});
    enter_github_actions();
    const Words commands = workflow_commands(judge({"all"}));
    ASSERT_EQ(commands.size(), 1U);
    EXPECT_TRUE(has(commands[0], "::error "));
    EXPECT_TRUE(has(commands[0], "file=solutions/sum/accepted/a%2Cb.c"));
    EXPECT_TRUE(read("summary.md").starts_with("earlier step\n"));
    EXPECT_TRUE(has(read("summary.md"), "large/01"));
}

TEST_F(CiReports, JsonStaysJsonUnderGithubActions) {
    write("solutions/sum/accepted/wrong.c", programs::c_main(R"(puts("##[warning]x");)"));
    enter_github_actions();
    EXPECT_EQ(judge({"all", "--json"}).json().at("ok"), false);
}

TEST_F(CiReports, ASolutionCannotIssueAWorkflowCommand) {
    const std::string prints = programs::c_main(R"(
        const char* text = "##[warning]planted\n  ::warning::planted\r::warning::planted\n";
        fputs(text, stdout);
        fputs(text, stderr);)");
    write("solutions/sum/accepted/prints.c", prints);
    write("solutions/sum/accepted/compiles.c", "#error ##[warning]planted\n::warning::planted\n");
    write("solutions/sum/accepted/x##[warning]planted.c", programs::kRight);
    write("input.txt", "1 2\n");
    launch_through({"sh", "-c", "\"$@\" 2>&1 | cat", "sh"});  // the runner reads from pipes
    enter_github_actions();
    for (const Call& call : {judge({"all"}), submit(prints), submit(prints, {"--json"}),
                             judge({"run", "sum", "mine.c", "--input", "input.txt"})}) {
        EXPECT_TRUE(has(call.text(), "planted"));
        for (const std::string& command : workflow_commands(call)) {
            // The runner takes the rest of such a line as the message.
            EXPECT_TRUE(command.starts_with("::error ")) << command;
        }
    }
}

}  // namespace
}  // namespace judge::tests
