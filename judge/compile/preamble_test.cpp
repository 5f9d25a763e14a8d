#include "compile/preamble.hpp"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <set>

#include "base/strings.hpp"
#include "tests/support/process.hpp"
#include "tests/support/temp_folder.hpp"

namespace judge::compile {
namespace {

TEST(Preamble, IsTheLeadingStandardHeadersInOrder) {
    EXPECT_EQ(preamble_of("// a\n/* b\n*/ # include<vector> // c\n\n#include <stdio.h>\nint x;\n"
                          "#include <map>\n"),
              (Preamble{"vector", "stdio.h"}));
    EXPECT_EQ(preamble_of("#include <bits/stdc++.h>\n#include <map>\n"), Preamble{"bits/stdc++.h"});
}

TEST(Preamble, EndsAtAnythingThatCouldChangeAHeader) {
    for (const std::string obstacle :
         {"#define NDEBUG\n", "#pragma GCC optimize(\"O3\")\n", "#if 0\n", "using T = int;\n",
          "#include \"mine.h\"\n", "#include <../etc/passwd>\n", "#include <bits/errno.h>\n",
          "// joined \\\n", "// joined \\ \n", "// old Mac\r#define NDEBUG\n", "/* open\n",
          "/* *\\\n/ #define NDEBUG /* */\n", "#include <map> junk\n", "#include_next <map>\n"}) {
        EXPECT_EQ(preamble_of("#include <set>\n" + obstacle + "#include <cassert>\n"),
                  Preamble{"set"})
            << obstacle;
    }
}

bool is_lean(const std::string& code) {
    return preamble_of("#include <bits/stdc++.h>\n" + code) == Preamble{std::string(kLeanHeader)};
}

TEST(Preamble, IsLeanUnlessANameCouldBeHidden) {
    EXPECT_TRUE(is_lean("using namespace std;\nint main() { ios::sync_with_stdio(false); }"));
    for (const char* code : {"std::re\\\ngex r;", "#define R(a) a##gex", "#include \"mine.h\""}) {
        EXPECT_FALSE(is_lean(code)) << code;
    }
}

// Every word of the full header is tried as a macro, a global name and a name in `std`.
TEST(Preamble, TheLeanHeaderLacksNoNameThatASourceWithItCanHold) {
    const tests::TempFolder folder;
    const auto compile = [&](std::string_view header, const char* mode, const std::string& code) {
        return tests::run_process(
            {"g++", "-std=gnu++20", mode, "-dD", "-P", "-w", "-fno-diagnostics-show-caret",
             folder.write("a.cpp", text_of_preamble({std::string(header)}) + "#line 1\n" + code)});
    };
    const auto words_in = [](std::string text) {
        std::ranges::replace_if(
            text, [](char c) { return c != '_' && std::isalnum(c) == 0; }, ' ');
        const std::vector<std::string> words = split_words(text);
        return std::set(words.begin(), words.end());
    };
    std::string code;
    for (const std::string& word : words_in(compile(kEveryHeader, "-E", "").out)) {
        if (word.front() != '_' && !is_digit(word.front()) && is_lean(word)) {
            // A name that is there clashes with a namespace, which is quicker than a search for a
            // near miss.
            code += fmt::format(
                "#ifdef {0}\n#error macro {0}\n#else\n"
                "namespace {0} {{}};\nnamespace std {{ namespace {0} {{}} }};\n#endif\n",
                word);
        }
    }
    const auto errors_with = [&](std::string_view header) {
        const std::string said = compile(header, "-fsyntax-only", code).err;
        std::set<std::string> errors;
        for (const std::string_view line : split_lines(said)) {
            if (contains(line, " error: ")) {
                errors.emplace(line);
            }
        }
        return errors;
    };
    const std::set<std::string> full = errors_with(kEveryHeader);
    std::vector<std::string> different;
    std::ranges::set_symmetric_difference(full, errors_with(kLeanHeader),
                                          std::back_inserter(different));
    EXPECT_GT(full.size(), 4000U);
    EXPECT_EQ(different, std::vector<std::string>());
}

}  // namespace
}  // namespace judge::compile
