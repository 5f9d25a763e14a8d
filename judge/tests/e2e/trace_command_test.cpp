#include "tests/e2e/tiny_course.hpp"

namespace judge::tests {
namespace {

class TraceCommand : public TinyCourse {
protected:
    TraceCommand() {
        keep_one_test();
        write("mine.py",
              "import sys\na, b = map(int, input().split())\ntotal = a + b\n"
              "if a > 5:\n    total += len(sys.argv)\nprint(total)\n");
    }

    Call trace(Words options = {}, const std::string& input = "") const {
        options.insert(options.begin(), {"trace", "sum", "mine.py"});
        return judge(options, input);
    }
};

TEST_F(TraceCommand, TakesTheFirstSampleOrElseTheExampleThatExplainShows) {
    const Json passing = trace({"--json"}).json();
    EXPECT_EQ(passing.at("test"), "sample/01");
    EXPECT_EQ(passing.at("truncated"), false);
    const Json& last = passing.at("steps").back();
    EXPECT_EQ(last.at("file"), "mine.py");
    EXPECT_EQ(last.at("line"), 6);
    EXPECT_EQ(last.at("output"), "3\n");

    write_test("small/01", "8 10\n", "18\n");
    configure(
        {{"groups", {{{"name", "sample"}, {"points", 0}}, {{"name", "small"}, {"points", 100}}}},
         {"feedback", "example"}});
    const Json failing = trace({"--json", "--html", "steps.html"}).json();
    EXPECT_EQ(
        failing.at("input"),
        judge({"explain", "sum", "mine.py", "--json"}).json().at("counterexample").at("input"));
    EXPECT_EQ(failing.at("first_wrong").at("step"), failing.at("steps").size() - 1);
    EXPECT_TRUE(has(read("steps.html"), "trace-player"));
    EXPECT_TRUE(ends(judge({"submit", "sum", "mine.py"}), 1, {"trace sum mine.py"}));
}

TEST_F(TraceCommand, TakesAnInputAndArgumentsAsRunDoes) {
    EXPECT_TRUE(ends(trace({"--input", "-", "--", "x", "y"}, "6 1\n"), 0,
                     {"Arguments: x y", "total = 10", "prints 10↵", "Wrong answer"}));
    write("in.txt", "6 1\n");
    EXPECT_TRUE(ends(judge({"run", "sum", "mine.py", "--input", "in.txt"}), 1,
                     {"trace sum mine.py --input in.txt"}));
}

TEST_F(TraceCommand, SaysWhyThereIsNoTrace) {
    write("broken.c", "int main(void) { return }\n");
    const Call run = judge({"run", "sum", "broken.c", "--test", "01"});
    const Call traced = judge({"trace", "sum", "broken.c"});
    EXPECT_TRUE(ends(traced, 1, {"Compile error"}));
    EXPECT_EQ(traced.err, run.err);
    EXPECT_TRUE(ends(trace({"--html", "mine.py"}), 2));
    write("home.html", "<!DOCTYPE html>\n<title>Mine</title>\n");
    EXPECT_TRUE(ends(trace({"--html", "home.html"}), 2, {"not a page that judge saved"}));
    EXPECT_TRUE(ends(trace({"--steps", "9-3"}), 2, {"41-90"}));

    configure({{"feedback", "verdict"}, {"rules", {{"forbid", {"map"}}}}});
    EXPECT_TRUE(ends(trace(), 2, {"turned off"}));
    EXPECT_TRUE(ends(trace({"--staff", "--test", "01"}), 0, {"total = 3"}));
}

}  // namespace
}  // namespace judge::tests
