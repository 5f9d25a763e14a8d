// `judge all` reuses a result only while everything that could change it stays the same.

#include <thread>

#include "tests/e2e/tiny_course.hpp"

namespace judge::tests {
namespace {

// The solution under test stands beside the reference, so a changed verdict is a surprise.
class Reuse : public TinyCourse {
protected:
    Reuse() {
        set_environment("JUDGE_CACHE_DIR=" + (root() / "cache").string());
        hand_in("");
    }

    void hand_in(const std::string& twist) const {
        write("solutions/sum/student.c", "// mine\n" + programs::sum_after(twist));
    }

    Json student(Words options = {}) const {
        options.insert(options.begin(), {"all", "--json"});
        return judge(options).json().at("solutions").at(1);
    }

    static Words tests_run(const Json& solution) {
        Words names;
        for (const Json& test : solution.at("tests")) {
            if (test.at("verdict") != "SKIP" && test.at("reused") == false) {
                names.push_back(test.at("name"));
            }
        }
        return names;
    }

    // Both that the verdict is this, and that it would be reused if nothing changed.
    void settle_on(const std::string& verdict) const {
        EXPECT_TRUE(earns(student(), verdict));
        const Json again = student();
        EXPECT_TRUE(earns(again, verdict));
        EXPECT_EQ(tests_run(again), Words{});
    }

    void expect_run(const Words& tests, const std::string& verdict) const {
        const Json result = student();
        EXPECT_TRUE(earns(result, verdict));
        EXPECT_EQ(tests_run(result), tests);
    }
};

TEST_F(Reuse, SaysWhatItReusedAndRerunReusesNone) {
    EXPECT_TRUE(ends(judge({"all"}), 0, {"0 of 10 test results were reused."}));
    EXPECT_TRUE(ends(judge({"all"}), 0, {"10 of 10 test results were reused", "--rerun"}));
    EXPECT_TRUE(ends(judge({"all", "--rerun"}), 0, {" 0 of 10 test results were reused."}));
    const Json report = judge({"all", "--json"}).json();
    EXPECT_EQ(report.at("results"), 10);
    EXPECT_EQ(report.at("reused"), 10);
}

TEST_F(Reuse, AReusedFailureKeepsItsMessageAndFigures) {
    hand_in("a = (int)a;");
    Json first = student();
    EXPECT_TRUE(earns(first, "WA", "4000000001"));
    for (Json& test : first.at("tests")) {
        test["reused"] = test.at("verdict") != "SKIP";
    }
    EXPECT_EQ(student(), first);
}

TEST_F(Reuse, OnlyAnAddedTestRuns) {
    settle_on("AC");
    write_test("small/03", "7 8\n", "15\n");
    expect_run({"small/03"}, "AC");
}

TEST_F(Reuse, OnlyAChangedInputOrAnswerRuns) {
    remove("solutions/sum/reference.c");
    write("solutions/sum/a.c", programs::kRight);  // with no reference to object to the tests
    settle_on("AC");
    write("testcases/sum/small/02.in", "10 21\n");
    expect_run({"small/02"}, "WA");
    write("testcases/sum/small/02.ans", "31\n");
    expect_run({"small/02"}, "AC");
}

TEST_F(Reuse, CoversGeneratedTests) {
    write("problems/sum/generator.c", programs::kGenerator);
    ASSERT_TRUE(ends(judge({"test", "generate", "sum", "--", "6", "7"}), 0));
    EXPECT_TRUE(ends(judge({"all"}), 0));
    EXPECT_TRUE(ends(judge({"all"}), 0, {"12 of 12 test results"}));
}

TEST_F(Reuse, RerunGeneratesTheTestsAgain) {
    write("problems/sum/generator.c", programs::kGenerator);
    ASSERT_TRUE(ends(
        judge({"test", "generate", "sum", "--group", "large", "--name", "last", "--", "6", "7"}),
        0));
    EXPECT_TRUE(ends(judge({"all"}), 0));
    remove("cache/tests");
    // This shard has the generated test, which is the sixth, and no solution that would need it.
    const auto generates = [&](Words call) {
        call.insert(call.end(), {"--shard", "6/6"});
        EXPECT_TRUE(ends(judge(call), 0));
        return judge({"cache", "--json"}).json().at("kinds").contains("tests");
    };
    EXPECT_FALSE(generates({"all"}));
    EXPECT_TRUE(generates({"all", "--rerun"}));
}

TEST_F(Reuse, ProblemsWithTheSameSolutionKeepEachOthersResults) {
    write("problems/twin/problem.json", read("problems/sum/problem.json"));
    write("solutions/twin/reference.c", programs::kRight);
    for (const std::string group : {"small", "large"}) {
        write("testcases/twin/" + group + "/01.in", "8 9\n");
        write("testcases/twin/" + group + "/01.ans", "17\n");
    }
    EXPECT_TRUE(ends(judge({"all"}), 0));
    EXPECT_TRUE(ends(judge({"all", "twin", "--rerun"}), 0));
    EXPECT_TRUE(ends(judge({"all"}), 0, {"12 of 12 test results"}));
}

TEST_F(Reuse, TheCacheIsShownAndCleared) {
    EXPECT_EQ(judge({"cache", "--json"}).json().at("entries"), 0);
    settle_on("AC");
    EXPECT_TRUE(ends(judge({"cache"}), 0, {(root() / "cache").string(), "results"}));
    const Json shown = judge({"cache", "--json"}).json();
    EXPECT_GT(shown.at("kinds").at("results").at("entries"), 0);
    EXPECT_GT(shown.at("bytes"), 0);

    const Json cleared = judge({"cache", "clear", "--json"}).json();
    EXPECT_EQ(cleared.at("removed").at("entries"), shown.at("entries"));
    EXPECT_EQ(judge({"cache", "--json"}).json().at("bytes"), 0);
    EXPECT_EQ(tests_run(student()).size(), 5U);
}

class Ingredient : public Reuse {
protected:
    Ingredient() { keep_one_test(); }

