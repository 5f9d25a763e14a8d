#include "store/store.hpp"

#include <gtest/gtest.h>

#include <atomic>
#include "base/parallel.hpp"
#include "base/strings.hpp"
#include "store/drafts.hpp"
#include "store/schema.hpp"
#include "store/test_store.hpp"
#include "tests/support/temp_folder.hpp"

namespace judge::store {
namespace {

using enum Verdict;
using Ids = std::vector<Id>;

class StoreTest : public testing::Test {
protected:
    StoreTest() { store->save_users({{.login = "ann"}, {.login = "bo"}, {.login = "cy"}}); }

    Id submit(Id user) {
        return store->add_submission({user, "sum", {{{"a.c", "int main;"}}}, time_now()});
    }

    Job claim() { return store->claim().value(); }

    void finish(const Job& job, Verdict verdict = kAC, double score = 100, Duration spent = 1ms) {
        store->finish(job, {.verdict = verdict, .score = score, .max_score = 100}, spent);
    }

    // With its explanation, so that the queue is empty again.
    Id judged(Id user, Verdict verdict, double score) {
        const Id id = submit(user);
        finish(claim(), verdict, score);
        if (const std::optional<Job> job = store->claim()) {
            store->finish(*job, Explanation{.note = "old"}, problem::Feedback::kExample);
        }
        return id;
    }

    void reopen() {
        store.reset();
        store = open_test_store(file);
    }

