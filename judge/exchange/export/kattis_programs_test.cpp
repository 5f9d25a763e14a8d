#include "exchange/export/kattis_programs.hpp"

#include <gmock/gmock.h>

#include "base/error.hpp"

namespace judge::exchange {
namespace {

class KattisPrograms : public testing::Test {
protected:
    using Names = std::vector<std::string>;

    Source source_with(std::vector<compile::SourceFile> units,
                       std::vector<compile::SourceFile> headers = {}) const {
        return {.language = languages_.of_file(units.front().path),
                .units = units,
                .headers = std::move(headers),
                .name = units.front().path};
    }

    static Names names_of(const std::vector<compile::SourceFile>& files) {
        Names names;
        std::ranges::transform(files, std::back_inserter(names), &compile::SourceFile::path);
        return names;
    }

    Languages languages_{""};
};

TEST_F(KattisPrograms, FlatteningRenamesWhatClashesAndRewritesTheIncludes) {
    const std::vector<compile::SourceFile> files = flattened(
        source_with({{"./src/app.cpp", "#include \"../a/u.h\" // one\n #  include<b/u.h>\n"},
                     {"./lib/Main.cc", "#include \"part.cpp\"\n#include <stdio.h>\n"}},
                    {{"a/u.h", "#include \"u.h\"\n"},
                     {"b/u.h", "\n"},
                     {"lib/part.cpp", "\n"},
                     {"stdio.h", "\n"},
                     {"unused.h", "\n"}}),
        "main");
    ASSERT_EQ(names_of(files), (Names{"main.cpp", "u.h", "u_2.h", "Main_2.cpp", "part.h"}));
    EXPECT_EQ(files[0].text, "#include \"u.h\" // one\n #  include\"u_2.h\"\n");
    EXPECT_EQ(files[3].text, "#include \"part.h\"\n#include <stdio.h>\n");
}

TEST_F(KattisPrograms, JavaGetsALauncherOnlyWhereNothingElseFindsItsMainClass) {
    const Source source = source_with({{"./src/Solver.java", ""}, {"./src/util/Grid.java", ""}});
    const SubmissionFiles legacy = submission_files(Dialect::kLegacy, source, "Solver");
    ASSERT_EQ(names_of(legacy.files), (Names{"Main.java", "Solver.java", "Grid.java"}));
    EXPECT_THAT(legacy.files[0].text, testing::HasSubstr("Solver.main(args);"));
    const SubmissionFiles modern = submission_files(Dialect::k2025, source, "Solver");
    EXPECT_EQ(names_of(modern.files), (Names{"Solver.java", "Grid.java"}));
    EXPECT_EQ(modern.entry_point, "Solver");
    const Source alone = source_with({{"solution.java", ""}});
    EXPECT_EQ(names_of(submission_files(Dialect::kLegacy, alone, "Solver").files),
              Names{"Solver.java"});
}

TEST_F(KattisPrograms, PythonKeepsThePathsThatItImportsBy) {
    const Source nested = source_with({{"./src/go.py", ""}, {"./src/lib/grid.py", ""}});
    EXPECT_EQ(names_of(submission_files(Dialect::kLegacy, nested, "").files),
              (Names{"main.py", "lib/grid.py"}));
    EXPECT_THROW(submission_files(Dialect::kDomjudge, nested, ""), UserError);
    EXPECT_THROW(submission_files(Dialect::k2025, nested, ""), UserError);
    for (const char* other : {"./above.py", "./src/main.py", "./src/网格.py"}) {
        const Source source = source_with({{"./src/go.py", ""}, {other, ""}});
        EXPECT_THROW(submission_files(Dialect::kLegacy, source, ""), UserError) << other;
    }
}

}  // namespace
}  // namespace judge::exchange
