// What the two databases must do alike, and what only PostgreSQL can get wrong.

#include <gtest/gtest.h>

#include <future>

#include "base/parallel.hpp"
#include "base/strings.hpp"
#include "store/postgres_url.hpp"
#include "store/test_store.hpp"

namespace judge::store {
namespace {

Id hand_in_as(Store& store, Id user, const decltype(NewSubmission::admit)& admit = {}) {
    return store.add_submission(
        {.user = user, .problem = "sum", .files = {{{"a.c", ""}}}, .admit = admit});
}

std::string refusal_of(const std::string& url) try {
    open_postgres_store(url);
    return "";
} catch (const UserError& error) {
    return error.what();
}

class DatabaseTest : public testing::Test {
protected:
    tests::TempFolder folder;
    std::unique_ptr<Store> store = open_test_store(folder.path() / "judge.db");
    std::shared_ptr<Database> database = connect_test_database(folder.path() / "judge.db");
};

TEST_F(DatabaseTest, LiteralsAndCommentsAreNotRespelt) {
    const Statement row = database->query(
        "SELECT ?, 'the user''s TEXT? -- COLLATE NOCASE FOR UPDATE SKIP LOCKED' AS \"why?\", "
        "-- who's there?\n ?, count(user) FROM jobs",
        1, 2);
    ASSERT_TRUE(row->next());
    EXPECT_EQ(row->integer(0), 1);
    EXPECT_EQ(row->view(1), "the user's TEXT? -- COLLATE NOCASE FOR UPDATE SKIP LOCKED");
    EXPECT_EQ(row->integer(2), 2);
    EXPECT_EQ(row->integer(3), 0);
}

TEST_F(DatabaseTest, NumbersKeepTheirSignAndSize) {
    EXPECT_EQ(database->number("SELECT -7"), -7);
    EXPECT_EQ(database->number("SELECT -7000000000"), -7'000'000'000);
    EXPECT_EQ(database->number("SELECT 1 < 2"), 1);
    EXPECT_EQ(database->number("SELECT CAST(sum(?) AS INTEGER)", 12), 12);
}

TEST_F(DatabaseTest, StudentsWhoSubmitAndSignInAtOnceNeverDeadlock) {
    constexpr Id kStudents = 4;
    for (Id user = 1; user <= kStudents; ++user) {
        store->save_users({{.login = "s" + std::to_string(user)}});
    }
    parallel_for(80, 8, [&](size_t turn) {
        const Id user = 1 + static_cast<Id>(turn) % kStudents;
        const std::string secret = std::to_string(turn);
        store->add_credential({Credential::Kind::kSession, "old" + secret, user, Timestamp()});
        store->add_credential({Credential::Kind::kToken, secret, user});
        hand_in_as(*store, user);
        while (const std::optional<Job> job = store->claim()) {
            store->finish(*job, {.verdict = Verdict::kAC}, 1ms);
        }
    });
    EXPECT_EQ(store->submissions({.verdict = Verdict::kAC}).size(), 80);
    EXPECT_EQ(database->number("SELECT count(*) FROM credentials WHERE kind = ?",
                               Credential::Kind::kToken),
              kStudents);
}

class OnPostgres : public testing::Test {
protected:
    static constexpr Id kAnn = 1, kBo = 2;

    static std::unique_ptr<Store> open_with_users(const std::string& at) {
        std::unique_ptr<Store> opened = open_postgres_store(at);
        opened->save_users({{.login = "ann", .name = "李"}, {.login = "bo"}});
        return opened;
    }

    bool are_waiting(int count) const {
        return tests::eventually([&] {
            return PostgresDatabase(url).number(
                       "SELECT count(*) FROM pg_locks WHERE NOT granted") == count;
        });
    }

    tests::TestPostgres server;
    const std::string url = server.new_database();
};

TEST_F(OnPostgres, AColumnOfAnUnknownTypeIsAFaultAndNoNumber) {
    PostgresDatabase database(url);
    EXPECT_THROW(database.number("SELECT sum(?)", 12), DatabaseError);
    EXPECT_THROW(database.number("SELECT now()"), DatabaseError);
}

TEST_F(OnPostgres, ASubmissionHoldsUpNoOtherStudent) {
    const std::unique_ptr<Store> store = open_with_users(url);
    hand_in_as(*store, kAnn, [&](const auto&) {
        store->add_credential({Credential::Kind::kSession, "secret", kBo});
        EXPECT_EQ(hand_in_as(*store, kBo), 1);
        store->remove_credential("secret");
    });
    EXPECT_EQ(store->submission(2).value().user, kAnn);
}

TEST_F(OnPostgres, ATransactionAloneHoldsUpEveryWriteAndNoRead) {
    const std::unique_ptr<Store> store = open_with_users(url);
    hand_in_as(*store, kAnn);
    const Job job = store->claim().value();
    std::vector<std::jthread> writers;
    Transaction alone(std::make_shared<PostgresDatabase>(url), Database::Mode::kAlone);
    writers.emplace_back([&] { hand_in_as(*store, kBo); });
    writers.emplace_back([&] { store->finish(job, {.verdict = Verdict::kAC}, 1ms); });
    writers.emplace_back([&] { store->add_credential({Credential::Kind::kToken, "t", kBo}); });
    writers.emplace_back([&] { store->save_users({{.login = "cy"}}); });
    writers.emplace_back([&] { store->put("key", "value"); });
    EXPECT_TRUE(are_waiting(5));
    EXPECT_EQ(store->submissions({.only_unjudged = true}).size(), 1);
    EXPECT_EQ(store->users().size(), 2);
    alone.commit();
    writers.clear();
    EXPECT_EQ(store->submissions({}).size(), 2);
}

TEST_F(OnPostgres, AWriteSeesWhatItWaitedForWhateverTheDefaultIsolation) {
    for (const std::string level : {"repeatable read", "serializable"}) {
        server.run("ALTER ROLE judge SET default_transaction_isolation = '" + level + "'");
        const std::unique_ptr<Store> store = open_with_users(server.new_database());
        std::future<Id> second;
        size_t earlier = 0;
        hand_in_as(*store, kAnn, [&](const auto&) {
            second = std::async(std::launch::async, [&] {
                return hand_in_as(*store, kAnn, [&](const auto& all) { earlier = all.size(); });
            });
            EXPECT_TRUE(are_waiting(1));
        });
        EXPECT_EQ(second.get(), 2) << level;
        EXPECT_EQ(earlier, 1) << level;
    }
}

TEST_F(OnPostgres, AnEncodingThatCannotHoldEveryNameIsRefusedAtTheStart) {
    const std::string latin = server.new_database("TEMPLATE template0 ENCODING 'LATIN1'");
    const std::string refusal = refusal_of(latin);
    EXPECT_TRUE(contains(refusal, "has the encoding LATIN1")) << refusal;
    EXPECT_FALSE(contains(refusal, server.password()));
    EXPECT_EQ(PostgresDatabase(latin).schema(), 0);
    const std::string bytes = server.new_database("TEMPLATE template0 ENCODING 'SQL_ASCII'");
    EXPECT_EQ(open_with_users(bytes)->user(kAnn).value().name, "李");
}

TEST(PostgresUrl, OneThatWouldShowItsPasswordIsRefusedUnquoted) {
    for (const std::string url :
         {"postgresql://judge:hun%ter@db/c", "postgresql://judge:hunter@[::1/c",
          "postgresql://judge:x@hunter@db/c", "postgresql://judge:hunter/x@db/c",
          "postgresql://judge:12/hunter@db/c", "postgresql://judge:x/y?hunter@db/c",
          "postgresql://db/c?password=x&hunter", "postgresql://db?password=x@hunter",
          "postgresql://judge:hunter@db/c?ssl_mode=require", "host=db password=hunter"}) {
        try {
            ADD_FAILURE() << postgres_address(url);
        } catch (const UserError& error) {
            EXPECT_EQ(error.text(), say("store.bad_url"));
        }
    }
    EXPECT_EQ(refusal_of("postgresql://judge:hun%ter@/c"), say("store.bad_url").english());
}

TEST(PostgresUrl, ItsAddressHasNoPassword) {
    EXPECT_EQ(postgres_address("postgres://judge:a%40b?c@db:5433/course?sslmode=require"),
              "postgresql://judge@db:5433/course");
    EXPECT_EQ(postgres_address("postgresql://db/course?password=a@b&user=me@school"),
              "postgresql://me@school@db/course");
    EXPECT_EQ(postgres_address("postgresql:///course"), "postgresql:///course");
}

}  // namespace
}  // namespace judge::store