    static constexpr Id kAnn = 1, kBo = 2, kCy = 3;
    tests::TempFolder folder;
    const fs::path file = folder.path() / "judge.db";
    std::unique_ptr<Store> store = open_test_store(file);
};

using StoreOnSqlite = StoreTest;

TEST_F(StoreTest, AddsUsersAllOrNone) {
    EXPECT_THROW(store->save_users({{.login = "dee"}, {.login = "ANN"}}), UserError);
    EXPECT_EQ(store->users().size(), 3);
    store->save_users({{kBo, "bo", "'); DROP TABLE users; --李"}});
    EXPECT_EQ(store->user_with_login("Bo").value().name, "'); DROP TABLE users; --李");
    EXPECT_FALSE(store->user(9));
}

TEST_F(StoreTest, CredentialsEnd) {
    using enum Credential::Kind;
    store->add_credential({kToken, "first", kAnn});
    store->add_credential({kToken, "second", kAnn});
    store->add_credential({kSession, "fresh", kAnn});
    store->add_credential({kSession, "other", kBo});
    store->add_credential({kSession, "stale", kAnn, time_now() - 1s});
    EXPECT_FALSE(store->holder_of(kToken, "first"));
    EXPECT_EQ(store->holder_of(kToken, "second").value().id, kAnn);
    EXPECT_FALSE(store->holder_of(kSession, "second"));
    EXPECT_FALSE(store->holder_of(kSession, "stale"));
    store->set_password_hashes({{kAnn, "new"}});
    EXPECT_FALSE(store->holder_of(kSession, "fresh"));
    EXPECT_FALSE(store->holder_of(kToken, "second"));
    EXPECT_TRUE(store->holder_of(kSession, "other"));
    store->remove_credential("other");
    EXPECT_FALSE(store->holder_of(kSession, "other"));
}

TEST_F(StoreTest, KeepsASubmissionsFilesAsTheyCame) {
    const Submission work{
        {{"z/main.c", std::string("a\0\xFF\r\n", 5)}, {"\xC0\xEE.h", ""}, {"\1x.h", "b"}}, "GBK"};
    const Id id = store->add_submission({kAnn, "sum", work, time_now()});
    EXPECT_EQ(store->files(id), work);
    EXPECT_EQ(store->submission(id).value().file_name, "z/main.c");
}

TEST_F(StoreTest, AProblemAndAPersonMoveWithAllThatTheyHave) {
    const Id id = judged(kAnn, kAC, 100);
    store->add_extension({.subject = "/sum", .user = kAnn});
    store->add_decision({.user = kAnn, .problem = "sum", .points = 7});
    DraftStore(*store, kAnn, "sum").save("c", {0, {{"a.c", "Ann's"}}});
    DraftStore(*store, kAnn, "sum2").save("c", {0, {{"a.c", "another problem's"}}});
    DraftStore(*store, kBo, "加").save("c", {0, {{"a.c", "Bo's"}}});
    store->move_problem("sum", "加");
    store->merge_users(kAnn, kBo);
    EXPECT_EQ(store->result(id).value().result.problem, "加");
    EXPECT_EQ(store->submission(id).value().user, kBo);
    EXPECT_EQ(store->extensions().at(0).subject, "/加");
    EXPECT_EQ(store->extensions().at(0).user, kBo);
    EXPECT_EQ(store->ledger(kBo).at(0).problem, "加");
    const SavedDraft both = DraftStore(*store, kBo, "加").drafts().at("c");
    EXPECT_EQ((std::set{both.files.at(0).bytes, both.history.at(0).files.at(0).bytes}),
              (std::set<std::string>{"Ann's", "Bo's"}));
    EXPECT_EQ(DraftStore(*store, kBo, "sum2").drafts().size(), 1);
    EXPECT_TRUE(store->get_under(drafts_prefix(kAnn)).empty());
}

TEST_F(StoreTest, SeveralCallsAreOneTransaction) {
    const auto log_twice = [&](bool commits) {
        store->atomically([&](Store& within) {
            within.log("cy", "one");
            within.log("cy", "two", {{kAnn, "sum", std::nullopt, 2.5}});
            EXPECT_EQ(within.log_entries({}, 9).size(), 2);
            EXPECT_EQ(store->log_entries({}, 9).size(), 0);
            return commits;
        });
    };
    log_twice(false);
    log_twice(true);
    EXPECT_EQ(store->moves_logged(store->log_entries({}, 9).at(0).id),
              (std::vector<term::MarkMove>{{kAnn, "sum", std::nullopt, 2.5}}));
}

TEST_F(StoreTest, FiltersSubmissions) {
    judged(kAnn, kWA, 0);
    judged(kBo, kAC, 100);
    submit(kAnn);
    const auto ids = [&](const SubmissionFilter& filter) {
        Ids found;
        for (const term::StoredSubmission& entry : store->submissions(filter)) {
            found.push_back(entry.id);
        }
        return found;
    };
    EXPECT_EQ(ids({.user = kAnn}), (Ids{3, 1}));
    EXPECT_EQ(ids({.verdict = kAC}), Ids{2});
    EXPECT_EQ(ids({.only_unjudged = true}), Ids{3});
    EXPECT_EQ(ids({.before = 3, .limit = 1}), Ids{2});
    EXPECT_EQ(ids({.problem = "other"}), Ids{});
    EXPECT_FALSE(store->submission(4));
}

TEST_F(StoreTest, AFaultIsJudgedAgainAndUsesNoAttempt) {
    judged(kAnn, kWA, 40);
    const Id fault = judged(kBo, kJE, 0);
    const Id rejudge = store->stage_rejudge("sum", std::vector{fault});
    finish(claim());
    EXPECT_TRUE(store->commit_rejudge(rejudge));
    EXPECT_TRUE(store->submission(fault).value().is_spared);
    EXPECT_EQ(store->submission(fault).value().standing, (term::Standing{kAC, 100, 100}));
    EXPECT_FALSE(store->claim());
}

TEST_F(StoreOnSqlite, AJobOutlivesItsClaimAndEndsOnce) {
    const Id id = submit(kAnn);
    const Job lost = claim();
    EXPECT_FALSE(store->claim());
    reopen();
    store->release(claim());
    reopen();
    const Job again = claim();
    EXPECT_EQ(again.deaths, 1);
    finish(again, kAC);
    finish(lost, kWA, 0);
    EXPECT_EQ(store->result(id).value().result.verdict, kAC);
    EXPECT_FALSE(store->claim());
}

TEST_F(StoreTest, TheResultOfALostLeaseIsDropped) {
    const Id id = submit(kAnn);
    const Job lost = store->claim({"slow", {}, 1ms}).value();
    std::optional<Job> again;
    ASSERT_TRUE(tests::eventually([&] { return (again = store->claim({"quick"})).has_value(); }));
    EXPECT_FALSE(store->renew(lost, 1h));
    finish(lost, kWA, 0);
    store->release(lost);
    EXPECT_FALSE(store->submission(id).value().standing);
    EXPECT_TRUE(store->renew(again.value(), 1h));
    finish(again.value());
    EXPECT_EQ(store->submission(id).value().worker, "quick");
}

TEST_F(StoreTest, AWorkerGetsOnlyItsLanguages) {
    store->add_submission({kAnn, "sum", {{{"A.java", ""}}}, time_now(), "java"});
    const Id own = store->add_submission({kAnn, "sum", {{{"a.c", ""}}}, time_now(), "c"});
    const Claimant only_c{"w", std::vector<std::string>{"c", "cpp"}};
    EXPECT_EQ(store->claim(only_c).value().submission, own);
    EXPECT_FALSE(store->claim(only_c));
    EXPECT_EQ(store->waiting_before(own), 1);
}

TEST_F(StoreTest, ThreadsNeverShareAJobOrAnAttemptOrLoseAChange) {
    std::atomic<int> claimed = 0;
    const auto admit = [](const std::vector<term::StoredSubmission>& earlier) {
        if (earlier.size() >= 20) {
            throw UserError("no attempts");
        }
    };
    parallel_for(40, 8, [&](size_t) {
        try {
            store->add_submission(
                {.user = kAnn, .problem = "sum", .files = {{{"a.c", ""}}}, .admit = admit});
        } catch (const UserError&) {
            store->change("refused", [](std::string& value, Timestamp) { value += "x"; });
        }
        while (const std::optional<Job> job = store->claim()) {
            ++claimed;
            finish(*job);
        }
    });
    EXPECT_EQ(claimed, 20);
    EXPECT_EQ(store->get("refused").value().size(), 20);
}

TEST_F(StoreTest, ACopyHasAllButWhatIsPassingAndGoesOnFromThere) {
    const Id id = judged(kAnn, kWA, 40.5);
    submit(kBo);
    claim();
    store->add_decision({0, kAnn, "sum", term::Decision::Kind::kAdd, -2.5, "late"});
    store->add_comment({0, id, "a.c", 1, "why?", "cy"});
    store->add_extension({.subject = "week", .user = kBo});
    store->log("cy", say("site.late"));
    store->put("desk", "typed");
    store->put("passing/limit", "1");
    const std::unique_ptr<Store> saved = open_sqlite_store(folder.path() / "saved.db");
    store->copy_to(*saved);
    EXPECT_THROW(saved->copy_to(*store), UserError);
    store = open_test_store(folder.path() / "restored.db");
    saved->copy_to(*store);
    EXPECT_EQ(store->result(id).value().explanation.note, "old");
    EXPECT_EQ(store->submission(id).value().standing, (term::Standing{kWA, 40.5, 100}));
    EXPECT_EQ(store->ledger().at(0).points, -2.5);
    EXPECT_EQ(store->comments(id).at(0).words, "why?");
    EXPECT_EQ(store->extensions().at(0).user, kBo);
    EXPECT_EQ(store->log_entries({}, 9).at(0).words, say("site.late"));
    EXPECT_EQ(store->get_under(""), (std::map<std::string, std::string>{{"desk", "typed"}}));
    EXPECT_EQ(claim().user, kBo);
    EXPECT_EQ(submit(kCy), 3);
    EXPECT_EQ(store->save_users({{.login = "dee"}}).at(0).id, 4);
}

TEST_F(StoreTest, AFloodTakesOneWorkerWhileOthersWait) {
    for (const Id user : {kAnn, kAnn, kAnn, kAnn, kBo, kCy}) {
        submit(user);
    }
    EXPECT_EQ((Ids{claim().user, claim().user, claim().user, claim().user}),
              (Ids{kAnn, kBo, kCy, kAnn}));
}

TEST_F(StoreTest, EndlessLoopsWaitForQuickJobs) {
    for (const Id user : {kAnn, kAnn, kAnn, kBo, kBo, kBo, kBo}) {
        submit(user);
    }
    Ids order;
    while (const std::optional<Job> job = store->claim()) {
        order.push_back(job->user);
        finish(*job, kAC, 100, job->user == kAnn ? 5s : 2s);
    }
    EXPECT_EQ(order, (Ids{kAnn, kBo, kBo, kBo, kAnn, kBo, kAnn}));
}

TEST_F(StoreTest, EarlierWorkIsNotHeldAgainstAStudent) {
    submit(kAnn);
    finish(claim(), kAC, 100, 1h);
    submit(kAnn);
    submit(kBo);
    EXPECT_EQ(claim().user, kAnn);
}

TEST_F(StoreTest, ExplanationsComeLastAndTheLatestOfEachFirst) {
    for (const Id user : {kBo, kAnn, kAnn, kAnn}) {
        submit(user);
    }
    for (int i = 0; i < 4; ++i) {
        const Job job = claim();
        EXPECT_EQ(job.kind, Job::Kind::kVerdict);
        finish(job, kWA, 0);
    }
    EXPECT_TRUE(store->submission(1).value().explaining);
    Ids order;
    while (const std::optional<Job> job = store->claim()) {
        order.push_back(job->submission);
        store->finish(*job, Explanation(), problem::Feedback::kLine);
    }
    EXPECT_EQ(order, (Ids{1, 4, 3, 2}));
    EXPECT_FALSE(store->submission(1).value().explaining);
}

TEST_F(StoreOnSqlite, AProvisionalExplanationIsFollowedByTheFinalOneEvenAfterARestart) {
    const Id id = submit(kAnn);
    finish(claim(), kWA, 0);
    store->save_provisional(claim(), {.note = "so far", .is_provisional = true});
    reopen();
    EXPECT_EQ(store->result(id).value().explanation.note, "so far");
    EXPECT_TRUE(store->submission(id).value().explaining);

    const Job job = claim();
    store->finish(job, {.note = "all"}, problem::Feedback::kLine);
    store->save_provisional(job, {.note = "too late", .is_provisional = true});
    EXPECT_EQ(store->result(id).value().explanation.note, "all");
    EXPECT_FALSE(store->submission(id).value().explaining);
}

TEST_F(StoreTest, AnExplanationIsMadeAgainOnlyForAGreaterDepthAndOnlyOnce) {
    EXPECT_FALSE(store->explain_deeper(judged(kBo, kAC, 100), problem::Feedback::kLine));
    const Id id = judged(kAnn, kWA, 0);
    EXPECT_FALSE(store->explain_deeper(id, problem::Feedback::kExample));
    EXPECT_TRUE(store->explain_deeper(id, problem::Feedback::kLine));
    EXPECT_FALSE(store->explain_deeper(id, problem::Feedback::kLine));
    EXPECT_EQ(store->result(id).value().explanation.note, "old");
    store->finish(claim(), {.note = "new"}, problem::Feedback::kLine);
    EXPECT_EQ(store->result(id).value().explanation.note, "new");
    EXPECT_FALSE(store->explain_deeper(id, problem::Feedback::kLine));
}

TEST_F(StoreTest, ARejudgeCountsOnlyOnceCommitted) {
    judged(kAnn, kAC, 100);
    judged(kBo, kWA, 40);
    judged(kCy, kAC, 100);
    const Id id = store->stage_rejudge("sum");
    finish(claim(), kWA, 40);
    EXPECT_FALSE(store->commit_rejudge(id));
    reopen();
    finish(claim(), kWA, 40);
    finish(claim(), kJE, 0);

    const Rejudge rejudge = store->rejudge_of("sum").value();
    ASSERT_EQ(rejudge.done.size(), 3);
    EXPECT_EQ(rejudge.left, 0);
    EXPECT_EQ(rejudge.done.back().standing, (term::Standing{kWA, 40, 100}));
    EXPECT_EQ(store->submission(1).value().standing, (term::Standing{kAC, 100, 100}));

    EXPECT_TRUE(store->commit_rejudge(id));
    EXPECT_FALSE(store->commit_rejudge(id));
    EXPECT_EQ(store->submission(1).value().standing, (term::Standing{kWA, 40, 100}));
    EXPECT_EQ(store->result(2).value().explanation.note, Text());
    EXPECT_EQ(store->submission(3).value().standing, (term::Standing{kAC, 100, 100}));
    EXPECT_EQ((Ids{claim().submission, claim().submission}), (Ids{1, 2}));  // to be explained anew
    EXPECT_FALSE(store->claim());
}

TEST_F(StoreTest, ADroppedRejudgeLeavesNothing) {
    judged(kAnn, kAC, 100);
    store->stage_rejudge("sum");
    const Job outdated = claim();
    const Id second = store->stage_rejudge("sum");
    finish(outdated, kWA, 0);
    EXPECT_EQ(store->rejudge_of("sum").value().done.size(), 0);
    store->drop_rejudge(second);
    EXPECT_FALSE(store->rejudge_of("sum"));
    EXPECT_FALSE(store->claim());
    EXPECT_EQ(store->submission(1).value().standing, (term::Standing{kAC, 100, 100}));
}

TEST_F(StoreOnSqlite, HasOneServerAndPrivateFiles) {
    EXPECT_THROW(open_sqlite_store(file), UserError);
    back_up_sqlite_store(file, folder.path() / "copy.db");
    for (const char* name : {"judge.db", "judge.db-wal", "judge.db-shm", "copy.db"}) {
        EXPECT_EQ(fs::status(folder.path() / name).permissions(), fs::perms(0600)) << name;
    }
}

TEST_F(StoreOnSqlite, ABackupNeverMeetsTheLogOfAnotherDatabase) {
    const fs::path backup = folder.path() / "backup.db";
    const fs::path place = folder.path() / "killed.db";
    back_up_sqlite_store(file, backup);
    submit(kAnn);
    fs::copy_file(file.string() + "-wal", place.string() + "-wal");
    fs::copy_file(file.string() + "-shm", place.string() + "-shm");
    EXPECT_THROW(back_up_sqlite_store(backup, place), UserError);
    EXPECT_FALSE(fs::exists(place));

    fs::copy_file(backup, place);
    EXPECT_THROW(open_sqlite_store(place), UserError);
    EXPECT_THROW(back_up_sqlite_store(place, folder.path() / "mixed.db"), UserError);
    fs::remove(place.string() + "-wal");
    fs::permissions(place, fs::perms(0644));
    const std::unique_ptr<Store> restored = open_sqlite_store(place);
    EXPECT_EQ(restored->users().size(), 3);
    EXPECT_TRUE(restored->submissions({}).empty());
    EXPECT_EQ(fs::status(place).permissions(), fs::perms(0600));
}

TEST_F(StoreOnSqlite, MigratesWhollyOrNotAtAllAndNeverBack) {
    store.reset();
    const std::shared_ptr<Database> database = connect_sqlite(file);
    std::vector<Migration> scripts(migrations().begin(), migrations().end());
    scripts.insert(scripts.end(), {{"ALTER TABLE users ADD email DEFAULT 7"}, {"NONSENSE"}});
    EXPECT_THROW(migrate(database, "", scripts), DatabaseError);
    scripts.pop_back();
    migrate(database, "", scripts);
    EXPECT_EQ(database->number("SELECT sum(email) FROM users"), 21);
    EXPECT_THROW(open_sqlite_store(file), UserError);
}

TEST_F(StoreOnSqlite, LeavesOtherFilesAlone) {
    const std::string words(500, 'x');
    EXPECT_THROW(open_sqlite_store(folder.write("notes.db", words)), UserError);
    EXPECT_EQ(folder.read("notes.db"), words);
    const fs::path other = folder.write("other.db", "");
    connect_sqlite(other)->run_script("CREATE TABLE recipes (name)");
    EXPECT_THROW(open_sqlite_store(other), UserError);
}

TEST_F(StoreOnSqlite, RefusesADamagedDatabaseAndPointsToTheBackup) {
    store.reset();
    const auto refusal = [&]() -> std::string {
        try {
            open_sqlite_store(file);
            return "";
        } catch (const UserError& error) {
            return error.what();
        }
    };
    fs::resize_file(file, 5000);
    EXPECT_TRUE(contains(refusal(), "judge backup"));
    fs::resize_file(file, 0);
    EXPECT_TRUE(contains(refusal(), "judge backup"));
    EXPECT_THROW(back_up_sqlite_store(file, folder.path() / "copy.db"), UserError);
    EXPECT_EQ(fs::file_size(file), 0);
    fs::rename(file, folder.path() / "judge.db-wal");
    EXPECT_TRUE(contains(refusal(), "judge backup"));
}

}  // namespace
}  // namespace judge::store
