// Importing a roster, on the site.

#include "grade/sheets.hpp"
#include "web/pages/staff/enrolment.hpp"
#include "web/tests/site.hpp"

namespace judge::web {
namespace {

class RosterImport : public SiteTest {
protected:
    HttpResponse upload(const std::string& bytes, const HttpRequest::Values& fields = {}) {
        HttpRequest request = request_of(teacher, "POST", "/roster", fields);
        request.form["file"] = {bytes, "class.csv"};
        return app.handle(request);
    }
    static std::string kept_file_in(const HttpResponse& page) {
        return text_between(page.body, "name=\"kept_file\" value=\"", '"');
    }
    term::Sections sections_of(const std::string& login) {
        return store->user_with_login(login).value().sections;
    }
};

TEST_F(SiteTest, APreviewChangesNothingAndNamesTheColumns) {
    const HttpResponse page =
        post(teacher, "/roster/preview", {{"pasted", "学号,名,姓\ncat,甲,王"}});
    EXPECT_TRUE(shows(page, 200, "Login: from the column &quot;学号&quot;"));
    EXPECT_TRUE(shows(page, 200, "王甲"));
    EXPECT_EQ(store->users().size(), 3U);
}

TEST_F(SiteTest, ARosterIsTakenWholeOrNotAtAll) {
    const HttpRequest::Values causes{{"CAT,Again", "CAT is in it twice"},
                                     {"dan,Dan,student,Jr", "more cells"},
                                     {",No Login", "has no login"},
                                     {"2.02401E+11,Dan", "has rounded"},
                                     {"=cmd,Dan", "cannot be a login"},
                                     {"d an,Dan", "cannot be a login"},
                                     {"dan,Dan,dean", "write student or instructor"},
                                     {"bob,Bob,instructor", "the other role"},
                                     {"dan,\xC0\xEE", "UTF-8"}};
    const std::string good = "login,name,role\ncat,Cat\nANN,Ann Renamed\n";
    for (const auto& [row, cause] : causes) {
        EXPECT_TRUE(shows(post(teacher, "/roster", {{"pasted", good + row}}), 400, cause));
    }
    EXPECT_TRUE(
        shows(post(teacher, "/roster", {{"pasted", "cat,Cat\ndan,Dan"}}), 400, "no column"));
    EXPECT_EQ(store->users().size(), 3U);
    EXPECT_TRUE(shows(get(ann, "/"), 200, "Ann Example"));

    const HttpResponse slips = post(teacher, "/roster", {{"pasted", good}});
    EXPECT_TRUE(shows(slips, 200, "New accounts: 1. Already there: 1"));
    EXPECT_EQ(sign_in_as("cat", text_between(slips.body, "command\">", '<')).status, 303);
    EXPECT_TRUE(shows(get(ann, "/"), 200, "Ann Renamed"));
}

TEST_F(RosterImport, ACellThatMayBeSeveralSectionsIsAskedAboutOnce) {
    const std::string one = "Search and Sorting 1";
    const std::string two = "Search and Sorting 2";
    const std::string both = one + " and Lab";
    const std::string roster =
        "login,role,section\ncat,," + both + "\ndan,," + two + "\neve,ta," + one + "\n";
    const HttpResponse question = upload(roster);
    EXPECT_TRUE(shows(question, 200, "\nLab\n" + one + "</textarea>"));
    EXPECT_EQ(store->users().size(), 3U);

    EXPECT_TRUE(shows(change(teacher, "/roster",
                             {{"kept_file", kept_file_in(question)},
                              {field_of_cell(one), one},
                              {field_of_cell(two), two},
                              {field_of_cell(both), one + "\r\nLab"}}),
                      200, "New accounts: 3"));
    EXPECT_EQ(sections_of("cat"), (term::Sections{one, "Lab"}));
    EXPECT_EQ(sections_of("dan"), term::Sections{two});
    EXPECT_EQ(sections_of("eve"), term::Sections{one});
    EXPECT_TRUE(shows(upload(roster + "fay,," + two), 200, "New accounts: 1. Already there: 3"));
    EXPECT_EQ(sections_of("fay"), term::Sections{two});
}

TEST_F(RosterImport, SectionsThatWereCutFromOneNameAreMadeWhole) {
    const std::string name = "Search and Sorting";
    enrol("cat", term::Role::kStudent, "Cat", {"Search", "Sorting", "Extra time"});
    const HttpResponse page = upload("login,section\ncat," + name, {{field_of_cell(name), name}});
    EXPECT_TRUE(shows(page, 200, "Leaving the section Sorting: cat"));
    EXPECT_TRUE(shows(answer(teacher, page, {{"confirm", "no"}}), 400, name + "</textarea>"));
    answer(teacher, page);
    EXPECT_EQ(sections_of("cat"), (term::Sections{name, "Extra time"}));
}

TEST_F(RosterImport, ASectionAddedByHandOutlastsAMove) {
    upload("login,section\nann,A\nbob,B\ncat,C");
    term::User moved = store->user(ann.user.id).value();
    moved.sections.insert("B");
    store->save_users({moved});
    EXPECT_TRUE(shows(answer(teacher, upload("login,section\nann,C\nbob,B\ncat,A")), 200,
                      "Also staying in the section B: ann"));
    EXPECT_EQ(sections_of("ann"), (term::Sections{"B", "C"}));
    EXPECT_EQ(sections_of("cat"), term::Sections{"A"});
}

TEST_F(RosterImport, AMoveThatCostsAnExtensionIsShownFirstAndThenLoggedOnce) {
    assign({{"due", minute_in(-30h)}, {"percent", "10"}, {"days", "3"}});
    change(teacher, "/staff/extensions",
           {{"subject", "week"}, {"section", "A"}, {"due", minute_in(1h)}});
    submit_as(ann);
    finish_next(result_of(Verdict::kAC));
    const size_t entries = store->log_entries({}, 99).size();

    const HttpResponse page = upload("login,section\nann,B\nbob,A\ncat,A", {{"once", "a form"}});
    EXPECT_TRUE(shows(page, 200, "100 to 80"));
    EXPECT_EQ(sections_of("ann"), term::Sections{"A"});
    EXPECT_FALSE(store->user_with_login("cat"));
    EXPECT_EQ(store->log_entries({}, 99).size(), entries);

    const std::string slips = header_of(answer(teacher, page), "Location");
    EXPECT_EQ(header_of(answer(teacher, page), "Location"), slips);
    EXPECT_EQ(sign_in_as("cat", text_between(get(teacher, slips).body, "command\">", '<')).status,
              303);
    EXPECT_EQ(sections_of("ann"), term::Sections{"B"});
    EXPECT_EQ(store->log_entries({}, 99).size(), entries + 1);
}

TEST_F(RosterImport, AWorkbookAndPastedRowsAreBothTaken) {
    const std::string workbook =
        grade::sheet_as_xlsx({{"学号", "姓名"}, {"007", "李伟"}, {202401001234.0, "王甲"}});
    EXPECT_TRUE(shows(upload(workbook, {{"pasted", "name,login\nCat,cat"}}), 200, "accounts: 3"));
    EXPECT_EQ(store->user_with_login("007").value().name, "李伟");
    EXPECT_EQ(store->user_with_login("202401001234").value().name, "王甲");
    EXPECT_EQ(store->user_with_login("cat").value().name, "Cat");
}

TEST_F(RosterImport, ARefusedFormKeepsItsFileAndEncodingAndQuotesNoFlag) {
    const HttpResponse page = upload("login,name\ncat,\xC0\xEE", {{"encoding", "UTF-8"}});
    EXPECT_TRUE(shows(page, 400, "choose its encoding"));
    EXPECT_FALSE(contains(page.body, "--encoding"));
    HttpRequest::Values form{
        {"kept_file", kept_file_in(page)}, {"encoding", "GBK"}, {"pasted", "no headings\ndan"}};
    EXPECT_TRUE(shows(post(teacher, "/roster", form), 400, "\"><option>GBK"));
    form.erase("pasted");
    EXPECT_TRUE(shows(post(teacher, "/roster", form), 200, "李"));
    EXPECT_TRUE(shows(post(enrol("other", term::Role::kInstructor, "Other"), "/roster", form), 400,
                      "Choose it again"));
}

}  // namespace
}  // namespace judge::web
