#include "engine/sources.hpp"

#include <gtest/gtest.h>

#include "base/error.hpp"
#include "base/strings.hpp"
#include "engine/revision.hpp"
#include "tests/support/temp_folder.hpp"

namespace judge::engine {
namespace {

class Sources : public testing::Test {
protected:
    void write(const fs::path& file, std::string_view text) const { folder_.write(file, text); }

    Source read(const fs::path& path, const problem::SourceHints& hints = {}) const {
        const Languages& languages = engine().languages;
        const Source source =
            read_solution(problem_, {.path = problem_.folder / path, .hints = hints}, languages);
        return with_driver(source, read_driver(problem_, *source.language, languages), languages);
    }

    static std::string output_of(const Source& source,
                                 sandbox::Policy policy = sandbox::Policy::kSolution) {
        const compile::Build build = engine().compiler.build(source);
        if (!build.program) {
            return build.diagnostics;
        }
        sandbox::Request request = build.program->request(check::kToolLimits);
        request.policy = policy;
        request.command.emplace_back("argument");
        const sandbox::Facts facts = engine().sandbox.run(std::move(request));
        return facts.output.text() + facts.error_output;
    }

    std::string output_of_tool(const fs::path& path) const {
        return output_of(read_tool(problem_, {problem_.folder / path}, engine().languages),
                         sandbox::Policy::kTool);
    }

    std::string refusal_of(const fs::path& path, const problem::SourceHints& hints = {}) const {
        try {
            read(path, hints);
            return "";
        } catch (const UserError& error) {
            return error.text().english();
        }
    }

    static Engine& engine() {
        static const tests::TempFolder cache;
        static Engine shared({}, Cache(cache.path(), kGiB));
        return shared;
    }

    tests::TempFolder folder_;
    Problem problem_{.folder = folder_.path()};
};

TEST_F(Sources, AFolderOfCIsBuiltWithoutItsClutter) {
    write("p/a.c", "#include \"lib/b.h\"\r\nint main(void) { greet(); }\r\n");
    write("p/lib/b.h", "void greet(void);\n");
    write("p/lib/b.c", "#include <stdio.h>\nvoid greet(void) { puts(\"hi\"); }\n");
    write("p/a.c~", "int main() {");
    write("p/a.out", std::string("\177ELF\0", 5));
    EXPECT_EQ(output_of(read("p")), "hi\n");
    EXPECT_EQ(read("p").headers.size(), 1U);
}

TEST_F(Sources, PythonStartsAtItsEntryPoint) {
    write("p/a.py", "print('a')\n");
    write("p/b.py", "print('b')\n");
    EXPECT_TRUE(contains(refusal_of("p"), "a.py, b.py"));
    EXPECT_TRUE(contains(refusal_of("p", {.entry_point = "c.py"}), "c.py"));
    EXPECT_EQ(output_of(read("p", {"python3", "b.py"})), "b\n");
    write("p/__main__.py", "import b, a\n");
    EXPECT_EQ(output_of(read("p")), "b\na\n");
    EXPECT_THROW(read("p", {.language = "python2"}), compile::MissingToolchain);
}

TEST_F(Sources, JavaStartsAtItsEntryPoint) {
    const std::string body = " { public static void main(String[] a) { System.out.print(";
    write("p/Main.java", "class Main" + body + "1); } }");
    write("p/org/Other.java", "package org; class Other" + body + "2); } }");
    EXPECT_EQ(read("p").name, "Main.java");
    EXPECT_EQ(output_of(read("p", {.entry_point = "org.Other"})), "2");
}

TEST_F(Sources, AFolderThatIsNotOneProgramIsRefused) {
    write("p/a.c", "int main(void) {}\n");
    write("p/b.c", "int main (void) {}\n");
    EXPECT_TRUE(contains(refusal_of("p"), "a.c, b.c"));
    write("p/c.py", "pass\n");
    EXPECT_TRUE(contains(refusal_of("p"), "a.c, b.c, c.py"));
    write("q/a.c", "#include \"d.h\"\n");
    fs::create_symlink("/dev/null", problem_.folder / "q/d.h");
    EXPECT_TRUE(contains(refusal_of("q"), "d.h is a link"));
}

TEST_F(Sources, IncludedFilesWinAndMayDrive) {
    write("mine.py", "def word(): return 'mine'\n");
    write("include/python3/__main__.py", "import mine\nprint(mine.word())\n");
    write("p/a.c", "#include <stdio.h>\n#include \"w.h\"\nint main(void) { puts(W); }\n");
    write("p/w.h", "#define W \"mine\"\n");
    write("include/default/w.h", "#define W \"theirs\"\n");
    for (const char* code : {"python3", "default"}) {
        problem_.drivers[code] = problem_.folder / "include" / code;
    }
    EXPECT_EQ(output_of(read("mine.py")), "mine\n");
    EXPECT_EQ(output_of(read("p")), "theirs\n");
}

TEST_F(Sources, ScriptsBuildAndRunATool) {
    write("t/build", "#!/bin/sh\r\nmkdir out && cc -o out/v v.c && ln -s out/v run\r\n");
    write("t/v.c", "#include <stdio.h>\nint main(int n, char** v) { puts(v[n - 1]); }\n");
    EXPECT_EQ(output_of_tool("t"), "argument\n");
    write("t/build", "true\n");
    EXPECT_TRUE(contains(output_of_tool("t"), "no file named run"));
    write("t/run", "#!/bin/sh\npython3 \"$(dirname \"$0\")/v.py\" \"$@\"\n");
    write("t/v.py", "import sys\nprint(sys.argv[1:])\n");
    EXPECT_EQ(output_of_tool("t"), "['argument']\n");
}

}  // namespace
}  // namespace judge::engine
