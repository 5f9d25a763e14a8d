// A machine that is short of something gives JE, which is not remembered, and `doctor` says why.

#include "tests/e2e/levels.hpp"
#include "tests/e2e/tiny_course.hpp"
#include "tests/support/skip.hpp"

namespace judge::tests {
namespace {

using programs::c_main;
using programs::kRight;
using programs::sum_after;

class MachineFaults : public TinyCourse {
protected:
    MachineFaults() {
        keep_one_test();
        configure({{"time_limit_s", 5}});
        set_environment("JUDGE_CACHE_DIR=" + (root() / "cache").string());
        write_script("bin/java", "exit 127");  // it would be slow to probe
        lose_python();
    }

    void expect_je_then_ac(const std::string& source, const std::string& cause) {
        EXPECT_TRUE(ends(submit(source, options_), 3, {cause}));
        Words doctor = options_;
        doctor.insert(doctor.begin(), "doctor");
        EXPECT_TRUE(ends(judge(doctor), 3, {cause}));
        launch_through({});
        EXPECT_TRUE(ends(submit(source, options_), 0));
    }

    // At level `full` the scratch folder is in memory.
    bool use_disk_of(const std::string& size) {
        options_ = {"--isolation", "reduced"};
        fs::create_directory(disk_.path() / "tmp");
        fs::permissions(disk_.path(), fs::perms::all);
        fs::permissions(disk_.path() / "tmp", fs::perms::all);
        const std::string folder = disk_.path() / "tmp";
        set_environment("TMPDIR=" + folder);
        return machine_offers("reduced") &&
               launch_after_mounting("mount -n -t tmpfs -o size=" + size + " small " + folder);
    }

    // A compiler that first runs the shell `commands`, unless it is building the toolchain's proof.
    void wrap_gcc(const std::string& commands) {
        write_script(disk_.path() / "bin/gcc",
                     "grep -qs scanf ./*.c && { " + commands + "; }\nexec /usr/bin/gcc \"$@\"");
        put_on_path(disk_.path() / "bin");
    }

