#include "store/store.hpp"

#include <gtest/gtest.h>

#include "store/schema.hpp"
#include "testing/temp_folder.hpp"

namespace judge {
namespace {

using enum Verdict;
using Ids = std::vector<Id>;

class StoreTest : public testing::Test {
protected:
    StoreTest() { store->add_users({{.login = "ann"}, {.login = "bo"}, {.login = "cy"}}); }

    Id submit(Id user, Timestamp time = time_now()) {
        return store->add_submission({user, "sum", "a.c", "int main;", time});
    }

    Job claim() { return store->claim().value(); }

    void finish(const Job& job, Verdict verdict = kAC, double score = 100, Duration spent = 1ms) {
        store->finish(job, {.verdict = verdict, .score = score, .max_score = 100}, spent);
    }

    // With its explanation, so that the queue is empty again.
    Id judged(Id user, Verdict verdict, double score, Timestamp time = time_now()) {
        const Id id = submit(user, time);
        finish(claim(), verdict, score);
        if (const std::optional<Job> job = store->claim()) {
            store->finish(*job, Explanation{.note = "old"});
        }
        return id;
    }

    Ids counting() {
        Ids ids;
        for (const Best& best : store->best_scores({})) {
            ids.push_back(best.submission);
        }
        return ids;
    }

    void reopen() {
        store.reset();
        store = open_sqlite_store(file);
    }

