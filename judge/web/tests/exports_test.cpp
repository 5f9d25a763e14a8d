// No export passes off a mark that may still change as final.

#include "base/archive.hpp"
#include "base/xlsx.hpp"
#include "report/html/html.hpp"
#include "web/tests/site.hpp"

namespace judge::web {
namespace {

// Ann's mark is stale, Bob's work met JE, Cat's mark is final, and Dan has handed in nothing.
class Exports : public SiteTest {
protected:
    void SetUp() override {
        hand_in(ann, Verdict::kAC);
        const char* file = "problems/sum/problem.json";
        folder.write(file, replace_all(folder.read(file), "\"points\": 60", "\"points\": 10"));
        change(teacher, "/class/sum/reload");
        hand_in(bob, Verdict::kJE);
        hand_in(enrol("cat", term::Role::kStudent, "Cat"), Verdict::kCE);
        enrol("dan", term::Role::kStudent, "Dan");
    }

    void hand_in(const Visitor& student, Verdict verdict) {
        submit_as(student);
        finish_next(result_of(verdict));
    }
};

TEST_F(Exports, EverySheetFlagsStaleAndUnjudgedMarks) {
    EXPECT_EQ(get(teacher, "/grades.csv").body,
              "\uFEFFlogin,name,sum,total,stale,unjudged\r\nann,Ann Example,100,100,sum,\r\n"
              "bob,Bob Example,,,,sum#2\r\ncat,Cat,40,40,,\r\ndan,Dan,,0,,\r\n");
    std::vector<CsvRow> rows = parse_xlsx(get(teacher, "/staff/marks.xlsx").body, "marks").rows;
    for (CsvRow& row : rows) {
        row.resize(rows.front().size());
    }
    EXPECT_EQ(rows, parse_csv(get(teacher, "/staff/marks.csv").body, "marks").rows);
    EXPECT_EQ(rows, (std::vector<CsvRow>{
                        {"login", "name", "section", "sum", "total", "stale", "unjudged"},
                        {"", "Maximum", "", "50", "50", "", ""},
                        {"ann", "Ann Example", "A", "100", "100", "sum", ""},
                        {"bob", "Bob Example", "", "", "", "", "sum#2"},
                        {"cat", "Cat", "", "40", "40", "", ""},
                        {"dan", "Dan", "", "", "0", "", ""}}));
}

TEST_F(Exports, AGradebookGetsOnlyFinalMarks) {
    const std::string sheet =
        "Student,ID,SIS Login ID,Section,Lab (7),Quiz (8)\r\nPoints Possible,,,,10,\r\n"
        "A,1,ann,A,3,\r\nB,2,bob,A,,\r\nC,3,cat,A,";
    HttpRequest request = request_of(teacher, "POST", "/staff/gradebook", {{"subject", "/sum"}});
    request.form["file"] = {sheet + ",\r\n", "canvas.csv"};
    const HttpResponse question = app.handle(request);
    EXPECT_TRUE(shows(question, 400, "which one column"));
    EXPECT_FALSE(contains(question.body, "--column"));

    const HttpResponse page =
        post(teacher, "/staff/gradebook",
             {{"subject", "/sum"},
              {"column", "Lab"},
              {"kept_file", text_between(question.body, "name=\"kept_file\" value=\"", '"')}});
    EXPECT_TRUE(shows(page, 200, report::data_url("text/csv", sheet + "8,\r\n")));
    EXPECT_TRUE(shows(page, 200, "(ann): <a href=\"/class/sum/rejudge\">The mark on sum is stale"));
    EXPECT_TRUE(shows(page, 200, "(bob): <a href=\"/submissions/2\">"));
}

TEST_F(Exports, AMarkThatTheStaffSetIsFinal) {
    store->add_decision(
        {.user = bob.user.id, .problem = "sum", .kind = term::Decision::Kind::kSet, .points = 30});
    EXPECT_TRUE(shows(get(teacher, "/grades.csv"), 200, "\nbob,Bob Example,30,30,\r"));
}

TEST_F(Exports, TheZipSaysWhoseWorkIsNotSettled) {
    std::string found;
    walk_zip(Blob::of(get(teacher, "/class/sum/sources.zip").body), "sources", {},
             [&](ZipEntry& entry) { found += entry.name() + ":" + entry.text(12) + "|"; });
    EXPECT_EQ(found,
              "ann/:|ann/a.c:int x;|ann/stale.txt:The mark on |bob/:|bob/unjudged.txt:Submission 2|"
              "cat/:|cat/a.c:int x;|");
}

}  // namespace
}  // namespace judge::web
