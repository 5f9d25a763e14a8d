#include "grade/gradebook.hpp"

#include <gtest/gtest.h>

#include "base/error.hpp"
#include "base/strings.hpp"
#include "testing/temp_folder.hpp"

namespace judge {
namespace {

// The students earn 40, 100, JE and 100 of 100.
std::string filled_sheet(const std::string& sheet, const std::vector<Student>& students,
                         const std::optional<std::string>& column = {}) {
    const TempFolder folder;
    write_file(folder.path() / "x.csv", sheet);
    const Gradebook book = read_gradebook(folder.path() / "x.csv", column, {.id = "min-steps"});
    std::vector<StudentWork> submissions(students.size());
    std::ranges::transform(students, submissions.begin(),
                           [](const Student& student) { return StudentWork{student}; });
    std::vector<ResultSummary> marks{
        {Verdict::kWA, 40}, {Verdict::kAC, 100}, {Verdict::kJE}, {Verdict::kAC, 100}};
    marks.resize(students.size());
    return replace_all(
        format_csv(fill_gradebook(book, pair_students(book, submissions), marks, 100)), "\r", "");
}

std::string canvas_sheet(const std::string& li, const std::string& bo) {
    return "Student,ID,SIS Login ID,Section,Quiz (5),Min Steps (7)\n"
           "\u00A0   Points Possible,,,,10,12.50\n\"Li, Wei\",1,007,A,9," +
           li + "\nBo,2,bo,A,," + bo + "\nCy,3,cy,A,,3\nDi,4,di,A,,EX\nEd,5,ed,A,,\n";
}

TEST(Gradebook, CanvasGetsScaledMarksAndKeepsTheRest) {
    const Layout canvas = Layout::kCanvas;
    EXPECT_EQ(filled_sheet(canvas_sheet("", "1"), {{canvas, "liwei", "1"},
                                                   {canvas, "bo", "2"},
                                                   {canvas, "cy", "3"},
                                                   {canvas, "di", "4"}}),
              canvas_sheet("5", "12.5"));
}

TEST(Gradebook, PlainNamesMatchOnlyWithoutDoubt) {
    EXPECT_EQ(filled_sheet(canvas_sheet("", ""), {{.name = "li_wei"}, {.name = "BO"}}, "7"),
              canvas_sheet("5", "12.5"));
    EXPECT_EQ(filled_sheet(canvas_sheet("", ""), {{.name = "li_wei"}, {.name = "007"}}),
              canvas_sheet("", ""));
}

TEST(Gradebook, MoodleInAnyLanguage) {
    const std::vector<Student> students{{Layout::kMoodle, "Wei Li", "1"},
                                        {Layout::kMoodle, "Team B", "2"}};
    const std::string header = "Identifier;Full name;Grade;Maximum Grade\n";
    EXPECT_EQ(filled_sheet(header + "Participant 1;Wei Li;;6,00\nParticipant 2;Bo;;6\n", students),
              header + "Participant 1;Wei Li;\"2,4\";\"6,00\"\nParticipant 2;Bo;;6\n");
    const std::string chinese = "\uFEFF标识符,成绩,最高成绩\n参与者1,";
    EXPECT_EQ(filled_sheet(chinese + ",10\n", students, "成绩"), chinese + "4,10\n");
}

TEST(Gradebook, ANameIsNoFormulaThereEither) {
    const std::string header = "Student,ID,Section,Min Steps (7),Penalty (8)\n";
    EXPECT_EQ(filled_sheet(header + "=1+1,1,A,,-2\n", {{Layout::kCanvas, "11", "1"}}),
              header + "'=1+1,1,A,40,-2\n");
}

TEST(Gradebook, RefusesWhatItWouldHaveToGuess) {
    const std::string sheet = canvas_sheet("", "");
    EXPECT_THROW(filled_sheet("name,mark\nli,1\n", {}), UserError);
    EXPECT_THROW(filled_sheet(replace_all(sheet, "Min Steps", "Lab"), {}), UserError);
    EXPECT_THROW(filled_sheet(replace_all(sheet, "12.50", "\"1,000\""), {}), UserError);
    EXPECT_THROW(filled_sheet(sheet, {}, "ID"), UserError);
}

}  // namespace
}  // namespace judge
