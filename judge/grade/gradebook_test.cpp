#include "grade/gradebook.hpp"

#include <gmock/gmock.h>

#include "base/error.hpp"
#include "base/strings.hpp"
#include "grade/pairing.hpp"
#include "tests/support/temp_folder.hpp"

namespace judge::grade {
namespace {

// The students earn 40, 100, JE and 100 of 100.
FilledGradebook fill_sheet(const std::string& sheet, const std::vector<Student>& students,
                           const std::optional<std::string>& column = {},
                           const std::string& encoding = "") {
    const tests::TempFolder folder;
    write_file(folder.path() / "x.csv", sheet);
    const Gradebook book =
        read_gradebook(folder.path() / "x.csv", column, {.id = "min-steps"}, encoding);
    std::vector<StudentWork> submissions(students.size());
    std::ranges::transform(students, submissions.begin(),
                           [](const Student& student) { return StudentWork{student}; });
    std::vector<ResultSummary> marks{
        {Verdict::kWA, 40}, {Verdict::kAC, 100}, {Verdict::kJE}, {Verdict::kAC, 100}};
    marks.resize(students.size());
    return fill_gradebook(book, pair_students(book, submissions), marks, 100);
}

std::string filled_sheet(const std::string& sheet, const std::vector<Student>& students,
                         const std::optional<std::string>& column = {},
                         const std::string& encoding = "") {
    return replace_all(format_csv(fill_sheet(sheet, students, column, encoding).csv), "\r", "");
}

// The last column but one, with a comma after each student's cell.
std::string moodle_grades(const std::string& sheet,
                          const std::vector<std::pair<std::string, std::string>>& folders,
                          const std::optional<std::string>& column = {}) {
    std::vector<Student> students;
    students.reserve(folders.size());
    for (const auto& [name, id] : folders) {
        students.push_back({Layout::kMoodle, name, id});
    }
    const std::vector<CsvRow> rows = fill_sheet(sheet, students, column).csv.rows;
    std::string grades;
    for (size_t i = 1; i < rows.size(); ++i) {
        grades += rows[i][rows[i].size() - 2] + ",";
    }
    return grades;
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

TEST(Gradebook, ATeamsMarkGoesToItsMembersAndNotToItsNumber) {
    const std::string rows =
        "Participant 1,Ann,ok,R&D_2,,10\nParticipant 2,Bo,ok,Team 11,,10\n"
        "Participant 3,Cy,ok,R&D_2,,10\nParticipant 4,Di,ok,Default group,,10\n";
    const std::string blind =
        "Participant 1,ok,R&D_2,,10\nParticipant 2,ok,Team 11,,10\n"
        "Participant 3,ok,R&D_2,,10\nParticipant 4,ok,Default group,,10\n";
    for (const auto& [sheet, column] : std::vector<std::pair<std::string, std::string>>{
             {"Identifier,Full name,Status,Group,Grade,Maximum Grade\n" + rows, "Grade"},
             {"Identifier,Status,Group,Grade,Maximum Grade\n" + blind, "Grade"},
             {"标识符,全名,状态,小组,成绩,最高成绩\n" + rows, "成绩"},
             {"标识符,状态,小组,成绩,最高成绩\n" + blind, "成绩"}}) {
        EXPECT_EQ(moodle_grades(sheet, {{"Ramp;D 2", "2"}, {"Default group", ""}}, column),
                  "4,,4,10,")
            << sheet;
        EXPECT_EQ(moodle_grades(sheet, {{"Team 1-1", "1"}, {"\xC0\xEE", "2"}}, column), ",,,,")
            << sheet;
        EXPECT_EQ(moodle_grades(sheet, {{"Team 11-Participant", "2"}}, column), ",4,,,") << sheet;
    }
}

TEST(Gradebook, TeamsThatAFolderCannotTellApartGetNothing) {
    const std::string sheet =
        "Identifier,Group,Grade,Maximum Grade\n"
        "Participant 1,A/B,,10\nParticipant 2,AB,,10\nParticipant 3,C,,10\n";
    EXPECT_EQ(moodle_grades(sheet, {{"AB", "1"}, {"C", "7"}, {"C", "8"}}), ",,,");
}

TEST(Gradebook, BlindMarkingGoesByNumber) {
    const std::string sheet =
        "Identifier,Full name,Grade,Maximum Grade\n"
        "Participant 12,Participant 12 (Wei Li),,10\nParticipant 13,Participant 13 (Bo),,10\n";
    EXPECT_EQ(moodle_grades(sheet, {{"Participant", "13"}, {"Participant", "12"}}), "10,4,");
    EXPECT_EQ(moodle_grades(sheet, {{"Wei Li", "12"}, {"Wei Li", "13"}}), "4,,");
    EXPECT_THAT(filled_sheet(sheet, {{.name = "bo"}}), testing::EndsWith("(Bo),4,10\n"));
    EXPECT_EQ(
        moodle_grades("标识符,状态,成绩,最高成绩\n参与者5,已提交,,10\n", {{"参与者", "5"}}, "成绩"),
        "4,");
}

TEST(Gradebook, AMarkAboveTheMaximumIsCutForMoodle) {
    const Gradebook book = gradebook_in(
        parse_csv("Identifier,Full name,Grade,Maximum Grade\nParticipant 1,Bo,,50.00\n", "x.csv"),
        "x.csv", {}, "sum", "Sum");
    const std::vector<ResultSummary> marks{{Verdict::kAC, 205}};
    const FilledGradebook filled = fill_gradebook(book, {.submissions = {0}}, marks, 200);
    EXPECT_EQ(filled.csv.rows.at(1).at(2), "50");
    EXPECT_EQ(filled.capped.size(), 1U);
}

TEST(Gradebook, AScaleTakesNoNumbers) {
    const auto refuses = testing::ThrowsMessage<UserError>(testing::HasSubstr("graded on a scale"));
    EXPECT_THAT([] { filled_sheet("Identifier,Grade,Scale\nParticipant 1,,Done\n", {}); }, refuses);
    EXPECT_THAT([] { filled_sheet("标识符,成绩,等级\n参与者1,,\"1\n2\"\n", {}, "成绩"); }, refuses);
}

TEST(Gradebook, CanvasPointsAsTheyAreWritten) {
    for (const auto& [points, mark] :
         std::vector<std::pair<std::string, std::string>>{{"0.00", "40"},
                                                          {"", "40"},
                                                          {"1.0E+01", "4"},
                                                          {"1,25e1", "5"},
                                                          {"2E1", "8"},
                                                          {"\u00A0\u00A012.00\u00A0", "4.8"},
                                                          {"1\u202F001,00", "400,4"}}) {
        const std::string sheet =
            "Student;ID;Section;Lab (7)\n\u00A0\u00A0Points\u00A0Possible;;;" + points +
            "\nBo;2;A;\n";
        EXPECT_EQ(fill_sheet(sheet, {{.name = "bo"}}).csv.rows.back().back(), mark) << points;
    }
}

TEST(Gradebook, ListsOnlyTheMarksThatChange) {
    const std::vector<Student> students{
        {.name = "li_wei"}, {.name = "bo"}, {.name = "cy"}, {.name = "di"}};
    EXPECT_THAT(fill_sheet(canvas_sheet("5.00", "1.25E+01"), students).overwritten,
                testing::IsEmpty());
    EXPECT_THAT(fill_sheet(canvas_sheet("50", "\"12,50\""), students).overwritten,
                testing::ElementsAre(testing::FieldsAre("Li, Wei (1)", "50", "5")));
}

TEST(Gradebook, IsWrittenAsBothSystemsImportIt) {
    const std::vector<Student> students{{.name = "李"}};
    EXPECT_EQ(filled_sheet("Week 3\nStudent\tID\tSection\tLab (7)\n\xC0\xEE\t1\tA\nBo\t2\n",
                           students, {}, "GBK"),
              "\uFEFFStudent,ID,Section,Lab (7)\n李,1,A,40\nBo,2,,\n");
    EXPECT_THAT(filled_sheet("\uFEFFLastName,FirstName,ID,Section,Lab (7)\n", {}),
                testing::StartsWith("LastName"));
}

TEST(Gradebook, ColumnsInAnyOrderGoBackToTheOrderOfAnExport) {
    const std::string sheet =
        "Min Steps (7),Penalty (8),Section,ID,Student\n10,0,,,Points Possible\n,-2,A,1,Bo\n";
    EXPECT_EQ(
        filled_sheet(sheet, {{.name = "bo"}}),
        "Student,ID,Section,Min Steps (7),Penalty (8)\nPoints Possible,,,10,0\nBo,1,A,4,-2\n");
    EXPECT_THROW(filled_sheet(sheet, {}, "ID"), UserError);
    EXPECT_EQ(filled_sheet("Grade,Maximum Grade,Full name,Identifier\n,10,Bo,Participant 2\n",
                           {{Layout::kMoodle, "Bo", "2"}}),
              "Identifier,Full name,Grade,Maximum Grade\nParticipant 2,Bo,4,10\n");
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
}  // namespace judge::grade
