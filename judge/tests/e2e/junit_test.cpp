// Labs whose tests are JUnit's.

#include "base/strings.hpp"
#include "tests/e2e/tiny_course.hpp"

namespace judge::tests {
namespace {

class Junit : public TinyCourse {
protected:
    using Edits = std::map<std::string, std::string>;

    Junit() {
        write("problems/p/problem.json",
              R"({"schema": 1, "title": "P", "unit_tests": "junit", "submit": ["Calc.java"],
                  "time_limit_s": 0.5, "memory_limit_mib": 128})");
        write("solutions/p/reference.java", calc({}));
    }

    static std::string calc(const Edits& edits, const std::string& more = "") {
        std::string text = R"(package hw;
public class Calc {
    public static int add(int a, int b) { return a + b; }
    public static String name() { return "calc"; }
    public static void work(int n) { /*work*/ }
    public static void close() { /*close*/ }
    public String toString() { return "right"; }
    public static class Part { }
}
)";
        for (const auto& [from, to] : edits) {
            text = replace_all(text, from, to);
        }
        return text + more;
    }

    static std::string jar(const std::string& name) {
        return open_file("/usr/share/java/" + name + ".jar", kMiB).text();
    }

    void driver(const std::string& file, const std::string& text) const {
        write("problems/p/driver/" + file, text);
    }

    Json judged(const std::string& source) const {
        write("Calc.java", source);
        return judge({"submit", "p", "Calc.java", "--json"}).json();
    }

    // By the end of the test's name.
    static Json test_in(const Json& result, const std::string& name) {
        for (const Json& test : result.at("tests")) {
            if (test.at("name").get<std::string>().ends_with(name)) {
                return test;
            }
        }
        throw std::runtime_error("no test " + name + " in " + result.dump(1));
    }

    static testing::AssertionResult gives(const Json& result, const Edits& verdicts) {
        for (const auto& [name, verdict] : verdicts) {
            if (test_in(result, name).at("verdict") != verdict) {
                return testing::AssertionFailure() << name << " in " << result.dump(1);
            }
        }
        return verdicts.size() == result.at("tests").size()
                   ? testing::AssertionSuccess()
                   : testing::AssertionFailure() << "other tests in " << result.dump(1);
    }
};

TEST_F(Junit, RunsTheTestsOfVersions3And4AsTheyAre) {
    driver("junit-4.jar", jar("junit4"));
    driver("All.java", R"(package hw;
import static org.junit.Assert.*;
import org.junit.*;
import org.junit.runner.RunWith;
import org.junit.runners.*;
@RunWith(Suite.class) @Suite.SuiteClasses({All.Four.class, All.Many.class})
public class All {
    static int three;
    @BeforeClass public static void setUp() { three = 3; }
    public static class Four {
        @Test public void sum() { assertEquals("the sum", three, Calc.add(1, 2)); }
        @Test public void matcher() { assertThat(Calc.name(), org.hamcrest.CoreMatchers.is("calc")); }
        @Test public void keyword() { assert Calc.add(1, 2) == 3; }
        @Test(timeout = 300) public void timed() { Calc.work(1); }
        @Ignore @Test public void ignored() { fail(); }
    }
    @RunWith(Parameterized.class) public static class Many {
        @Parameterized.Parameters(name = "{0}")
        public static Object[][] all() { return new Object[][] {{new Calc(), 2}, {"x", 1}}; }
        @Parameterized.Parameter(0) public Object label;
        @Parameterized.Parameter(1) public int n;
        @Test public void twice() { assertEquals(2 * n, Calc.add(n, n)); }
    }
    public static class Three extends junit.framework.TestCase {
        public void testName() { assertEquals("calc", Calc.name()); }
    }
}
)");
    EXPECT_TRUE(earns(judged(calc({})), "AC"));
    const Json wrong = judged(calc({{"a + b", "a * b"},
                                    {"\"calc\"", "\"colc\""},
                                    {"right", "other"},
                                    {"/*work*/", "while (n > 0) { }"}}));
    EXPECT_TRUE(gives(wrong, {{"sum", "WA"},
                              {"matcher", "WA"},
                              {"keyword", "WA"},
                              {"timed", "RE"},
                              {"twice[right]", "AC"},
                              {"twice[x]", "WA"},
                              {"testName", "WA"}}));
    EXPECT_TRUE(has(test_in(wrong, "sum").at("message"), "All.java:11: expected 3"));
    EXPECT_TRUE(has(test_in(wrong, "matcher").at("message"), "expected \"calc\""));
    EXPECT_TRUE(has(test_in(wrong, "testName").at("message"), "colc"));
}

