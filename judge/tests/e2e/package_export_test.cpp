#include "base/archive.hpp"
#include "tests/e2e/tiny_course.hpp"

namespace judge::tests {
namespace {

class PackageExport : public TinyCourse {
protected:
    Call export_as(const std::string& format) const {
        return judge({"export", "sum", "--format", format, "--out", "sum.zip"});
    }

    // What is under `folder` in the zip, by relative path.
    std::map<std::string, std::string> packed(const std::string& folder) const {
        std::map<std::string, std::string> files;
        walk_zip(open_file(root() / "sum.zip", kMiB), "sum.zip", {}, [&](ZipEntry& entry) {
            if (entry.kind() == ZipEntry::Kind::kFile && entry.name().starts_with(folder)) {
                files[entry.name().substr(folder.size())] = entry.text(kMiB);
            }
        });
        return files;
    }

    Words names_in(const std::string& folder) const {
        Words names;
        for (const auto& [name, text] : packed(folder)) {
            names.push_back(name);
        }
        return names;
    }

    void add_known_solutions() const {
        write("solutions/sum/wrong_answer/off by one.c", programs::kOffByOne);
        write("solutions/sum/wrong_answer/overflows.c", programs::kOverflows);
        write("solutions/sum/run_time_error/crashes.c", programs::kCrashes);
        write("solutions/sum/compile_error/typo.c", programs::kDoesNotCompile);
    }

