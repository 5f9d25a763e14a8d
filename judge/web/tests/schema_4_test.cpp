// schema_4/ holds a course and a database that c5a8c4f wrote, and the grades.csv that it gave.
//
// "week" has sum and extra, is past due, and is extended for section B; extra has a deadline of its
// own. "midterm" holds its results, allows two attempts, and has closed. Ann and Bob earned 40 in
// it, and later 100 as practice. Ann, for whom that was a third attempt, then got an extension.

#include <fstream>

#include "web/tests/site.hpp"

namespace judge::web {
namespace {

class Schema4 : public SiteTest {
protected:
    // With the key that keeps the comparison of that time.
    static fs::path copy_of_course(const fs::path& to) {
        fs::copy(FIXTURES "/schema_4", to, fs::copy_options::recursive);
        for (const fs::directory_entry& problem : list_folder(to / "problems")) {
            const fs::path manifest = problem.path() / "problem.json";
            const std::string text = open_file(manifest, kMiB).text();
            std::ofstream(manifest) << R"({"compare": {"mode": "tokens"},)" << text.substr(1);
        }
        return to;
    }

    // The old file is migrated and then copied, as when a course moves to PostgreSQL.
    static std::unique_ptr<Store> upgraded(const fs::path& root) {
        std::unique_ptr<Store> copy = store::open_test_store(root / "copy.db");
        store::open_sqlite_store(root / "judge.db")->copy_to(*copy);
        return copy;
    }

    HttpResponse call(const std::string& login, const std::string& path,
                      const HttpRequest::Values& form = {}) {
        const Visitor visitor{.session = random_token()};
        old->add_credential({store::Credential::Kind::kSession, hash_of(visitor.session),
                             old->user_with_login(login).value().id});
        return site.handle(request_of(visitor, form.empty() ? "GET" : "POST", path, form));
    }

    const fs::path root = copy_of_course(folder.path() / "old");
    std::unique_ptr<Store> old = upgraded(root);
    ManualJudging old_judging{root};
    App site{*old, old_judging};
};

TEST_F(Schema4, OnlyTheMarkOfAThirdAttemptMovesAndTheInstructorIsTold) {
    const std::string before = open_file(root / "grades.csv", kMiB).text();
    ASSERT_TRUE(contains(before, "ann,Ann,100,,85,185"));
    EXPECT_EQ(call("instructor", "/grades.csv").body,
              replace_all(before, "ann,Ann,100,,85,185", "ann,Ann,40,,85,125"));
    EXPECT_TRUE(shows(call("instructor", "/class"), 200, "1 mark changes: 100 to 40."));
    const App restarted(*old, old_judging);
    EXPECT_EQ(old->notices_after(0).size(), 1);
}

TEST_F(Schema4, UnderTheNewDefaultComparisonMarksAreStaleAndStillCount) {
    const std::string before = call("instructor", "/grades.csv").body;
    fs::copy(FIXTURES "/schema_4/problems/sum/problem.json", root / "problems/sum",
             fs::copy_options::overwrite_existing);
    old_judging.revisions().reload("sum");
    const std::string after = call("instructor", "/grades.csv").body;
    for (const std::string_view row : split_lines(before)) {
        EXPECT_TRUE(contains(after, std::string(trim(row)) + ",")) << after;
    }
    EXPECT_TRUE(contains(after, "ann,Ann,40,,85,125,sum")) << after;
}

TEST_F(Schema4, DecisionsCommentsDraftsAndTheLogComeThrough) {
    EXPECT_TRUE(
        shows(call("ann", "/"), 200, "less 20% for 2 days, plus 5 from the staff: clear code"));
    EXPECT_TRUE(shows(call("cy", "/"), 200, "Set to 70 by the staff: on paper"));
    EXPECT_TRUE(shows(call("cy", "/"), 200, "2099-03-02 04:59 UTC"));
    for (const char* words : {"Name it better", "Well laid out"}) {
        EXPECT_TRUE(shows(call("ann", "/submissions/3"), 200, words));
    }
    EXPECT_EQ(call("ta", "/staff/submissions/3/comments", {{"remove", "2"}}).status, 403);
    EXPECT_EQ(call("ta", "/staff/submissions/3/comments", {{"remove", "1"}}).status, 303);
    for (const char* typed : {"typed last", "typed first", "123 456"}) {
        EXPECT_TRUE(shows(call("ann", "/problems/sum"), 200, typed));
    }
    EXPECT_TRUE(shows(call("instructor", "/staff/log"), 200, "Set the deadline of extra"));
}

TEST_F(Schema4, OldPracticeDoesNotCountThroughANewExtension) {
    const HttpResponse page =
        call("instructor", "/staff/extensions",
             {{"subject", "midterm"}, {"login", "bob"}, {"due", "2099-01-01T12:00"}});
    EXPECT_TRUE(shows(page, 200, "clock had stopped: 1."));
    EXPECT_FALSE(contains(page.body, "mark changes"));
}

TEST_F(Schema4, AProblemsOwnDeadlineEndsWhenItsAssignmentsDateIsMoved) {
    EXPECT_TRUE(shows(call("instructor", "/staff/assignments"), 200, "everyone"));
    const HttpResponse page = call("instructor", "/staff/assignment",
                                   {{"id", "week"},
                                    {"known", "yes"},
                                    {"problem-sum", "on"},
                                    {"problem-extra", "on"},
                                    {"due", "2020-01-01T00:00"}});
    EXPECT_TRUE(shows(page, 200, "no longer its own deadline"));
    EXPECT_TRUE(shows(page, 200, "40 to no mark"));
}

}  // namespace
}  // namespace judge::web