    static constexpr Id kAnn = 1, kBo = 2, kCy = 3;
    TempFolder folder;
    const fs::path file = folder.path() / "judge.db";
    std::unique_ptr<Store> store = open_sqlite_store(file);
};

TEST_F(StoreTest, AddsUsersAllOrNone) {
    EXPECT_THROW(store->add_users({{.login = "dee"}, {.login = "ANN"}}), UserError);
    EXPECT_EQ(store->users().size(), 3);
    store->rename_user(kBo, "'); DROP TABLE users; --李");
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
    store->set_password_hash(kAnn, "new");
    EXPECT_FALSE(store->holder_of(kSession, "fresh"));
    EXPECT_FALSE(store->holder_of(kToken, "second"));
    EXPECT_TRUE(store->holder_of(kSession, "other"));
    store->remove_credential("other");
    EXPECT_FALSE(store->holder_of(kSession, "other"));
}

TEST_F(StoreTest, TheBestOnTimeCountsAndNeverAFault) {
    const Timestamp deadline = time_now();
    const Id on_the_dot = judged(kAnn, kWA, 40, deadline);
    judged(kAnn, kWA, 0, deadline - 1s);
    const Id late = judged(kAnn, kAC, 100, deadline + 1ms);
    judged(kBo, kJE, 60, deadline);
    store->set_deadline("sum", deadline);
    EXPECT_EQ(counting(), Ids{on_the_dot});
    EXPECT_TRUE(store->entry(late).value().late);
    store->set_deadline("sum", std::nullopt);
    EXPECT_EQ(counting(), Ids{late});
}

TEST_F(StoreTest, FiltersEntries) {
    judged(kAnn, kWA, 0);
    judged(kBo, kAC, 100);
    submit(kAnn);
    const auto ids = [&](const EntryFilter& filter) {
        Ids found;
        for (const Entry& entry : store->entries(filter)) {
            found.push_back(entry.id);
        }
        return found;
    };
    EXPECT_EQ(ids({.user = kAnn}), (Ids{3, 1}));
    EXPECT_EQ(ids({.verdict = kAC}), Ids{2});
    EXPECT_EQ(ids({.only_unjudged = true}), Ids{3});
    EXPECT_EQ(ids({.before = 3, .limit = 1}), Ids{2});
    EXPECT_EQ(ids({.problem = "other"}), Ids{});
    EXPECT_FALSE(store->entry(4));
}

TEST_F(StoreTest, AFaultIsJudgedAgain) {
    judged(kAnn, kWA, 40);
    const Id fault = judged(kBo, kJE, 0);
    EXPECT_EQ(store->retry_faults("sum"), 1);
    EXPECT_FALSE(store->entry(fault).value().standing);
    finish(claim());
    EXPECT_EQ(counting(), (Ids{1, fault}));
}

TEST_F(StoreTest, AJobOutlivesItsClaimAndEndsOnce) {
    const Id id = submit(kAnn);
    const Job lost = claim();
    EXPECT_FALSE(store->claim());
    reopen();
    finish(claim(), kAC);
    finish(lost, kWA, 0);
    EXPECT_EQ(store->findings(id).value().result.verdict, kAC);
    EXPECT_FALSE(store->claim());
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
    EXPECT_TRUE(store->entry(1).value().explaining);
    Ids order;
    while (const std::optional<Job> job = store->claim()) {
        order.push_back(job->submission);
        store->finish(*job, Explanation());
    }
    EXPECT_EQ(order, (Ids{1, 4, 3, 2}));
    EXPECT_FALSE(store->entry(1).value().explaining);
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
    EXPECT_EQ(std::tuple(rejudge.done, rejudge.total, rejudge.faults, rejudge.changed),
              std::tuple(3, 3, 1, 1));
    ASSERT_EQ(rejudge.changes.size(), 1);
    EXPECT_EQ(rejudge.changes[0].user, kAnn);
    EXPECT_EQ(rejudge.changes[0].after, (Standing{kWA, 40, 100}));
    EXPECT_EQ(store->entry(1).value().standing, (Standing{kAC, 100, 100}));

    EXPECT_TRUE(store->commit_rejudge(id));
    EXPECT_FALSE(store->commit_rejudge(id));
    EXPECT_EQ(store->entry(1).value().standing, (Standing{kWA, 40, 100}));
    EXPECT_EQ(store->findings(2).value().explanation.note, Text("old"));
    EXPECT_EQ(store->entry(3).value().standing, (Standing{kAC, 100, 100}));
    EXPECT_EQ(claim().submission, 1);
    EXPECT_FALSE(store->claim());
}

TEST_F(StoreTest, ADroppedRejudgeLeavesNothing) {
    judged(kAnn, kAC, 100);
    store->stage_rejudge("sum");
    const Job outdated = claim();
    const Id second = store->stage_rejudge("sum");
    finish(outdated, kWA, 0);
    EXPECT_EQ(store->rejudge_of("sum").value().done, 0);
    store->drop_rejudge(second);
    EXPECT_FALSE(store->rejudge_of("sum"));
    EXPECT_FALSE(store->claim());
    EXPECT_EQ(store->entry(1).value().standing, (Standing{kAC, 100, 100}));
}

TEST_F(StoreTest, HasOneServerAndPrivateFiles) {
    EXPECT_THROW(open_sqlite_store(file), UserError);
    back_up_sqlite_store(file, folder.path() / "copy.db");
    for (const char* name : {"judge.db", "judge.db-wal", "judge.db-shm", "copy.db"}) {
        EXPECT_EQ(fs::status(folder.path() / name).permissions(), fs::perms(0600)) << name;
    }
}

TEST_F(StoreTest, MigratesWhollyOrNotAtAllAndNeverBack) {
    store.reset();
    Database database(file);
    std::vector<std::string_view> scripts(migrations().begin(), migrations().end());
    scripts.insert(scripts.end(), {"ALTER TABLE users ADD email DEFAULT 7", "NONSENSE"});
    EXPECT_THROW(migrate(database, "", scripts), DatabaseError);
    scripts.pop_back();
    migrate(database, "", scripts);
    EXPECT_EQ(database.number("SELECT sum(email) FROM users"), 21);
    EXPECT_THROW(open_sqlite_store(file), UserError);
}

TEST_F(StoreTest, LeavesOtherFilesAlone) {
    const std::string words(500, 'x');
    EXPECT_THROW(open_sqlite_store(folder.write("notes.db", words)), UserError);
    EXPECT_EQ(folder.read("notes.db"), words);
    const fs::path other = folder.write("other.db", "");
    Database(other).run_script("CREATE TABLE recipes (name)");
    EXPECT_THROW(open_sqlite_store(other), UserError);
}

TEST_F(StoreTest, OpensADatabaseOfSchema1) {
    const fs::path old = folder.write("old.db", "");
    Database(old).run_script(read_text_file(STORE_FOLDER "/schema_1.sql", kMiB));
    store = open_sqlite_store(old);
    EXPECT_EQ(store->user_with_login("instructor").value().role, Role::kInstructor);
    EXPECT_EQ(store->user_with_login("ann").value().role, Role::kStudent);
    const Findings findings = store->findings(1).value();
    EXPECT_EQ(findings.result.tests.at(0).verdict, kWA);
    EXPECT_EQ(findings.result.evidence.value().output.text(), "4\n");
    EXPECT_EQ(findings.explanation.counterexample.value().evidence.answer.text(), "3\n");
    EXPECT_NE(findings.result.message.in(Locale::kChinese), findings.result.message.english());
    const Job job = claim();
    EXPECT_EQ(std::pair(job.kind, job.submission), std::pair(Job::Kind::kVerdict, Id{2}));
}

}  // namespace
}  // namespace judge
