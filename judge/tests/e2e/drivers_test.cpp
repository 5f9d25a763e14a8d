// What a student's files may hold and be called, when a driver calls them.

#include "base/strings.hpp"
#include "tests/e2e/tiny_course.hpp"

namespace judge::tests {
namespace {

class Drivers : public TinyCourse {
protected:
    void provide(const std::string& name, const std::string& text) const {
        write("problems/sum/driver/" + name, text);
    }
};

TEST_F(Drivers, AJavaDriverMayBeInTheStudentsPackage) {
    configure({{"submit", {"calc/Adder.java"}}});
    provide("calc/Main.java", R"(package calc;
class Main { public static void main(String[] x) {
    java.util.Scanner in = new java.util.Scanner(System.in);
    System.out.println(Adder.add(in.nextLong(), in.nextLong())); } })");
    for (const std::string line : {"package calc;", "", "package homework;"}) {
        EXPECT_TRUE(earns(
            result_of(line + "\nclass Adder { static long add(long a, long b) { return a + b; } }",
                      "Adder.java"),
            "AC"))
            << line;
    }
}

TEST_F(Drivers, StartersAndTheStudentsCopyKeepTheirPaths) {
    configure({{"submit", {"left/part.py", "right/part.py"}}});
    provide("main.py",
            "from left.part import first\nfrom right.part import second\n"
            "words = input().split()\nprint(first(words) + second(words))\n");
    write("problems/sum/starter/left/part.py", "def first(words): return int(words[0])\n");
    write("problems/sum/starter/right/part.py", "def second(words): return int(words[1])\n");
    ASSERT_TRUE(ends(judge({"start", "sum", "work"}), 0));
    EXPECT_TRUE(has(read("work/right/part.py"), "second"));
    EXPECT_TRUE(ends(judge({"submit", "sum", "work"}), 0));
    fs::remove_all(root() / "solutions");
    ASSERT_TRUE(ends(judge({"export", "sum", "--format", "student", "--out", "copy"}), 0));
    EXPECT_TRUE(has(read("copy/problems/sum/starter/left/part.py"), "first"));
    for (const char* name :
         {"../a.py", "/a.py", "a/./b.py", "a//b.py", "support/a.py", "main.py"}) {
        configure({{"submit", {name}}});
        EXPECT_TRUE(has(judge({"submit", "sum", "work"}).err, "\"submit\" lists")) << name;
    }
}

}  // namespace
}  // namespace judge::tests
