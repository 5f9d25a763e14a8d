#include "problem/kattis/package.hpp"

#include <gtest/gtest.h>

#include "base/error.hpp"
#include "base/strings.hpp"
#include "problem/kattis/parts.hpp"
#include "tests/support/temp_folder.hpp"

namespace judge::problem {
namespace {

class PackageLoading : public testing::Test {
protected:
    void write(const std::string& file, std::string_view text) { folder_.write("p/" + file, text); }
    void add_tests(const Args& names) {
        for (const std::string& name : names) {
            write("data/" + name + ".in", "1\n");
            write("data/" + name + ".ans", "1\n");
        }
    }
    fs::path root() const { return folder_.path() / "p"; }
    Problem load() const { return load_package(root()); }
    std::string refusal() const {
        try {
            load();
        } catch (const JudgeError& error) {
            return error.what();
        }
        return "";
    }

private:
    tests::TempFolder folder_;
};

TEST_F(PackageLoading, ConstantsAreFilledInOnceAndWithinALimit) {
    write("problem.yaml",
          "problem_format_version: 2025-09\nname: A\nconstants: {a: '{{b}}', b: 7, c: " +
              std::string(kMiB, 'c') + "}\n");
    add_tests({"secret/1"});
    write("statement/problem.en.md", "{{a}} {{{b}}} }} {{b.value}}{{no}} {{");
    EXPECT_EQ(load().statements.at(Locale::kEnglish).body, "{{b}} {7} }} 7{{no}} {{");
    write("include/c/a.h", "{{c}}{{c}}{{c}}{{c}}{{c}}");
    EXPECT_TRUE(contains(refusal(), "limit of 4 MiB"));
}

TEST_F(PackageLoading, TakesDefaultsAndOrdersTestsByBytes) {
    write("problem.yaml", "\xEF\xBB\xBFname: Sum\r\nunheard_of: 1\r\n");
    add_tests({"secret/2", "secret/10", "secret/10-b", "sample/1"});
    const Problem problem = load();
    Args names;
    std::ranges::transform(problem.tests, std::back_inserter(names), &judge::problem::Test::name);
    EXPECT_EQ(names, (Args{"sample/1", "secret/10", "secret/10-b", "secret/2"}));
    EXPECT_EQ(problem.title, "Sum");
    EXPECT_EQ(problem.limits.memory, 2 * kGiB);
    EXPECT_EQ(problem.limits.time, Duration());
    EXPECT_EQ(problem.time_rule->multiplier, 5);
    ASSERT_EQ(problem.groups.size(), 2);
    EXPECT_FALSE(problem.groups[0].hidden);
    EXPECT_TRUE(problem.groups[1].hidden);
}

TEST_F(PackageLoading, TakesAStatedTimeLimitInDomjudgesOrder) {
    write("problem.yaml", "");
    write(".timelimit", "2.5\r\n");
    EXPECT_EQ(load().limits.time, 2500ms);
    write("domjudge-problem.ini", "name = \"A B\"\n  timelimit='3'\n");
    EXPECT_EQ(load().limits.time, 3s);
    EXPECT_EQ(load().title, "A B");
    write("problem.yaml", "limits: {time_limit: 4}\n");
    EXPECT_EQ(load().limits.time, 4s);
    write("problem.yaml", "limits: {time_limit: soon}\n");
    EXPECT_TRUE(contains(refusal(), "problem.yaml: limits: time_limit"));
}

TEST_F(PackageLoading, ReadsIniLinesOfAnyLength) {
    const std::string title = std::string(5000, 'n') + " ; timelimit = 9";
    write("domjudge-problem.ini", "timelimit = 3;seconds\n; " + std::string(300, '-') +
                                      "\nname = \"" + title + "\" ; long\n");
    EXPECT_EQ(load().title, title);
    EXPECT_EQ(load().limits.time, 3s);
    write("domjudge-problem.ini", "name = " + std::string(300, 'n') + "\nno value\n");
    EXPECT_TRUE(contains(refusal(), "domjudge-problem.ini, line 2"));
}

TEST_F(PackageLoading, InheritsArgumentsKeyByKey) {
    write("problem.yaml", "validator_flags: case_sensitive\n");
    write("input_validators/a.py", "");
    write("input_validators/b.py", "");
    write("input_validators/c.ctd", "");
    write("data/testdata.yaml", "input_validator_flags: n=5\n");
    write("data/secret/testdata.yaml", "output_validator_flags: float_tolerance 1\n");
    write("data/secret/deep/er/testdata.yaml", "input_validator_flags: {name: b, flags: n=9}\n");
    add_tests({"sample/1", "secret/deep/er/1"});
    const Problem problem = load();
    EXPECT_EQ(problem.tests[0].checker_args, Args{"case_sensitive"});
    EXPECT_EQ(problem.tests[1].checker_args, (Args{"case_sensitive", "float_tolerance", "1"}));
    EXPECT_EQ(problem.tests[0].validator_args, (std::vector<Args>{{"n=5"}, {"n=5"}}));
    EXPECT_EQ(problem.tests[1].validator_args, (std::vector<Args>{{}, {"n=9"}}));
    EXPECT_EQ(problem.skipped.size(), 1);
}

TEST_F(PackageLoading, AModeIsNoFlagOfTheDefaultValidator) {
    add_tests({"secret/1", "secret/2"});
    write("problem.yaml", "validator_flags: exact\n");
    ASSERT_EQ(load().unsupported.size(), 1);
    EXPECT_TRUE(contains(load().unsupported.front().english(), "exact"));
}

TEST_F(PackageLoading, TakesOutputValidatorFlagsByTheValidatorsName) {
    add_tests({"secret/1"});
    const auto args_after = [&](const std::string& flags) {
        write("data/secret/testdata.yaml", "output_validator_flags: " + flags + "\n");
        return load().tests.at(0).checker_args;
    };
    write("problem.yaml", "");
    EXPECT_EQ(args_after("{name: default, flags: float_tolerance 1}"),
              (Args{"float_tolerance", "1"}));
    write("problem.yaml", "validation: custom\nvalidator_flags: first\n");
    write("output_validators/near.py", "");
    EXPECT_EQ(args_after("{name: near, flags: by 2}"), (Args{"first", "by", "2"}));
    EXPECT_EQ(args_after("{name: near.py}"), Args{"first"});
    EXPECT_EQ(args_after("near"), Args{"first"});
    EXPECT_THROW(args_after("{name: far, flags: by 2}"), JudgeError);
    EXPECT_TRUE(contains(refusal(), "output_validator_flags: name should be of the form near.py"));
    EXPECT_THROW(args_after("{near: by 2}"), JudgeError);
}

TEST_F(PackageLoading, FollowsLinksOnlyInsideThePackage) {
    write("problem.yaml", "");
    add_tests({"sample/1", "secret/2"});
    fs::create_symlink("../sample/1.in", root() / "data/secret/1.in");
    EXPECT_EQ(load().tests.size(), 3);
    write("../outside", "1\n");
    for (const char* target : {"../../../outside", "nothing", ".."}) {
        fs::create_symlink(target, root() / "data/secret/1.ans");
        EXPECT_TRUE(contains(refusal(), "data/secret/1.ans is a link")) << target;
        fs::remove(root() / "data/secret/1.ans");
    }
}

TEST_F(PackageLoading, IgnoresTheNamesThatTheFormatIgnores) {
    write("problem.yaml", "validation: custom\n");
    add_tests({"secret/_a-1.b", "secret/-old", "secret/-drafts/1", "secret/big one"});
    fs::create_symlink("nothing", root() / "data/secret/-gone.in");
    for (const char* file :
         {"output_validators/check.py", "output_validators/-check.py", "input_validators/-old.py",
          "submissions/-accepted/a.c", "submissions/accepted/b(1).c",
          "submissions/accepted/c/main.c", "submissions/accepted/c/-main.c"}) {
        write(file, "\n");
    }
    const Problem problem = load();
    ASSERT_EQ(problem.tests.size(), 1);
    EXPECT_EQ(problem.tests[0].name, "secret/_a-1.b");
    EXPECT_TRUE(problem.validators.empty());
    EXPECT_TRUE(problem.unsupported.empty());
    EXPECT_TRUE(problem.faults.empty());
    ASSERT_EQ(problem.solutions.size(), 1);
    EXPECT_TRUE(fs::exists(problem.solutions[0].path / "main.c"));
    EXPECT_FALSE(fs::exists(problem.solutions[0].path / "-main.c"));
    EXPECT_EQ(problem.skipped, (std::vector{say("package.misnamed", "submissions/accepted/b(1).c"),
                                            say("package.misnamed", "data/secret/big one.ans"),
                                            say("package.misnamed", "data/secret/big one.in")}));
}

TEST_F(PackageLoading, NamesWhatItDoesNotSupport) {
    write("problem.yaml", "problem_format_version: 2025-09\ntype: [multi-pass]\n");
    write("data/secret/test_group.yaml", "args: [x]\n");
    add_tests({"secret/1"});
    EXPECT_EQ(load().unsupported, (std::vector<Text>{"multi-pass", "args"}));
    write("problem.yaml", "problem_format_version: 2031-01\n");
    EXPECT_TRUE(contains(refusal(), "problem_format_version"));
}

TEST_F(PackageLoading, NoticesMissingTests) {
    write("problem.yaml", "");
    add_tests({"sample/1"});
    write("data/secret/1.ans", "1\n");
    EXPECT_EQ(load().unsupported, std::vector{say("package.no_secret")});
    EXPECT_EQ(load().faults, std::vector{say("package.no_input", "data/secret/1.ans")});
}

TEST_F(PackageLoading, ReadsWhatSubmissionsDeclare) {
    using enum Verdict;
    write("problem.yaml", "problem_format_version: 2025-09\n");
    write("submissions/mixed/a.c", "/* @EXPECTED_RESULTS@: TIMELIMIT, wrong-answer */\n");
    write("submissions/runtime_error/b.c", "");
    write("submissions/slow_accepted/c.c", "");
    write("submissions/time_limit_exceeded/d.c", "");
    write("submissions/submissions.yaml",
          "time_limit_exceeded: {permitted: [AC, WA, TLE]}\n"
          "'*/{d,e}.c': {language: cpp, sample: {permitted: [AC]}}\n");
    const std::vector<KnownSolution> found = load().solutions;
    ASSERT_EQ(found.size(), 4);
    EXPECT_EQ(found[0].expected.verdict, kTLE);
    EXPECT_EQ(found[0].expected.also, std::vector{kWA});
    EXPECT_EQ(found[1].expected.verdict, kRE);
    EXPECT_FALSE(found[2].unusable.empty());
    ASSERT_EQ(found[3].expected.rules.size(), 2);
    EXPECT_EQ(found[3].expected.rules[0].permitted, (std::set{kAC, kWA, kTLE}));
    EXPECT_EQ(found[3].expected.rules[0].required, std::set{kTLE});
    EXPECT_EQ(found[3].expected.rules[1].tests, "sample");
    EXPECT_TRUE(found[3].expected.rules[1].bounds_time_limit);
    EXPECT_EQ(found[3].hints.language, "cpp");
}

TEST(PackageGlobs, CoverAPathOrAFolderAboveIt) {
    EXPECT_TRUE(glob_covers("secret/*-easy", "secret/g-easy/01"));
    EXPECT_TRUE(glob_covers("accepted/a.{py,cpp}", "accepted/a.cpp"));
    EXPECT_FALSE(glob_covers("*.py", "accepted/a.py"));
    EXPECT_FALSE(glob_covers("secret/g1", "secret/g10/01"));
}

TEST(PackageStatements, TurnTexIntoMarkdown) {
    EXPECT_EQ(tex_to_markdown("\\problemname{A}\n% note\nAdd \\emph{two}.\n\\section*{Input}\n"
                              "  $1 \\le n \\le 10^{9}$, 5\\%"),
              "Add *two*.\n\n## Input\n\n$1 \\le n \\le 10^{9}$, 5%");
    EXPECT_EQ(tex_to_markdown(R"(\(\frac{a+b}{c+d}\) and \[ \binom{n}{k} \] for \$5)"),
              R"($\frac{a+b}{c+d}$ and $$\binom{n}{k}$$ for \$5)");
    EXPECT_EQ(tex_to_markdown(R"(\illustration{0.3}{a b.png}{A \emph{maze}})"), "![](<a b.png>)");
}

}  // namespace
}  // namespace judge::problem
