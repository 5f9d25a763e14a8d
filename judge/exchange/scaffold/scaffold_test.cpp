#include "exchange/scaffold/scaffold.hpp"

#include <gtest/gtest.h>

#include "base/error.hpp"
#include "base/strings.hpp"
#include "tests/support/temp_folder.hpp"

namespace judge::exchange {
namespace {

class Scaffolding : public testing::Test {
protected:
    Scaffolding() { folder_.write("problems/Taken/problem.json", ""); }

    Course course() const { return Course(folder_.path()); }
    std::set<fs::path> everything() const {
        return {fs::recursive_directory_iterator(folder_.path()), {}};
    }

    tests::TempFolder folder_;
};

TEST_F(Scaffolding, ANewProblemLoadsWithoutAFault) {
    for (const std::string& path : create_problem(course(), "max_2", "io")) {
        EXPECT_FALSE(contains(folder_.read(path), "@ID@")) << path;
    }
    const Problem problem = course().load("max_2");
    EXPECT_TRUE(problem.faults.empty());
    EXPECT_TRUE(problem.checker && problem.generator && problem.reference);
    EXPECT_EQ(problem.solutions.size(), 2);
}

TEST_F(Scaffolding, AnIdMustBePlainAndFreeInAnyLetterCase) {
    const std::set<fs::path> before = everything();
    for (const std::string& id :
         problem::Args{"", "-a", "Up", "../a", "common", "taken", std::string(65, 'a')}) {
        EXPECT_THROW(create_problem(course(), id, "io"), UserError) << id;
    }
    EXPECT_EQ(everything(), before);
}

TEST_F(Scaffolding, ACourseIsWrittenWholeOrNotAtAll) {
    folder_.write("README.md", "mine");
    const std::set<fs::path> before = everything();
    EXPECT_THROW(create_course(folder_.path()), UserError);
    EXPECT_EQ(everything(), before);
    EXPECT_EQ(folder_.read("README.md"), "mine");
    create_course(folder_.path() / "new");
    EXPECT_FALSE(contains(folder_.read("new/.github/workflows/judge.yml"), "@IMAGE@"));
}

TEST(GenericStarter, ExistsOnlyForBuiltInLanguages) {
    EXPECT_TRUE(contains(generic_starter(".java", false).value_or(""), "static void main"));
    EXPECT_FALSE(generic_starter(".rb", true));
}

}  // namespace
}  // namespace judge::exchange
