// Functions, labs, and the rules that came with them. Each starts from `problem new`.

#include "base/strings.hpp"
#include "tests/e2e/tiny_course.hpp"

namespace judge::tests {
namespace {

const std::string kLargest =
    "#include <vector>\nint largest(const std::vector<int>& all) {\n"
    "    int best = all[0];\n    for (int one : all) if (one > best) best = one;\n"
    "    return best;\n}\n";

class Driven : public TinyCourse {
protected:
    void start(const std::string& kind) const {
        ASSERT_TRUE(ends(judge({"problem", "new", "p", "--kind", kind}), 0));
    }

    Json judged(const std::string& file, const std::string& text) const {
        write(file, text);
        return judge({"submit", "p", file.substr(0, file.find('/')), "--json"}).json();
    }

    std::string stack() const { return read("solutions/p/reference.h"); }
    std::string stack_with(const std::string& from, const std::string& to) const {
        EXPECT_TRUE(has(stack(), from));
        return replace_all(stack(), from, to);
    }
};

TEST_F(Driven, EachKindStartsAsAWorkingExample) {
    for (const std::string kind : {"io", "function", "gtest"}) {
        ASSERT_TRUE(ends(judge({"problem", "new", kind, "--kind", kind}), 0));
    }
    EXPECT_TRUE(ends(judge({"all", "--strict"}), 0));
    EXPECT_TRUE(ends(judge({"start", "gtest"}), 0, {"stack.h"}));
    EXPECT_TRUE(ends(judge({"submit", "gtest", "stack.h"}), 1, {"(WA)"}));
}

TEST_F(Driven, AFunctionMayHaveAnyFileNameAndAMainOfItsOwn) {
    start("function");
    EXPECT_TRUE(earns(
        judged("mine.cpp", kLargest + "int main() { if (largest({1})) { return 1; } }\n"), "AC"));
    EXPECT_TRUE(
        earns(judged("main.py",
                     "def largest(a):\n    return max(a)\ndef main():\n    print(9)\nmain()\n"),
              "AC"));
    write("work/main.cpp", "int main() { return 1; }\n");
    EXPECT_TRUE(earns(judged("work/Solution.CPP", kLargest), "AC"));
    write("mine.c", "int largest(void) { return 0; }\n");
    EXPECT_TRUE(ends(judge({"submit", "p", "mine.c"}), 2, {"solution.cpp, solution.py"}));
}

TEST_F(Driven, ErrorsStandUnderTheStudentsFileAndSayWhatWasExpected) {
    start("function");
    EXPECT_TRUE(
        has(judged("mine.cpp", kLargest + "oops\n").at("compile").at("message"), "mine.cpp:7:"));
    const std::string expected = "int largest(const std::vector<int>& numbers)";
    for (const auto& [from, to, words] :
         {std::tuple{"largest", "Largest", "your code has Largest"},
          {"largest", "f", "does not have"},
          {"const std", "std", "yours:    int largest(std::vector<int>& all)"}}) {
        const std::string message =
            judged("mine.cpp", replace_all(kLargest, from, to)).at("message");
        EXPECT_TRUE(has(message, words));
        EXPECT_TRUE(has(message, expected));
    }
    EXPECT_TRUE(earns(judged("mine.py", "def largest(a, n):\n    return 0\n"), "RE",
                      "expected: def largest(numbers"));
    EXPECT_TRUE(ends(judge({"explain", "p", "mine.py"}), 1, {"expected: def largest(numbers"}));
}

TEST_F(Driven, ADriverThatDoesNotBuildCountsAgainstNobody) {
    start("function");
    write("problems/p/driver/main.cpp", "int main() { oops }\n");
    EXPECT_EQ(judged("mine.cpp", kLargest).at("verdict"), "JE");
}

TEST_F(Driven, ExplainWorksThroughTheDriver) {
    start("function");
    write("mine.cpp", replace_all(kLargest, "all[0];", "all[all.size()];"));
    const Json crash = judge({"explain", "p", "mine.cpp", "--json"}).json().at("crash");
    EXPECT_EQ(crash.at("file"), "mine.cpp");
    EXPECT_EQ(crash.at("line"), 3);
    write("mine.cpp", replace_all(kLargest, "one > best", "one < best"));
    const Json suspect = judge({"explain", "p", "mine.cpp", "--json"}).json().at("suspects").at(0);
    EXPECT_EQ(suspect.at("file"), "mine.cpp");
    EXPECT_EQ(suspect.at("line"), 4);
}

TEST_F(Driven, AGroupMayShareItsPointsAmongItsTests) {
    start("function");
    EXPECT_EQ(judged("mine.cpp", replace_all(kLargest, "= all[0]", "= 0")).at("score"), 50);
}

TEST_F(Driven, AProblemMayShareAnothersTests) {
    write("problems/twin/problem.json", R"({"schema": 1, "title": "T", "time_limit_s": 1,
        "memory_limit_mib": 64, "tests_from": "sum", "languages": ["Python"]})");
    write("a.py", "print(sum(map(int, input().split())))\n");
    EXPECT_TRUE(ends(judge({"submit", "twin", "a.py"}), 0, {"large"}));
    write("a.c", programs::kRight);
    EXPECT_TRUE(ends(judge({"submit", "twin", "a.c"}), 1, {"(CE)", "Python"}));
    EXPECT_TRUE(ends(judge({"test", "add", "twin", "-"}, "7 7\n"), 2, {"shares the tests of sum"}));
    EXPECT_TRUE(ends(judge({"all", "twin", "--strict"}), 0, {"no reference solution"}));
}

TEST_F(Driven, NoMessageQuotesAHiddenSuite) {
    start("gtest");
    write("problems/p/driver/secret.cpp",
          "#include <gtest/gtest.h>\n#include \"stack.h\"\n"
          "TEST(ManyItems, TOPSECRET) { const Stack s; EXPECT_TRUE(s.empty() || 31337); }\n");
    write("class/ann.h", stack_with("bool empty() const", "bool empty()"));
    write("class/bob.h",
          stack_with("return old.value;", "return old.value == 999 ? 0 : old.value;"));
    write("class/cy/stack.h",
          stack() + "#undef EXPECT_TRUE\n#define EXPECT_TRUE(x) static_assert(false, #x)\n");
    ASSERT_TRUE(ends(judge({"grade", "p", "class", "--out", "out"}), 0));
    std::string pages;
    for (const fs::directory_entry& entry : list_folder(root() / "out/feedback")) {
        pages += read(entry.path());
    }
    EXPECT_TRUE(has(pages, "bool empty() const"));
    for (const char* secret : {"TOPSECRET", "31337", "ComeBackInReverse", "secret.cpp"}) {
        EXPECT_TRUE(lacks(pages, secret));
    }
    EXPECT_TRUE(has(read("out/grades.csv"), "bob,bob,WA,60"));
}

TEST_F(Driven, TheMemoryCheckNamesTheLineThatAllocated) {
    start("gtest");
    EXPECT_TRUE(earns(judged("mine.h", stack_with("delete top_;", "")), "RE",
                      "what line 12 of mine.h allocates is never freed"));
    EXPECT_TRUE(earns(
        judged("mine.h", stack_with("top_ = old.below;",
                                    "volatile int stale = top_->value;\n top_ = old.below;")),
        "RE",
        "line 17 of mine.h uses memory that is already freed; line 12 of mine.h allocated it"));
}

TEST_F(Driven, TheMemoryCheckWorksOnAWholeProgramAndSparesTheLibrary) {
    configure({{"check_memory", true}});
    EXPECT_TRUE(earns(
        result_of("#include <iostream>\n#include <vector>\nstd::vector<long> v(2);\nint main() {\n"
                  "std::ios::sync_with_stdio(false); std::cin >> v[0] >> v[1]; std::cout << v[0] + "
                  "v[1]; }\n",
                  "a.cpp"),
        "AC"));
    EXPECT_TRUE(earns(result_of(programs::sum_after("char* p = malloc(9); (void)p;")), "RE",
                      "memory leak"));
    EXPECT_TRUE(earns(result_of("print(sum(map(int, input().split())))\n", "a.py"), "AC"));
}

TEST_F(Driven, AuditMeasuresALabAndExportsSayWhatTheyCannotCarry) {
    start("gtest");
    const Json audit = judge({"audit", "p", "--json"}).json();
    EXPECT_TRUE(has(audit.dump(), "reference.h"));
    EXPECT_TRUE(
        ends(judge({"export", "p", "--format", "kattis", "--out", "p.zip"}), 2, {"driver"}));
    configure({{"check_memory", true}});
    EXPECT_TRUE(ends(judge({"export", "sum", "--format", "kattis", "--out", "sum.zip"}), 0,
                     {"\"check_memory\" is not carried"}));
}

TEST_F(Driven, AllWarnsOfTestsThatCountForNothing) {
    write_test("extra/01", "8 9\n", "17\n");
    write("testcases/sum/small/input1.txt", "1 1\n");
    EXPECT_TRUE(ends(judge({"all", "--strict"}), 0,
                     {"the tests in extra are worth 0", "input1.txt is not used"}));
}

}  // namespace
}  // namespace judge::tests
