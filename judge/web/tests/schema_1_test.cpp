// schema_1/ holds a database that release 1.0.0 (fd77aaa) wrote for SiteTest's course, and the
// grades.csv that it gave. Every later judge must open it. It has four accounts, a deadline, a
// finished preview of a rejudge, and six submissions, of which the fifth is late and the last
// waits.

#include "store/database.hpp"
#include "term/times.hpp"
#include "web/tests/site.hpp"

namespace judge::web {
namespace {

class Schema1 : public SiteTest {
protected:
    Schema1() {
        fs::copy_file(fixtures / "judge.db", file);
        write_manifest(R"({"compare": {"mode": "tokens"},)" + old_manifest.substr(1));
    }

    void write_manifest(const std::string& text) {
        folder.write("problems/sum/problem.json", text);
        judging.revisions().reload("sum");
    }

    // As the instructor, of a site on the old database.
    std::string page(const std::string& path) {
        const Visitor instructor{.session = random_token()};
        old->add_credential({store::Credential::Kind::kSession, hash_of(instructor.session), 1});
        return App(*old, judging).handle(request_of(instructor, "GET", path)).body;
    }

    const std::string old_manifest = folder.read("problems/sum/problem.json");
    const fs::path fixtures = FIXTURES "/schema_1";
    const fs::path file = folder.path() / "old.db";
    std::unique_ptr<Store> old;
};

TEST_F(Schema1, EverythingComesThrough) {
    std::vector<std::string> sources;
    {
        const std::unique_ptr<store::Database> before = store::connect_sqlite(file);
        ASSERT_EQ(before->number("PRAGMA user_version"), 1);
        for (store::Statement row = before->query("SELECT bytes FROM sources ORDER BY submission");
             row->next();) {
            sources.push_back(row->bytes(0));
        }
    }
    old = store::open_sqlite_store(file);
    EXPECT_EQ(page("/grades.csv"), open_file(fixtures / "grades.csv", kMiB).text());

    EXPECT_EQ(old->users().size(), 4);
    EXPECT_EQ(old->user_with_login("instructor").value().role, term::Role::kInstructor);
    const HttpRequest sign_in = request_of(guest, "POST", "/sign-in",
                                           {{"login", "s2"}, {"password", "hwmq-muck-f47c-3pat"}});
    EXPECT_EQ(App(*old, judging).handle(sign_in).status, 303);
    EXPECT_EQ(term::iso_time(old->extensions().at(0).due), "2026-12-26T23:59:59Z");

    std::string verdicts;
    ASSERT_EQ(sources.size(), 6);
    for (Id id = 1; id <= 6; ++id) {
        const intake::SubmittedFile source{old->submission(id).value().file_name,
                                           sources[static_cast<size_t>(id - 1)]};
        EXPECT_EQ(old->files(id).files, std::vector{source});
        verdicts += std::string(problem::code_of(
                        old->result(id)
                            .value_or(explain::ExplainedResult{{.verdict = Verdict::kSkip}})
                            .result.verdict)) +
                    " ";
    }
    EXPECT_EQ(verdicts, "WA WA AC CE AC SKIP ");
    const explain::ExplainedResult first = old->result(1).value();
    EXPECT_EQ(first.result.evidence.value().output().text(), "4\n");
    EXPECT_EQ(first.explanation.counterexample.value().evidence.answer().text(), "3\n");
    EXPECT_NE(first.result.message.in(Locale::kChinese), first.result.message.english());
    EXPECT_TRUE(contains(page("/submissions/5"), "does not count"));
    EXPECT_TRUE(contains(page("/class/sum/rejudge"), "5 of 5"));
    EXPECT_FALSE(contains(page("/class/sum/rejudge"), "cannot be applied"));
    EXPECT_EQ(old->claim().value().submission, 6);
    EXPECT_EQ(old->add_submission({2, "sum", {{{"a.c", "x"}}}, time_now()}), 7);
}

TEST_F(Schema1, AResultIsStaleOnlyIfWhatItRecordedDiffers) {
    old = store::open_sqlite_store(file);
    const auto is_stale_after = [&](const char* path, const std::string& from,
                                    const std::string& to) {
        const std::string before = folder.read(path);
        folder.write(path, replace_all(before, from, to));
        judging.revisions().reload("sum");
        folder.write(path, before);
        return contains(page("/grades.csv"), "stale");
    };
    const char* manifest = "problems/sum/problem.json";
    EXPECT_TRUE(is_stale_after(manifest, "\"points\": 60", "\"points\": 61"));
    EXPECT_TRUE(is_stale_after(manifest, "\"time_limit_s\": 1", "\"time_limit_s\": 2"));
    EXPECT_TRUE(is_stale_after("testcases/sum/final/SECRET.in", "70 7", "7 70"));
    EXPECT_FALSE(is_stale_after(manifest, "\"hidden\": true", "\"hidden\": false"));
}

TEST_F(Schema1, UnderTheNewDefaultComparisonMarksAreStaleAndStillCount) {
    old = store::open_sqlite_store(file);
    write_manifest(old_manifest);
    const std::string before = open_file(fixtures / "grades.csv", kMiB).text();
    const std::string after = page("/grades.csv");
    for (const std::string_view row : split_lines(before)) {
        EXPECT_TRUE(contains(after, std::string(trim(row)) + ",")) << after;
    }
    EXPECT_TRUE(contains(after, "stale"));
}

TEST_F(Schema1, AnExplanationWithoutSuspectsIsMadeAgainWhenItIsLookedAt) {
    old = store::open_sqlite_store(file);
    EXPECT_FALSE(old->submission(1).value().explaining);
    EXPECT_TRUE(contains(page("/submissions/1"), "breaks your program"));
    EXPECT_TRUE(old->submission(1).value().explaining);
}

TEST_F(Schema1, ADamagedRowDoesNotStopTheMigration) {
    store::connect_sqlite(file)->run("UPDATE results SET data = x'ff' WHERE submission = 3");
    old = store::open_sqlite_store(file);
    EXPECT_THROW(old->result(3), store::DamagedRow);
    EXPECT_EQ(page("/grades.csv"), open_file(fixtures / "grades.csv", kMiB).text());
}

}  // namespace
}  // namespace judge::web