    void expect_fresh(const std::string& verdict) const { expect_run({"sample/01"}, verdict); }
};

TEST_F(Ingredient, Source) {
    settle_on("AC");
    hand_in("++a;");
    expect_fresh("WA");
}

TEST_F(Ingredient, Checker) {
    hand_in("putchar('+');");
    settle_on("WA");
    write("problems/sum/checker.c", programs::kChecker);
    expect_fresh("AC");
    write("problems/sum/checker.c", programs::c_main("return getchar() == '3' ? 42 : 43;"));
    expect_fresh("WA");
}

TEST_F(Ingredient, SharedHeader) {
    hand_in("putchar('+');");
    write("problems/sum/checker.c", programs::c_main("return getchar() == BANNED ? 43 : 42;",
                                                     "#include \"../common/banned.h\""));
    write("problems/common/banned.h", "#define BANNED '-'\n");
    settle_on("AC");
    write("problems/common/banned.h", "#define BANNED '+'\n");
    expect_fresh("WA");
}

TEST_F(Ingredient, TimeLimit) {
    write("solutions/sum/student.c",
          programs::sum_after("while (clock() < CLOCKS_PER_SEC / 10) {}", "#include <time.h>"));
    settle_on("AC");
    configure({{"time_limit_s", 0.05}});
    expect_fresh("TLE");
}

TEST_F(Ingredient, MemoryLimit) {
    hand_in(
        "volatile char* p = malloc(24 << 20); for (int i = 0; i < 24 << 20; i += 999) p[i] = 1;");
    settle_on("AC");
    configure({{"memory_limit_mib", 16}});
    expect_fresh("MLE");
}

TEST_F(Ingredient, OutputLimit) {
    configure({{"compare", {{"mode", "tokens"}}}});
    hand_in(R"(printf("%*s", 2 << 20, "");)");
    settle_on("AC");
    configure({{"output_limit_mib", 1}});
    expect_fresh("OLE");
}

TEST_F(Ingredient, CompareOptions) {
    configure({{"compare", {{"mode", "tokens"}}}});
    hand_in("putchar(' ');");
    settle_on("AC");
    configure({{"compare", {{"space_change_sensitive", true}}}});
    expect_fresh("WA");
}

TEST_F(Ingredient, Flags) {
    const auto compile_with = [&](const std::string& flag) {
        const Json row{{"id", "c"},
                       {"name", "C"},
                       {"extensions", {".c"}},
                       {"probe", "find_gcc gcc"},
                       {"compile", {"{tool}", flag, "-o", "out/program", "{sources}"}},
                       {"run", {"{program}"}},
                       {"hello", programs::c_main("puts(\"hello\");")}};
        write("languages.json", Json{{"schema", 1}, {"languages", Json::array({row})}}.dump());
    };
    hand_in("a += EXTRA;");
    compile_with("-DEXTRA=0");
    settle_on("AC");
    compile_with("-DEXTRA=1");
    expect_fresh("WA");
}

TEST_F(Ingredient, Compiler) {
    hand_in("a += EXTRA;");
    put_on_path("bin");
    write_script("bin/gcc", "exec /usr/bin/gcc -DEXTRA=0 \"$@\"");
    settle_on("AC");
    write_script("bin/gcc", "exec /usr/bin/gcc -DEXTRA=1 \"$@\"");
    expect_fresh("WA");
}

TEST_F(Ingredient, IsolationLevel) {
    settle_on("AC");
    const Json result = student({"--isolation", "none"});
    EXPECT_EQ(result.at("isolation"), "none");
    EXPECT_EQ(tests_run(result), Words{"sample/01"});
}

TEST_F(Ingredient, Validator) {
    write("problems/sum/validator.c", programs::kValidator);
    settle_on("AC");
    write("problems/sum/validator.c", programs::c_main(R"(return puts("too easy"), 43;)"));
    EXPECT_TRUE(ends(judge({"all"}), 3, {"too easy"}));
    write("problems/sum/validator.c", programs::kValidator);
    EXPECT_TRUE(ends(judge({"all"}), 0));
}

TEST_F(Ingredient, ABigFileEditedInPlaceWithItsSizeAndTimeKept) {
    hand_in("if (a == 2) ++b;");
    const std::string padding = std::string(300'000, 'x') + "\n";
    const fs::path input = write("testcases/sum/sample/01.in", "1 2\n" + padding);
    const auto time = fs::last_write_time(input);
    // Only the hash of a big file that has been left alone this long is remembered.
    std::this_thread::sleep_for(std::chrono::milliseconds(3100));
    settle_on("AC");
    ASSERT_EQ(judge({"cache", "--json"}).json().at("kinds").at("hashes").at("entries"), 1);

    write_all(UniqueFd(::open(input.c_str(), O_WRONLY | O_CLOEXEC)).get(), "2 1");
    fs::last_write_time(input, time);
    // Again, so that it is the change time that gives the edit away and not the file's youth.
    std::this_thread::sleep_for(std::chrono::milliseconds(3100));
    expect_fresh("WA");
}

TEST_F(Ingredient, AJudgeErrorIsNeverReused) {
    hand_in("putchar('+');");
    write("problems/sum/checker.c", programs::c_main("return getchar() == '+' ? 1 : 42;"));
    expect_fresh("JE");
    expect_fresh("JE");
}

}  // namespace
}  // namespace judge::tests
