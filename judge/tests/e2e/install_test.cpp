#include "base/strings.hpp"
#include "tests/e2e/tiny_course.hpp"

namespace judge::tests {
namespace {

class Installed : public TinyCourse {
protected:
    // What bash offers when Tab is pressed after the words.
    Words completions(const Words& words) {
        launch_through({"bash", "-c",
                        "source \"$0\"; COMP_WORDS=(\"$@\"); COMP_CWORD=$(($# - 1)); _judge \"$1\";"
                        "echo \"${COMPREPLY[@]}\"",
                        JUDGE_CHECKOUT "/judge/cli/completion.bash"});
        return split_words(judge(words).out);
    }
};

TEST_F(Installed, HasTheProgramItsManualAndItsCompletion) {
    // Naming the component spares the manifest of a real installation.
    const Call install{run_process({JUDGE_CMAKE, "--install", JUDGE_BUILD, "--component",
                                    "Unspecified", "--prefix", root() / "usr"})};
    ASSERT_TRUE(ends(install, 0));
    EXPECT_TRUE(ends({run_process({root() / "usr/bin/judge", "init", root() / "course"})}, 0));
    EXPECT_TRUE(exists("usr/share/bash-completion/completions/judge"));
    const Call manual{run_process({"gzip", "-dc", root() / "usr/share/man/man1/judge.1.gz"})};
    EXPECT_TRUE(ends(manual, 0, {".TH JUDGE 1", "judge test add PROBLEM", "\\-\\-isolation"}));
    EXPECT_TRUE(lacks(manual.out, "autograde"));
}

TEST_F(Installed, CompletesCommandsOptionsAndTheirValues) {
    EXPECT_EQ(completions({"su"}), Words{"submit"});
    EXPECT_EQ(completions({"--jobs", "2", "test", "a"}), Words{"add"});
    EXPECT_EQ(completions({"start", "--lan"}), (Words{"--lang", "--language"}));
    EXPECT_EQ(completions({"list", "--lang", "="}), (Words{"en", "zh"}));
    EXPECT_EQ(completions({"start", "sum", "--language", "p"}), Words{"python"});
    EXPECT_EQ(completions({"test", "add", "sum", "--group", "s"}), (Words{"sample", "small"}));
    EXPECT_EQ(completions({"test", "remove", "sum", "l"}), (Words{"large/01", "large/02"}));
    EXPECT_EQ(completions({"submit", "sum", ""}), Words{});
}

TEST_F(Installed, CompletesTheProblemsOfTheCourseThatIsMeant) {
    write("other one/problems/$(x)/problem.json", "");
    EXPECT_EQ(completions({"show", ""}), Words{"sum"});
    EXPECT_EQ(completions({"all", "--root", "other\\ one", ""}), Words{"\\$\\(x\\)"});
    EXPECT_EQ(completions({"show", "--root", "nowhere", ""}), Words{});
}

}  // namespace
}  // namespace judge::tests
