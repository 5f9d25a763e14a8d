#include "compile/preamble.hpp"

#include <gtest/gtest.h>

namespace judge {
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

}  // namespace
}  // namespace judge
