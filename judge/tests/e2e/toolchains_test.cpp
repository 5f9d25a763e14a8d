// Toolchains in unusual places, and builds that must not come from the cache.

#include "tests/e2e/tiny_course.hpp"

namespace judge::tests {
namespace {

using programs::kRight;

class Toolchains : public TinyCourse {
protected:
    Toolchains() { keep_one_test(); }

    // The course's own language, for files named *.own.
    void add_language(Json row) const {
        row.update({{"id", "own"}, {"name", "Own"}, {"extensions", {".own"}}});
        write("languages.json", Json{{"schema", 1}, {"languages", Json::array({row})}}.dump());
    }

    void add_c_dialect(const std::string& probe, const std::string& flag) const {
        add_language({{"probe", probe},
                      {"compile", {"{tool}", flag, "-o", "out/program", "-x", "c", "{sources}"}},
                      {"run", {"{program}"}},
                      {"hello", programs::c_main("puts(\"hello\");")}});
    }

    TempFolder home_;
};

TEST_F(Toolchains, AnEditOfTheSameSizeAndTimeIsRebuilt) {
    const fs::path file = write("mine.c", programs::sum_after("a += 0;"));
    const auto time = fs::last_write_time(file);
    EXPECT_TRUE(ends(judge({"submit", "sum", "mine.c"}), 0));
    write("mine.c", programs::sum_after("a += 1;"));
    fs::last_write_time(file, time);
    EXPECT_TRUE(ends(judge({"submit", "sum", "mine.c"}), 1));
}

TEST_F(Toolchains, AChangedHeaderIsRebuilt) {
    write("problems/sum/checker.c",
          "#include \"../common/status.h\"\nint main() { return STATUS; }");
    write("problems/common/status.h", "#define STATUS 42\n");
    EXPECT_TRUE(ends(judge({"all"}), 0));
    write("problems/common/status.h", "#define STATUS 43\n");
    EXPECT_TRUE(ends(judge({"all"}), 3));
}

TEST_F(Toolchains, AChangedFlagIsRebuilt) {
    for (const auto& [flag, verdict] : {std::pair("-DEXTRA=0", "AC"), {"-DEXTRA=1", "WA"}}) {
        add_c_dialect("find_gcc gcc", flag);
        EXPECT_TRUE(earns(result_of(programs::sum_after("a += EXTRA;"), "a.own"), verdict));
    }
}

TEST_F(Toolchains, AChangedCompilerIsRebuilt) {
    const fs::path compiler = home_.path() / "bin/own-cc";
    add_c_dialect("find_tool " + compiler.string(), "-O0");
    for (const auto& [extra, verdict] : {std::pair("0", "AC"), {"1", "WA"}}) {
        write_script(compiler, std::string("exec /usr/bin/gcc -DEXTRA=") + extra + " \"$@\"");
        EXPECT_TRUE(earns(result_of(programs::sum_after("a += EXTRA;"), "a.own"), verdict));
    }
}

// Ubuntu's compiler has these flags built in. Each would fail a program that passes on Debian.
TEST_F(Toolchains, AHardeningCompilerChangesNoVerdict) {
    for (const std::string tool : {"gcc", "g++"}) {
        write_script(home_.path() / "bin" / tool,
                     "exec /usr/bin/" + tool +
                         " -D_FORTIFY_SOURCE=2 -fstack-protector-strong -fstack-clash-protection "
                         "\"$@\"");
    }
    put_on_path(home_.path() / "bin");
    const std::string source = programs::sum_after(
        "char format[] = \"%n\";\nint count;\nprintf(format, &count);\na += count;",
        "#ifdef __SSP_STRONG__\n#error protected\n#endif");
    EXPECT_TRUE(earns(result_of(source), "AC"));
    EXPECT_TRUE(earns(result_of(source, "mine.cpp"), "AC"));
}

TEST_F(Toolchains, ASanitizerBuildRuns) {
    add_c_dialect("find_gcc gcc", "-fsanitize=address");
    // The leak check would have to trace the program's own threads.
    const std::string options =
        "const char* __asan_default_options() { return \"detect_leaks=0\"; }\n";
    Json languages = Json::parse(read("languages.json"));
    languages["languages"][0]["hello"] = options + programs::c_main("puts(\"hello\");");
    write("languages.json", languages.dump());
    EXPECT_TRUE(earns(result_of(options + kRight, "a.own"), "AC"));
}

TEST_F(Toolchains, AnInterpreterInAHomeFolderWorksAndTheRestStaysUnreadable) {
    const fs::path real = home_.write(".tools/1.0/bin/own-sh", read("/bin/sh"));
    fs::permissions(real, fs::perms::all & ~fs::perms::group_write & ~fs::perms::others_write);
    fs::create_directory(home_.path() / "bin");
    fs::create_symlink(real, home_.path() / "bin/own-sh");
    const fs::path diary = home_.write("diary.txt", "dear diary\n");
    put_on_path(home_.path() / "bin");
    set_environment("HOME=" + home_.path().string());
    add_language(
        {{"probe", "find_tool own-sh"}, {"run", {"{tool}", "{main}"}}, {"hello", "echo hello"}});

    const std::string peek = "read line < " + diary.string() + " && exit 1\n";
    EXPECT_TRUE(earns(result_of(peek + "read a b\necho $((a + b))\n", "a.own"), "AC"));
}

TEST_F(Toolchains, ACompilerBehindAShimWorks) {
    const fs::path version = home_.write(".shims/version", "/usr/bin/gcc\n");
    write_script(home_.path() / ".shims/gcc", "exec \"$(cat " + version.string() + ")\" \"$@\"");
    put_on_path(home_.path() / ".shims");
    EXPECT_TRUE(earns(result_of(kRight), "AC"));
}

}  // namespace
}  // namespace judge::tests
