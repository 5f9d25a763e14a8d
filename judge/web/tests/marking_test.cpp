#include <gtest/gtest.h>

#include "web/pages/staff/marking_form.hpp"
#include "web/pages/staff/marking_queue.hpp"
#include "web/pages/staff/name_mask.hpp"
#include "web/tests/site.hpp"

namespace judge::web {
namespace {

class ByHand : public SiteTest {
protected:
    ByHand() {
        set_rubric(10);
        hand_in(ann, Verdict::kAC);
        hand_in(bob, Verdict::kWA);
    }

    void set_rubric(double style_points) {
        Json manifest = Json::parse(folder.read("problems/sum/problem.json"));
        manifest["rubric"] = {{{"id", "style"}, {"title", "Style"}, {"points", style_points}}};
        folder.write("problems/sum/problem.json", manifest.dump());
        style = field_of_item({"style", "", style_points});
        change(teacher, "/class/sum/reload");
    }

    Id hand_in(const Visitor& student, Verdict verdict) {
        const Id id = submit_as(student, student.user.login + "_lab.c",
                                "// " + student.user.name + "\nint x;\n");
        store->finish(store->claim({}, store::Job::Kind::kVerdict).value(), result_of(verdict),
                      1ms);
        return id;
    }

    // The form of the screen as it is now, with these fields filled in.
    HttpRequest::Values form(const Visitor& marker, Id submission, HttpRequest::Values fields) {
        const std::string page = get(marker, marking_path(submission)).body;
        for (const std::string& name : {std::string("version"), std::string("latest"), style}) {
            fields.emplace(name, text_between(page, "name=\"" + name + "\" value=\"", '"'));
        }
        return fields;
    }

    HttpResponse mark(const Visitor& marker, Id submission, const HttpRequest::Values& fields) {
        return change(marker, marking_path(submission), form(marker, submission, fields));
    }

    Json seen_by(const Visitor& student) {
        return Json::parse(get(student, "/api/problems").body).at("problems").at(0);
    }
    std::string grades() { return get(teacher, "/grades.csv").body; }
    void release() { EXPECT_EQ(change(teacher, "/class/sum/marking/release").status, 303); }