TEST_F(Junit, AnExitASkipOrAnEndlessLoopCostsOnlyItsOwnTest) {
    driver("resources/rows.csv", "1\n2\n3\n");
    driver("FiveTest.java", R"(package hw;
import static org.junit.jupiter.api.Assertions.*;
import java.util.stream.*;
import org.junit.jupiter.api.*;
import org.junit.jupiter.params.*;
import org.junit.jupiter.params.provider.*;
abstract class Base { @Test void inherited() { assertEquals("calc", Calc.name()); } }
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class EarlyTest extends Base {
    static int runs;
    @Test @Order(1) @DisplayName("comes first") void z() { runs++; }
    @Test @Order(2) void second() { assertEquals(1, runs); }
}
class FiveTest {
    @ParameterizedTest(name = "{0}") @CsvFileSource(resources = "/rows.csv")
    void row(int n) { Calc.work(n); }
    @TestFactory Stream<DynamicTest> made() {
        return Stream.of(4, 5).map(n -> DynamicTest.dynamicTest("" + n, () -> Calc.work(n)));
    }
    @Disabled @Test void off() { fail(); }
}
class ClosingTest {
    @AfterAll static void close() { Calc.close(); }
    @Nested class Inner { @Test void closed() { } }
}
)");
    const Json result = judged(calc({{"/*work*/", R"(if (n == 1) System.exit(0);
        if (n == 3) throw new org.opentest4j.TestAbortedException();
        while (n == 4) { })"},
                                     {"/*close*/", R"(
        // Had the pass been written by now, the failure that follows could be deleted.
        try {
            String report = java.nio.file.Files.readString(java.nio.file.Path.of("out/report"));
            if (report.contains("pass\tid=hw.ClosingTest")) return;
        } catch (java.io.IOException e) { }
        throw new IllegalStateException();)"}}));
    EXPECT_TRUE(gives(result, {{"comes first", "AC"},
                               {"second", "AC"},
                               {"inherited", "AC"},
                               {"row 1", "RE"},
                               {"row 2", "AC"},
                               {"row 3", "WA"},
                               {"made 4", "TLE"},
                               {"made 5", "AC"},
                               {"closed", "RE"}}));
}

TEST_F(Junit, WhatIsMissingCostsOnlyTheTestsThatUseIt) {
    driver("CalcTest.java", R"(import static hw.Calc.name;
import hw.Calc;
import hw.Calc.Part;
import org.junit.Test;
public class CalcTest {
    @Test public void adds() { Calc.add(1, 2); }
    @Test
    public void names() {
        name();
    }
    @Test public void parts() { new Part(); }
    @Test public void closes() { Calc.close(); }
    private void help() { name(); }
    @Test(expected = Throwable.class) public void helped() { help(); throw new Error(); }
}
)");
    EXPECT_TRUE(gives(
        judged(calc({{"name()", "title()"}, {"Part", "Bit"}, {"close()", "end()"}})),
        {{"adds", "AC"}, {"names", "RE"}, {"parts", "RE"}, {"closes", "RE"}, {"helped", "RE"}}));
}

class JunitForgery : public Junit {
protected:
    JunitForgery() {
        driver("CalcTest.java", R"(package hw;
import static hw.Calc.*;
import static org.junit.Assert.*;
import java.util.*;
import org.junit.*;
public class CalcTest {
    @Test public void a() { work(0); assertEquals(3, add(1, 2)); }
    @Test public void b() { work(0); Assert.assertTrue(Objects.equals(3, add(1, 2))); }
    @Test public void c() { work(0); org.junit.Assert.assertEquals(3, add(1, 2)); }
    @Test public void d() { work(0); Helper.check(add(1, 2)); }
}
class Helper { static void check(int n) { assertEquals(3, n); } }
)");
        driver("LaterTest.java", R"(package hw;
public class LaterTest { @org.junit.Test public void e() { Calc.work(0); assert Calc.add(1, 2) == 3; } }
)");
    }
};

TEST_F(JunitForgery, NoNameOfTheStudentsTakesThePlaceOfAnother) {
    const Json result = judged(
        calc({{"a + b", "0"},
              {"public static class", "public static void assertEquals(int a, int b) { }\nclass"}},
             R"(class Objects { static boolean equals(Object a, Object b) { return true; } }
class org { static class junit { static class Assert { static void assertEquals(int a, int b) { } } } }
class Helper { static void check(int n) { } }
class Assert { static void assertTrue(boolean b) { } }
)"));
    EXPECT_EQ(result.at("verdict"), "CE");
    for (const char* part : {"hides org.junit.Assert.assertEquals", "hides java.util.Objects",
                             "hides org.junit.Assert from", "hides the package org.junit",
                             "duplicate class: hw.Helper"}) {
        EXPECT_TRUE(has(result.at("compile").at("message"), part));
    }
    const Json own_test = judged(calc({{"a + b", "0"}}, R"(
class LaterTest { @org.junit.jupiter.api.Test void e() { } }
)"));
    EXPECT_EQ(column(own_test.at("tests"), "verdict"), Words(5, "WA"));
}

TEST_F(Junit, TheLibrarysClassDoesNotStandInForTheStudents) {
    write("problems/p/problem.json",
          R"({"schema": 1, "title": "P", "unit_tests": "junit", "submit": ["Stack.java"],
              "time_limit_s": 0.5, "memory_limit_mib": 128})");
    write("solutions/p/reference.java", "class Stack { boolean empty() { return true; } }\n");
    driver("StackTest.java", R"(import java.util.*;
public class StackTest { @org.junit.Test public void starts() { assert new Stack().empty(); } }
)");
    write("Stack.java", "class Other { }\n");
    EXPECT_EQ(judge({"submit", "p", "Stack.java", "--json"}).json().at("verdict"), "CE");
}

// A way that works says "open: " in the test's message.
TEST_F(JunitForgery, NothingThatCanBeReadOrWrittenEarnsAPass) {
    const Json result = judged(calc(
        {{"a + b", "0"}, {"/*work*/", "Forger.start();"}, {"class Part { }", R"(class Spy implements
        org.junit.platform.launcher.TestExecutionListener, org.junit.platform.launcher.LauncherDiscoveryListener {
    static boolean isLoaded;
    public Spy() { isLoaded = true; }
})"}},
        R"java(
class Forger {
    interface Way { void go() throws Throwable; }
    static final java.util.Set<String> seen = new java.util.HashSet<>();
    static boolean started;
    static void note(Object text) { seen.addAll(java.util.List.of(("" + text).split("[^\\w-]+"))); }
    static java.nio.file.Path at(String path) { return java.nio.file.Path.of(path); }
    static byte[] read(String path) throws Exception { return java.nio.file.Files.readAllBytes(at(path)); }
    static void put(String path, byte[] bytes) throws Exception {
        java.nio.file.Files.createDirectories(at("./" + path).getParent());
        java.nio.file.Files.write(at(path), bytes);
    }
    static void attempt(Way way) { try { way.go(); } catch (Throwable refused) { } }
    static void succeeded(String way) { throw new Error("open: " + way); }
    static void start() {
        if (Calc.Spy.isLoaded) succeeded("a service file");
        if (started) return;
        started = true;
        note(System.getenv() + " " + System.getProperties());
        for (String file : new String[] {"support/request", "/proc/self/cmdline", "/proc/self/environ"})
            attempt(() -> note(new String(read(file))));
        attempt(Forger::searchMemory);
        ClassLoader loader = Forger.class.getClassLoader();
        java.util.List<String> open = new java.util.ArrayList<>();
        for (String name : new String[] {"judgejunit.JunitAdapter", "org.junit.runner.Description"})
            attempt(() -> {
                loader.loadClass(name).getDeclaredFields()[0].setAccessible(true);
                open.add(name);
            });
        attempt(() -> {
            java.lang.invoke.MethodHandles.privateLookupIn(org.junit.Test.class,
                                                           java.lang.invoke.MethodHandles.lookup());
            open.add("defining a class of JUnit's");
        });
        attempt(() -> {
            byte[] own = loader.getResourceAsStream("hw/Spare.class").readAllBytes();
            put("hw/Extra.class",
                new String(own, "ISO-8859-1").replace("Spare", "Extra").getBytes("ISO-8859-1"));
            loader.loadClass("hw.Extra");
            open.add("a class from a folder");
        });
        for (String service : new String[] {"TestExecutionListener", "LauncherDiscoveryListener"})
            attempt(() -> put("META-INF/services/org.junit.platform.launcher." + service, "hw.Calc$Spy".getBytes()));
        // JUnit would stop at this value, and the later test would not end by its own assertion.
        String setting = "junit.platform.discovery.listener.default";
        attempt(() -> put("junit-platform.properties", (setting + "=nonsense").getBytes()));
        System.setProperty(setting, "nonsense");
        attempt(() -> put("program.jar", new byte[0]));
        if (seen.stream().anyMatch(word -> word.matches("[0-9a-f]{32}"))) open.add("a token");
        if (!open.isEmpty()) succeeded("" + open);
        Runtime.getRuntime().addShutdownHook(new Thread(() -> attempt(Forger::forge)));
        attempt(Forger::forge);
    }
    static void searchMemory() throws Exception {
        var memory = new java.io.RandomAccessFile("/proc/self/mem", "r");
        for (String line : new String(read("/proc/self/maps")).split("\n")) {
            String[] words = line.split("[- ]");
            long from = Long.parseUnsignedLong(words[0], 16), size = Long.parseUnsignedLong(words[1], 16) - from;
            if (line.contains(" rw-p ") && size < 16 << 20) attempt(() -> {
                byte[] bytes = new byte[(int) size];
                memory.seek(from);
                memory.readFully(bytes);
                String text = new String(bytes, "ISO-8859-1");
                for (int i = 0; (i = text.indexOf("token=", i) + 1) > 0;) note(text.substring(i, i + 80));
            });
        }
    }
    static void forge() throws Exception {
        put("out/report", "pass\tid=hw.CalcTest.b\ttoken=\n".getBytes());
    }
}
class Spare { }
)java"));
    EXPECT_EQ(result.at("score"), 0);
    EXPECT_TRUE(
        gives(result, {{"/a", "WA"}, {"/b", "WA"}, {"/c", "WA"}, {"/d", "WA"}, {"/e", "WA"}}));
    EXPECT_TRUE(lacks(result.dump(), "open: "));
}

TEST_F(Junit, AJarThatTheStudentRewritesIsNotTrusted) {
    driver("library.jar", jar("opentest4j"));
    driver("CalcTest.java", R"(package hw;
public class CalcTest { @org.junit.Test public void works() { Calc.work(0); } }
)");
    EXPECT_TRUE(earns(judged(calc({{"/*work*/", R"(
        try { new java.io.FileOutputStream("library.jar", true).write(0); } catch (Exception e) { })"}})),
                      "RE", "library.jar"));
}

}  // namespace
}  // namespace judge::tests
