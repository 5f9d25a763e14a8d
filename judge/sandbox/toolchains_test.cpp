// Real compilers and interpreters must work under the filter and the view.

#include "sandbox/probe/fixture.hpp"

namespace judge::sandbox {
namespace {

class Toolchains : public SandboxTest {
protected:
    Facts run(Request request) {
        request.environment = {"PATH=/usr/bin:/bin"};
        request.limits = {.cpu = 60s, .wall = 120s, .memory = kGiB};
        request.policy = std::max(request.policy, GetParam().policy);
        request.readable.insert(request.readable.end(), readable_.begin(), readable_.end());
        Facts facts = sandbox().run(std::move(request));
        EXPECT_TRUE(facts.exited_with(0))
            << "status " << facts.exit_status << ", signal " << facts.signal << ", breach "
            << static_cast<int>(facts.breach) << "\n"
            << facts.error_output << facts.output.text();
        return facts;
    }

    Facts compile(std::vector<std::string> command, const std::string& name, const char* source) {
        return run({.command = std::move(command),
                    .files = {{name, Blob::of(source)}},
                    .collect = "out",
                    .policy = Policy::kTool});
    }

    Facts run_java(const char* source) {
        for (const fs::directory_entry& entry : fs::directory_iterator("/etc")) {
            if (entry.path().filename().string().starts_with("java")) {
                readable_.push_back(entry.path());
            }
        }
        const Facts built = compile({"/usr/bin/javac", "-J-XX:-UsePerfData",
                                     "-J-XX:TieredStopAtLevel=1", "-d", "out", "A.java"},
                                    "A.java", source);
        return run({.command = {"/usr/bin/java", "-XX:-UsePerfData", "A"}, .files = built.files});
    }

    void expect_python_works(const std::string& python) {
        const Facts facts = run({.command = {python, "main.py"},
                                 .files = {{"main.py", Blob::of(R"(
import collections, threading
thread = threading.Thread(target=lambda: print(2 * int(input())))
thread.start()
)")}},
                                 .input = Blob::of("21\n")});
        EXPECT_EQ(facts.output.text(), "42\n");
    }
};
SANDBOX_SUITE(Toolchains, Policy::kSolution);

using LabToolchains = Toolchains;
SANDBOX_SUITE(LabToolchains, Policy::kLab);

TEST_P(Toolchains, CppCompilesAndRuns) {
    if (!fs::exists("/usr/bin/g++")) {
        GTEST_SKIP() << "no /usr/bin/g++";
    }
    const std::string linker = fs::exists("/usr/bin/ld.gold") ? "-fuse-ld=gold" : "-fuse-ld=bfd";
    const Facts built =
        compile({"/usr/bin/g++", "-static", linker, "a.cpp", "-o", "out/a"}, "a.cpp",
                "#include <cstdio>\nint main() { try { throw 42; } catch (int n) { "
                "std::printf(\"%d\", n); } }");
    ASSERT_EQ(built.files.size(), 1U);
    EXPECT_EQ(run({.command = {"a"}, .executable = built.files[0].content}).output.text(), "42");
}

TEST_P(Toolchains, SystemPythonRuns) {
    if (!fs::exists("/usr/bin/python3")) {
        GTEST_SKIP() << "no /usr/bin/python3";
    }
    expect_python_works("/usr/bin/python3");
}

TEST_P(Toolchains, PythonOnThePathRuns) {
    const std::vector<std::string> found = split_words(
        tests::run_process({"python3", "-c", "import sys; print(sys.executable, sys.base_prefix)"})
            .out);
    if (found.size() != 2 || found[1] == "/usr") {
        GTEST_SKIP() << "this user has no Python besides the system's";
    }
    readable_ = found;
    expect_python_works(found[0]);
}

TEST_P(Toolchains, JavaCompilesAndRuns) {
    if (!fs::exists("/usr/bin/javac") || !isolated()) {
        GTEST_SKIP() << "no /usr/bin/javac, or nothing that could hinder it";
    }
    const Facts facts =
        run_java("class A { public static void main(String[] a) { System.out.print(42); } }");
    EXPECT_EQ(facts.output.text(), "42");
    EXPECT_LE(facts.refusal, Refusal::kLocalSocket);  // the C library tries nscd
}

TEST_P(LabToolchains, PythonStartsAndStopsAProcess) {
    if (!fs::exists("/usr/bin/python3")) {
        GTEST_SKIP() << "no /usr/bin/python3";
    }
    const Facts facts = run({.command = {"/usr/bin/python3", "-c", R"py(
import subprocess, sys
print(subprocess.check_output([sys.executable, "-c", 'print(input())'], input=b"42").decode())
try:
    subprocess.run(["sleep", "1000"], timeout=0.01)
except subprocess.TimeoutExpired:
    print("stopped")
)py"}});
    EXPECT_EQ(facts.output.text(), "42\n\nstopped\n");
}

TEST_P(LabToolchains, JavaStartsAndStopsAProcess) {
    if (!fs::exists("/usr/bin/javac") || !isolated()) {
        GTEST_SKIP() << "no /usr/bin/javac, or nothing that could hinder it";
    }
    const Facts facts = run_java(R"(class A {
    public static void main(String[] a) throws Exception {
        if (a.length > 0) { System.out.print(42); return; }
        new ProcessBuilder("java", "-XX:-UsePerfData", "A", "child").inheritIO().start().waitFor();
        System.out.print(" " + new ProcessBuilder("sleep", "1000").start().destroyForcibly().waitFor());
    }
})");
    EXPECT_EQ(facts.output.text(), "42 137");
}

}  // namespace
}  // namespace judge::sandbox