    std::string style;
};

TEST_F(ByHand, PointsCountForStaffAtOnceAndForTheStudentOnRelease) {
    EXPECT_TRUE(contains(grades(), "total,unmarked\r\nann,Ann Example,100,100,sum"));
    EXPECT_EQ(post(teacher, marking_path(1),
                   form(teacher, 1,
                        {{style, "7,5"}, {"source", "Tidy."}, {"line", "2"}, {"next", "yes"}}))
                  .status,
              303);
    EXPECT_TRUE(contains(grades(), "Ann Example,107.5,107.5,\r\n"));
    EXPECT_TRUE(contains(get(teacher, "/staff/marks.csv").body, ",110,110"));
    EXPECT_EQ(seen_by(ann).at("max_score"), 110);
    EXPECT_EQ(seen_by(ann).at("best_score"), 100);
    EXPECT_FALSE(contains(get(ann, "/submissions/1").body, "Tidy."));
    mark(teacher, 2, {{"source", "Half done."}});
    release();
    EXPECT_EQ(seen_by(ann).at("best_score"), 107.5);
    EXPECT_TRUE(shows(get(ann, "/"), 200, "new marks"));
    EXPECT_TRUE(shows(get(ann, "/submissions/1"), 200, "Tidy."));
    EXPECT_FALSE(contains(get(ann, "/").body, "new marks"));
    EXPECT_FALSE(contains(get(bob, "/submissions/2").body, "Half done."));
}

TEST_F(ByHand, APlainCommentShowsOnTheFrontPageUntilItsStudentReadsIt) {
    post(teacher, "/staff/submissions/1/comments", {{"line", "1"}, {"source", "Look here."}});
    HttpRequest viewing = request_of(teacher, "GET", "/submissions/1");
    viewing.cookies["judge_as"] = std::to_string(ann.user.id);
    EXPECT_TRUE(shows(app.handle(viewing), 200, "Look here."));
    EXPECT_TRUE(shows(get(ann, "/"), 200, "a new comment"));
    get(ann, "/submissions/1");
    EXPECT_FALSE(contains(get(ann, "/").body, "a new comment"));
}

TEST_F(ByHand, CorrectingASavedCommentCorrectsItForEveryone) {
    mark(
        teacher, 1,
        {{style, "10"}, {"source", "No nmaes."}, {"worth", "2"}, {"item", "style"}, {"line", "1"}});
    mark(teacher, 1, {{"use", "1"}, {"line", "2"}, {"next", "yes"}});
    mark(teacher, 2, {{style, "1"}, {"use", "1"}, {"next", "yes"}});
    EXPECT_TRUE(contains(grades(), "Ann Example,108,108\r\nbob,Bob Example,40,40"));
    release();
    const HttpRequest::Values correction{
        {"comment", "1"},
        {"source", "No names."},
        {"worth", "0.5"},
        {"item", "style"},
        {"seen",
         text_between(get(teacher, "/class/sum/marking").body, R"(name="seen" value=")", '"')}};
    const HttpResponse question = post(teacher, "/class/sum/marking/comments", correction);
    EXPECT_TRUE(shows(question, 200, "108 to 109.5, 40 to 40.5"));
    answer(teacher, question);
    EXPECT_TRUE(shows(get(bob, "/submissions/2"), 200, "No names."));
    EXPECT_EQ(post(teacher, "/class/sum/marking/comments", correction).status, 409);
}

TEST_F(ByHand, TwoMarkersGetDifferentWorkAndNeverOverwriteEachOther) {
    const Visitor other = enrol("other", term::Role::kInstructor, "Other Marker");
    EXPECT_NE(header_of(get(teacher, "/class/sum/marking/next"), "Location"),
              header_of(get(other, "/class/sum/marking/next"), "Location"));
    const HttpRequest::Values slower = form(teacher, 1, {{style, "3"}, {"summary", "Mine."}});
    mark(other, 1, {{style, "9"}, {"next", "yes"}});
    const HttpResponse refusal = post(teacher, marking_path(1), slower);
    EXPECT_TRUE(shows(refusal, 409, "Other Marker saved marks"));
    EXPECT_TRUE(contains(refusal.body, "Mine.") && contains(refusal.body, "Left to mark: 1 of 2"));
    EXPECT_TRUE(contains(grades(), "Ann Example,109"));
    EXPECT_TRUE(shows(mark(assistant_of("A"), 1, {{style, "1"}}), 403, "only an instructor"));
}

TEST_F(ByHand, WorkThatFailsAlikeComesUpTogether) {
    const Visitor cy = enrol("cy", term::Role::kStudent, "Cy");
    hand_in(enrol("di", term::Role::kStudent, "Di"), Verdict::kTLE);
    const Id alike = hand_in(cy, Verdict::kWA);
    EXPECT_EQ(header_of(get(teacher, "/class/sum/marking/next"), "Location"), marking_path(2));
    EXPECT_EQ(header_of(get(teacher, "/class/sum/marking/next", {{"after", "2"}}), "Location"),
              marking_path(alike));
}

TEST_F(ByHand, ANewerSubmissionOrRubricFlagsTheMarksWhichStillCount) {
    mark(teacher, 2, {{style, "8"}, {"next", "yes"}});
    mark(teacher, 1, {{style, "8"}, {"next", "yes"}});
    const Id newer = hand_in(bob, Verdict::kAC);
    EXPECT_TRUE(contains(grades(), "Bob Example,108,108,sum"));
    EXPECT_EQ(header_of(get(teacher, marking_path(2)), "Location"), marking_path(newer));
    mark(teacher, newer, {{"source", "Only a comment."}});
    EXPECT_TRUE(contains(grades(), "Bob Example,108,108,sum"));
    mark(teacher, newer, {{"next", "yes"}});
    EXPECT_FALSE(contains(grades(), "unmarked"));
    hand_in(ann, Verdict::kWA);
    EXPECT_TRUE(shows(get(teacher, "/class/sum/marking"), 200, "newer work"));
    set_rubric(5);
    EXPECT_TRUE(contains(grades(), "Bob Example,105,105,sum"));
}

TEST_F(ByHand, LatenessTakesItsShareAndWorkThatNoLongerCountsEarnsNone) {
    mark(teacher, 1, {{style, "10"}, {"next", "yes"}});
    assign({{"due", minute_in(-2h)}, {"percent", "10"}});
    EXPECT_TRUE(contains(grades(), "Ann Example,99,99"));
    assign({{"due", minute_in(-2h)}});
    EXPECT_TRUE(contains(grades(), "Ann Example,,0"));
}

TEST_F(ByHand, HiddenNamesAreHiddenInTheCodeToo) {
    post(teacher, "/class/sum/marking/names", {{"names", "hide"}});
    mark(teacher, 1, {{style, "4"}, {"next", "yes"}});
    release();
    EXPECT_FALSE(
        contains(post(teacher, marking_path(1), form(teacher, 1, {{style, "5"}})).body, "Ann Ex"));
    for (const std::string& path : {std::string("/class/sum/marking"), marking_path(1)}) {
        const HttpResponse page = get(teacher, path);
        EXPECT_TRUE(shows(page, 200, "Submission #1"));
        EXPECT_FALSE(contains(page.body, "Ann Ex") || contains(page.body, "ann_")) << path;
    }
}

TEST(NameMask, CoversTheUsualSpellingsAndLeavesTheCodeAlone) {
    const term::User student{.login = "ist19000", .name = "João Max"};
    EXPECT_EQ(without_names("JoaoMax_ex01.c", student), "*******_ex01.c");
    EXPECT_EQ(code_without_names(
                  "/* MAX, JOÃO 19000 */ int max; // maximum, by joao\n#define MAX 9", student),
              "/* ***, **** ***** */ int max; // maximum, by ****\n#define MAX 9");
    EXPECT_EQ(without_names("作者李伟\xff", {.login = "00123", .name = "李伟"}), "作者**\xff");
}

TEST_F(ByHand, MarkingNewerWorkKeepsItsDeductionsAndStaysPrivateUntilItIsDone) {
    mark(teacher, 1,
         {{style, "10"},
          {"source", "Name x."},
          {"worth", "-2"},
          {"item", "style"},
          {"line", "2"},
          {"next", "yes"}});
    release();
    const Id newer = hand_in(ann, Verdict::kAC);
    EXPECT_TRUE(shows(get(teacher, marking_path(newer)), 200, R"(name="carry-1" checked)"));
    mark(teacher, newer, {{"carry-1", "on"}, {"source", "Half done."}});
    EXPECT_FALSE(contains(get(ann, "/submissions/3").body, "Half done."));
    EXPECT_EQ(seen_by(ann).at("best_score"), 108);
    EXPECT_TRUE(shows(mark(teacher, newer, {{style, "9"}}), 400, "saved only with"));
    mark(teacher, newer, {{style, "9"}, {"next", "yes"}});
    EXPECT_EQ(seen_by(ann).at("best_score"), 107);
    EXPECT_TRUE(shows(get(ann, "/submissions/3"), 200, "ann_lab.c:2"));
}

TEST_F(ByHand, AMergeKeepsTheMarksOnTheWorkThatCounts) {
    mark(teacher, 1, {{style, "10"}, {"next", "yes"}});
    mark(teacher, 2, {{style, "3"}, {"next", "yes"}});
    change(teacher, "/staff/people/" + std::to_string(ann.user.id) + "/merge", {{"into", "bob"}});
    EXPECT_TRUE(contains(grades(), "Bob Example,110,110"));
}

TEST_F(ByHand, AStudentAsksForASecondLookAndIsToldTheAnswer) {
    const HttpRequest::Values request{{"subject", "item-style"}, {"source", "See line 2."}};
    mark(teacher, 1, {{style, "4"}, {"next", "yes"}});
    EXPECT_EQ(post(ann, "/submissions/1/second-look", request).status, 400);
    release();
    get(ann, "/submissions/1");
    EXPECT_EQ(post(ann, "/submissions/1/second-look", request).status, 303);
    EXPECT_EQ(
        post(ann, "/submissions/1/second-look", {{"subject", "item-style"}, {"source", "More."}})
            .status,
        400);
    EXPECT_TRUE(shows(get(assistant_of("A"), "/"), 200, "second look at Sum: 1"));
    EXPECT_FALSE(contains(get(assistant_of("B"), "/").body, "second look"));
    EXPECT_TRUE(shows(mark(teacher, 1, {{"answer", ""}, {"next", "yes"}}), 400, "no answer yet"));
    EXPECT_TRUE(
        shows(post(teacher, marking_path(1), form(teacher, 1, {{style, "6"}})), 200, "104 to 106"));
    mark(teacher, 1, {{style, "6"}, {"answer", "You are right."}, {"next", "yes"}});
    EXPECT_TRUE(shows(get(ann, "/"), 200, "new marks"));
    EXPECT_TRUE(shows(get(ann, "/submissions/1"), 200, "You are right."));
}

TEST_F(ByHand, MarksFollowAMergeAndARename) {
    mark(teacher, 2,
         {{style, "9"}, {"source", "Off."}, {"worth", "1"}, {"item", "style"}, {"next", "yes"}});
    const Visitor right = enrol("robert", term::Role::kStudent, "Robert");
    change(teacher, "/staff/people/" + std::to_string(bob.user.id) + "/merge",
           {{"into", right.user.login}});
    EXPECT_EQ(post(teacher, "/class/sum/edit/rename", {{"id", "total-of-two"}}).status, 303);
    EXPECT_TRUE(contains(grades(), "Robert,48,48"));
    EXPECT_TRUE(shows(get(teacher, "/class/total-of-two/marking"), 200, "Off."));
}

}  // namespace
}  // namespace judge::web