    void expect_read_back(int score_of_overflow) const {
        EXPECT_TRUE(ends(judge({"all", "sum.zip", "--strict"}), 0));
        write("mine.c", programs::kOverflows);
        const Json result = judge({"submit", "sum.zip", "mine.c", "--json"}).json();
        EXPECT_TRUE(earns(result, "WA"));
        EXPECT_EQ(result.at("score"), score_of_overflow);
    }
};

TEST_F(PackageExport, LegacyKeepsPointsOrderAndTheTimeLimit) {
    add_known_solutions();
    write_test("small/100 大",
               "\xEF\xBB\xBF"
               "7 8\r\n",
               "15");
    write("problems/sum/validator.c", programs::kValidator);
    write("problems/sum/statement.md",
          "# Sum\n\n100% *easy*\n\n## Limits\n\n{{limits}}\n\n## Hint\n\nAdd.\n\n## Samples\n\n"
          "{{samples}}\n");
    ASSERT_TRUE(ends(export_as("kattis"), 0, {"Left out solutions/sum/compile_error/typo.c"}));
    EXPECT_EQ(names_in("sum/submissions/"),
              (Words{"accepted/reference.c", "partially_accepted/overflows.c",
                     "run_time_error/crashes.c", "wrong_answer/off_by_one.c"}));
    const auto files = packed("sum/");
    EXPECT_EQ(files.at("data/secret/1-small/3-100.in"), "7 8\n");
    EXPECT_EQ(files.at("data/secret/2-large/1-01.ans"), "4000000001\n");
    EXPECT_EQ(files.at(".timelimit"), "0.5\n");
    EXPECT_EQ(files.at("problem_statement/problem.en.tex"),
              "\\problemname{Sum}\n\n100\\% \\emph{easy}\n\n\\section*{Hint}\n\nAdd.\n");
    expect_read_back(40);
}

TEST_F(PackageExport, Version2025IsPassFailWithTexAndPutsMixedFailuresInRejected) {
    add_known_solutions();
    write("solutions/sum/wrong_answer/mixed.c", programs::sum_after("if (++a == 11) abort();"));
    write("problems/sum/statement.md", "# Sum\n\nAdd.\n");
    write("problems/sum/statement.zh.md", "# 求和\r\n\r\n相加。\r\n");
    configure({{"compare", {{"float_absolute_tolerance", 0.5}}}});
    ASSERT_TRUE(ends(export_as("kattis-2025"), 0, {"accepts every input", "points are not kept"}));
    EXPECT_EQ(names_in("sum/submissions/"),
              (Words{"accepted/reference.c", "rejected/mixed.c", "run_time_error/crashes.c",
                     "wrong_answer/off_by_one.c", "wrong_answer/overflows.c"}));
    const auto files = packed("sum/");
    EXPECT_EQ(files.at("statement/problem.zh.tex"), "\\problemname{求和}\n\n相加。\n");
    EXPECT_TRUE(has(files.at("problem.yaml"), "type: [pass-fail]\n"));
    EXPECT_TRUE(lacks(files.at("data/secret/test_group.yaml"), "score"));
    EXPECT_TRUE(has(files.at("problem.yaml"), "time_limit: 0.5\n  time_resolution: 0.5\n"));
    EXPECT_TRUE(has(files.at("data/sample/test_group.yaml"), "float_absolute_tolerance"));
    expect_read_back(0);
}

TEST_F(PackageExport, DomjudgeGetsAFlatCheckerAndNoWrapper) {
    add_known_solutions();
    write("problems/common/deep/check.h", programs::kChecker);
    write("problems/common/check.h", "#include \"deep/check.h\"\n");
    write("solutions/sum/output_limit_exceeded/floods.c",
          programs::c_main(R"(for (;;) printf("%9999d", 1);)"));
    write("problems/common/unused.h", "\n");
    write("problems/sum/checker.c", "# include \"../common/check.h\"  // shared\n");
    ASSERT_TRUE(ends(export_as("domjudge"), 0, {"points are not kept"}));
    EXPECT_EQ(names_in("output_validators/checker/"), (Words{"check.h", "check_2.h", "checker.c"}));
    const auto files = packed("");
    EXPECT_EQ(files.at("submissions/compiler_error/typo.c"), programs::kDoesNotCompile);
    EXPECT_TRUE(files.contains("submissions/output_limit/floods.c"));
    EXPECT_TRUE(has(files.at("domjudge-problem.ini"), "timelimit = 0.5\n"));
    EXPECT_TRUE(has(files.at("problem.html"), "<code>1 2\n</code>"));
    expect_read_back(0);
}

TEST_F(PackageExport, WritesAllTheFilesOfAFolderSolution) {
    const std::string split = "solutions/sum/accepted/split/";
    write(split + "src/main.c", programs::sum_after("a = same(a);", "#include \"same.h\""));
    write(split + "include/same.h", "long long same(long long a);\n");
    write(split + "src/same.c", "long long same(long long a) { return a; }\n");
    write(split + "scratch.c", "int unfinished = ;\n");
    write("solutions/sum/accepted/modules/solve.py",
          "import adder\nprint(adder.add(input().split()))\n");
    write("solutions/sum/accepted/modules/adder.py",
          "def add(words):\n    return sum(map(int, words))\n");
    for (const std::string format : {"kattis", "domjudge", "kattis-2025"}) {
        ASSERT_TRUE(ends(export_as(format), 0));
        EXPECT_EQ(
            names_in(format == "domjudge" ? "submissions/accepted/" : "sum/submissions/accepted/"),
            (Words{"modules/adder.py", format == "kattis" ? "modules/main.py" : "modules/solve.py",
                   "reference.c", "split/main.c", "split/same.c", "split/same.h",
                   "split/same_2.h"}));
        EXPECT_TRUE(ends(judge({"all", "sum.zip", "--strict"}), 0)) << format;
    }
    EXPECT_EQ(packed("sum/").at("submissions/submissions.yaml"),
              "accepted/modules:\n  entrypoint: \"solve.py\"\n");
}

TEST_F(PackageExport, AnInteractiveProblemWithOnlySamplesStillWorks) {
    keep_one_test();
    configure({{"interactive", true}});
    write("problems/sum/checker.c", programs::c_main(R"(
        int said = 0;
        puts("1 2");
        fflush(stdout);
        return scanf("%d", &said) == 1 && said == 3 ? 42 : 43;)"));
    write("solutions/sum/wrong_answer/off.c", programs::kOffByOne);
    for (const char* format : {"kattis", "kattis-2025"}) {
        ASSERT_TRUE(ends(export_as(format), 0, {"secret tests too"}));
        EXPECT_TRUE(has(packed("sum/").at("problem.yaml"), "interactive"));
        EXPECT_TRUE(ends(judge({"all", "sum.zip", "--strict"}), 0));
    }
}

TEST_F(PackageExport, RefusesWhatWouldNotWork) {
    write("problems/sum/checker.c", programs::kChecker);
    configure({{"testlib", {"checker"}}});
    EXPECT_TRUE(ends(export_as("kattis"), 2, {"testlib"}));
    configure({{"testlib", nullptr}});
    remove("solutions/sum/reference.c");
    EXPECT_TRUE(ends(export_as("kattis"), 3, {"needs an accepted solution"}));
    EXPECT_FALSE(exists("sum.zip"));
}

}  // namespace
}  // namespace judge::tests