    TempFolder disk_;
    Words options_;
};

std::string after_writing_mib(int size, const std::string& then) {
    return sum_after(
        "static char block[1 << 20];\nFILE* file = fopen(\"notes\", \"w\");\n"
        "for (int i = 0; i < " +
        std::to_string(size) + "; ++i) a += !fwrite(block, sizeof block, 1, file);\n" + then);
}

TEST_F(MachineFaults, TheDiskFillsDuringACompile) {
    if (!use_disk_of("40m")) {
        SKIP_WITHOUT_ISOLATION("this machine lacks Landlock or private mounts");
    }
    expect_je_then_ac(sum_after("a += table[argc];", "char table[24 << 20] = {1};"), "TMPDIR");
}

TEST_F(MachineFaults, TheDiskFillsUnderASolutionThatCarriesOn) {
    if (!use_disk_of("30m")) {
        SKIP_WITHOUT_ISOLATION("this machine lacks Landlock or private mounts");
    }
    expect_je_then_ac(after_writing_mib(40, "unlink(\"notes\");"), "TMPDIR");
}

TEST_F(MachineFaults, FillingItsOwnFolderIsTheSolutionsDoing) {
    if (!use_disk_of("72m")) {
        SKIP_WITHOUT_ISOLATION("this machine lacks Landlock or private mounts");
    }
    EXPECT_TRUE(ends(submit(after_writing_mib(63, "return 1;"), options_), 1, {"RE"}));
    const std::string endless = c_main(
        "static char block[1 << 20];\nfor (char name[] = \"a\";; ++*name) {\n"
        "FILE* file = fopen(name, \"w\");\n"
        "for (int i = 0; i < 20; ++i) fwrite(block, sizeof block, 1, file);\n"
        "if (ferror(file)) return perror(name), 1;\n}");
    EXPECT_TRUE(ends(submit(endless, options_), 1, {"OLE"}));
}

TEST_F(MachineFaults, WordsAloneEarnNoJe) {
    for (const std::string words :
         {"gcc: fatal error: Killed signal terminated program cc1\\ncompilation terminated.\\n",
          "ld: fatal error: out/program: No space left on device\\n", "Disk quota exceeded"}) {
        EXPECT_TRUE(earns(result_of("#line 1 \"" + words + "\"\n#error\n"), "CE"));
        EXPECT_TRUE(earns(result_of("asm(\".error \\\"" + words + "\\\"\");"), "CE"));
        EXPECT_TRUE(earns(result_of(c_main("fputs(\"" + words + "\", stderr);\nreturn 1;")), "RE"));
    }
}

TEST_F(MachineFaults, ACompilersPassIsKilled) {
    wrap_gcc("exec /usr/bin/gcc -wrapper '/bin/sh,-c,kill -9 $$' -S -o out/x ./*.c");
    EXPECT_TRUE(ends(submit(kRight, {"--isolation", "none"}), 3, {"the machine killed"}));
}

TEST_F(MachineFaults, TroubleThatPassesCostsOnlyASecondCompile) {
    options_ = {"--isolation", "none"};  // so that the compiler can count its calls
    fs::permissions(disk_.path(), fs::perms::all);
    wrap_gcc("mkdir " + (disk_.path() / "tried").string() +
             " && echo 'as: Disk quota exceeded' >&2 && exit 1");
    EXPECT_TRUE(ends(submit(kRight, options_), 0));
    EXPECT_TRUE(fs::exists(disk_.path() / "tried"));
}

TEST_F(MachineFaults, TooLittleAddressSpaceForASolution) {
    configure({{"memory_limit_mib", 2048}});
    for (const auto& [limit, name] : {std::pair("--as", "-v"), {"--data", "-d"}}) {
        const std::string reserve =
            "char* volatile p = malloc(1900 << 20); // " + std::string(name);
        for (const char* use : {"\n*p = 1;", "\nif (!p) return 0;"}) {
            launch_through({"prlimit", std::string(limit) + "=1800000000"});
            expect_je_then_ac(sum_after(reserve + use), std::string("ulimit -H ") + name);
        }
    }
}

TEST_F(MachineFaults, TooLittleAddressSpaceForTheCompiler) {
    wrap_gcc("dd if=/dev/null bs=1500M count=1 || exit");
    launch_through({"prlimit", "--as=1300000000"});
    expect_je_then_ac(kRight, "ulimit -H -v");
}

TEST_F(MachineFaults, JavaThatCannotStartIsNeitherMissingNorTheSolutionsFault) {
    remove("bin/java");
    const std::string source = "class A { public static void main(String[] a) {} }";
    for (const char* limit : {"--as=500000000", "--as=3000000000"}) {
        launch_through({"prlimit", limit});
        EXPECT_TRUE(ends(submit(source, {}, "A.java"), 3, {"ulimit -H -v"}));
    }
}

TEST_F(MachineFaults, TooFewFilesSecondsOrTasks) {
    launch_through({"prlimit", "--nofile=90"});
    expect_je_then_ac(sum_after("for (int i = 0; i < 110; ++i) if (dup(0) < 0) return 1;"),
                      "ulimit -H -n");
    launch_through({"prlimit", "--cpu=1"});
    expect_je_then_ac(sum_after("while (clock() < 1.2 * CLOCKS_PER_SEC) {}", "#include <time.h>"),
                      "ulimit -H -t");
    launch_through({"prlimit", "--nproc=150"});
    expect_je_then_ac(sum_after("pthread_t thread;\nfor (int i = 0; i < 200; ++i)\n"
                                "if (pthread_create(&thread, 0, rest, 0)) return 1;",
                                "#include <pthread.h>\nvoid* rest(void* p) { pause(); return p; }"),
                      "ulimit -H -u");
}

TEST_F(MachineFaults, TooLittleStackBeforeMain) {
    configure({{"memory_limit_mib", 256}});
    const std::string source = sum_after(
        "",
        "int dive(volatile int* n) { volatile int m = *n - 1; return m ? dive(&m) + m : 0; }\n"
        "__attribute__((constructor)) void early(void) { int n = 3000000; dive(&n); }");
    launch_through({"prlimit", "--stack=8000000"});
    EXPECT_TRUE(ends(submit(source), 3, {"ulimit -H -s"}));
    EXPECT_TRUE(ends(judge({"doctor"}), 0, {"ulimit -H -s"}));
    EXPECT_TRUE(earns(result_of(sum_after("*(volatile int*)(1L << 44) = 1;")), "RE"));
    launch_through({});
    EXPECT_TRUE(ends(submit(source), 0));
}

TEST_F(MachineFaults, SoftLimitsAndAmpleOnesChangeNoVerdict) {
    launch_through({"prlimit", "--as=1500000000:", "--data=1500000000:"});
    configure({{"memory_limit_mib", 2048}});
    EXPECT_TRUE(
        earns(result_of(sum_after("char* volatile p = malloc(1900 << 20);\n*p = 1;")), "AC"));
    configure({{"memory_limit_mib", 64}});
    launch_through({"prlimit", "--as=8000000000", "--nofile=1024", "--cpu=600"});
    EXPECT_TRUE(earns(result_of(programs::kDoesNotCompile), "CE"));
    EXPECT_TRUE(earns(result_of(programs::kCrashes), "RE"));
    EXPECT_TRUE(ends(judge({"doctor"}), 0, {"the line of a crash"}));
    EXPECT_TRUE(ends(judge({"explain", "sum", "mine.c"}), 1));
}

}  // namespace
}  // namespace judge::tests
