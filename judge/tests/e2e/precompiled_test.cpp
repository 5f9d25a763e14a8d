#include "tests/e2e/tiny_course.hpp"

namespace judge::tests {
namespace {

// Through a compiler that notes, in its warnings, whether it was given a precompiled header.
class Precompiled : public TinyCourse {
protected:
    Precompiled() {
        keep_one_test();
        set_environment("JUDGE_CACHE_DIR=" + (root() / "cache").string());
        write_script("bin/g++", R"(case " $* " in *" -include "*)
            /usr/bin/g++ -H -fsyntax-only -std=gnu++20 -DONLINE_JUDGE -Ulinux -Uunix -O2 \
                -U_FORTIFY_SOURCE -fno-stack-protector -fno-stack-clash-protection -include support/preamble.h -x c++ /dev/null 2>&1 |
                grep -q '^! ' && echo used-the-header >&2;; esac
            exec /usr/bin/g++ "$@")");
        put_on_path(root() / "bin");
    }

    static std::string program(const std::string& top, const std::string& body = "") {
        return top + "\nint main() {" + body + " std::puts(\"3\"); }\n";
    }
    Json result_for(const std::string& source) const { return result_of(source, "mine.cpp"); }
    static std::string compiler_said(const Json& result) { return result["compile"]["message"]; }
    size_t headers_cached() const {
        return judge({"cache", "--json"}).json().value("/kinds/headers/entries"_json_pointer, 0U);
    }
};

TEST_F(Precompiled, ChangesNeitherWhatCompilesNorWhatItMeans) {
    ASSERT_TRUE(ends(judge({"cache", "warm", "cstdio", "cassert"}), 0));
    const std::string both = "#include <cstdio>\n#include <cassert>\n";

    const Json plain = result_for(program(both, "assert(false);"));
    EXPECT_TRUE(earns(plain, "RE", "assertion"));
    EXPECT_TRUE(has(compiler_said(plain), "used-the-header"));

    const Json longer = result_for(program(both + "#include <climits>\n", "(void)INT_MAX;"));
    EXPECT_TRUE(earns(longer, "AC"));
    EXPECT_TRUE(has(compiler_said(longer), "used-the-header"));

    EXPECT_TRUE(earns(result_for(program("#define NDEBUG\n" + both, "assert(false);")), "AC"));
    EXPECT_TRUE(earns(result_for(program("#include <cstdio>\n", "assert(true);")), "CE"));
    EXPECT_TRUE(earns(result_for(program(both, "(void)INT_MAX;")), "CE"));
}

TEST_F(Precompiled, NeverShowsInAMessage) {
    const std::string source = program("\n\n#include <cstdio>\n", "std::puts();");
    const std::string without = compiler_said(result_for(source));
    ASSERT_TRUE(ends(judge({"cache", "clear"}), 0));
    ASSERT_TRUE(ends(judge({"cache", "warm", "cstdio"}), 0));
    EXPECT_EQ(compiler_said(result_for(source)), without);
}

TEST_F(Precompiled, IsBuiltInTheBackgroundAfterAFirstSubmission) {
    set_environment("JUDGE_WARM_UP");
    EXPECT_TRUE(lacks(compiler_said(result_for(program("#include <cstdio>\n"))), "used-the"));
    // For judging, for checked builds and for traced ones.
    ASSERT_TRUE(eventually([&] { return headers_cached() == 3; }, 120s));
    EXPECT_TRUE(has(compiler_said(result_for(program("#include <cstdio>\n", ";"))), "used-the"));
}

TEST_F(Precompiled, IsBuiltOnTheWayForABatchThatSharesIt) {
    for (const std::string name : {"a", "b", "c", "d"}) {
        write("solutions/sum/" + name + ".cpp", program("#include <cstdio>\n// " + name));
    }
    EXPECT_TRUE(ends(judge({"all"}), 0));
    EXPECT_EQ(headers_cached(), 1U);
}

TEST_F(Precompiled, TakesOnlyStandardHeaders) {
    EXPECT_TRUE(ends(judge({"cache", "warm", "../../etc/passwd"}), 2, {"not a standard header"}));
    EXPECT_TRUE(ends(judge({"cache", "warm", "nonesuch"}), 2, {"nonesuch"}));
}

TEST_F(Precompiled, TheHeaderOfEverythingStillHasItsSlowParts) {
    const std::string top = "#include <bits/stdc++.h>\nusing namespace std;\n";
    EXPECT_TRUE(earns(result_for(program(top, "regex digit(\"[0-9]\");")), "AC"));
    EXPECT_TRUE(earns(result_for(program(top + "int promise;", "promise = 1;")), "CE"));
}

}  // namespace
}  // namespace judge::tests
