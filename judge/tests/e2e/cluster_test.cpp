// Servers and workers as processes on one PostgreSQL, and what befalls them.

#include <csignal>
#include <list>

#include "base/strings.hpp"
#include "problem/unpacked.hpp"
#include "store/store.hpp"
#include "tests/e2e/tiny_course.hpp"
#include "tests/support/postgres.hpp"

namespace judge::tests {
namespace {

const std::string kSleepsFirst =
    "#include <stdio.h>\n#include <unistd.h>\nint main(void) { long long a, b; usleep(300000);\n"
    "if (scanf(\"%lld %lld\", &a, &b) == 2) printf(\"%lld\\n\", a + b); }\n";

class OnePostgres : public TinyCourse {
protected:
    OnePostgres() {
        set_environment("no_proxy=*");
        const Id user = store->save_users({{.login = "ann"}}).front().id;
        store->add_credential({store::Credential::Kind::kToken, hash_of("token"), user});
    }

    Process& launch(Words arguments) {
        arguments.insert(arguments.end(), {"--json", "--database", database});
        auto* process = new Process(start_judge(arguments));  // it cannot be moved
        return *processes.emplace_back(process);
    }

    static Json announced(const Process& process) {
        EXPECT_TRUE(eventually([&] { return contains(process.out(), "\n"); }, 120s))
            << process.err();
        return Json::parse(process.out());
    }

    Words serve() {
        return {"--token", "token", "--server",
                announced(launch({"serve", "--port", "0", "--workers", "0"})).at("url")};
    }

    // It is outside the course.
    Process& worker(const std::string& name, Words options = {}) {
        options.insert(options.begin(),
                       {"worker", "--name", name, "--workers", "1", "--lease", "2"});
        launch_through({"env", "--chdir=/"});
        Process& process = launch(options);
        launch_through({});
        return process;
    }

    Id queue(const std::string& source) {
        return store->add_submission({1, "sum", {{{"a.c", source}}}, time_now(), "c"});
    }

    bool is_being_judged() {
        return eventually(
            [&] { return std::ranges::any_of(store->queue(), &store::QueueRow::is_running); });
    }

    // The verdict and the worker.
    std::string outcome(Id id) {
        EXPECT_TRUE(
            eventually([&] { return store->submission(id).value().standing.has_value(); }, 120s));
        return std::string(problem::code_of(store->result(id).value().result.verdict)) + " " +
               store->submission(id).value().worker;
    }

    TestPostgres postgres;
    const std::string database = postgres.new_database();
    std::unique_ptr<Store> store = store::open_postgres_store(database);
    std::list<std::unique_ptr<Process>> processes;
};

TEST_F(OnePostgres, EightWorkersStartAtOnceAndEachSubmissionGetsOneResult) {
    serve();
    for (int i = 0; i < 24; ++i) {
        queue(programs::kRight);
    }
    for (int i = 0; i < 8; ++i) {
        worker("w" + std::to_string(i));
    }
    for (Id id = 1; id <= 24; ++id) {
        EXPECT_TRUE(has(outcome(id), "AC w"));
    }
    EXPECT_TRUE(store->queue().empty());
    for (const auto& process : processes) {
        EXPECT_TRUE(lacks(process->err(), "judge:"));
    }
}

TEST_F(OnePostgres, TheJobOfAKilledOrFrozenWorkerGoesToAnother) {
    serve();
    Process& killed = worker("killed");
    announced(killed);
    const Id id = queue(kSleepsFirst);
    ASSERT_TRUE(is_being_judged());
    killed.signal(SIGKILL);
    ASSERT_TRUE(eventually([&] { return !store->queue().at(0).is_running; }));
    Process& frozen = worker("frozen");
    announced(frozen);
    ASSERT_TRUE(is_being_judged());
    frozen.signal(SIGSTOP);
    Process& last = worker("last");
    EXPECT_EQ(outcome(id), "AC last");
    last.signal(SIGTERM);
    last.wait();
    frozen.signal(SIGCONT);
    EXPECT_EQ(outcome(queue(programs::kRight)), "AC frozen");
    EXPECT_EQ(outcome(id), "AC last");
}

TEST_F(OnePostgres, WorkOutlastsACutConnectionAndACrashOfTheDatabase) {
    const Words remote = serve();
    announced(worker("w"));
    const Id cut = queue(kSleepsFirst);
    ASSERT_TRUE(is_being_judged());
    postgres.run(
        "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE application_name = 'judge'");
    EXPECT_EQ(outcome(cut), "AC w");
    const Id crashed = queue(kSleepsFirst);
    ASSERT_TRUE(is_being_judged());
    postgres.stop();
    postgres.start();
    EXPECT_EQ(outcome(crashed), "AC w");
    EXPECT_TRUE(ends(submit(programs::kOffByOne, remote), 1, {"sample/01"}));
}

TEST_F(OnePostgres, AllProcessesFollowANewRevisionAndRunsGoToWorkers) {
    const Words first = serve();
    announced(worker("w"));
    EXPECT_TRUE(
        ends(submit("#include <stdio.h>\nint main(void) { puts(\"3\"); }", first), 1, {"0 / 100"}));
    keep_one_test();
    Words second = serve();  // it publishes the course as it is now
    EXPECT_TRUE(ends(submit(read("mine.c"), first), 0));
    write("input", "20 22\n");
    second.insert(second.begin(), {"run", "sum", "mine.c", "--input", "input"});
    EXPECT_TRUE(ends(judge(second), 1, {"(WA)", "42"}));
    EXPECT_EQ(store->submissions({}).size(), 2);
}

TEST_F(OnePostgres, AWorkerIsRefusedOrLeavesALanguageWithTheReason) {
    EXPECT_TRUE(has(worker("early").wait().err, "Start `judge serve`"));
    write("languages.json",
          R"({"schema": 1, "languages": [{"id": "shell", "name": "Shell", "extensions": [".sh"],
        "probe": "find_tool sh", "run": ["{tool}", "{main}"], "hello": "echo hello"}]})");
    serve();
    EXPECT_TRUE(lacks(announced(worker("wary")).dump(), "shell"));
    Process& trusting = worker("trusting", {"--trust-languages"});
    EXPECT_TRUE(has(announced(trusting).dump(), "shell"));
    Json terms = unpack_json(store->get("passing/terms").value());
    if (terms.at("isolation") == sandbox::Isolation::kFull) {
        EXPECT_TRUE(has(worker("weak", {"--isolation", "reduced"}).wait().err,
                        "the server asks for `full`"));
    }
    terms["version"] = "0.9";
    store->put("passing/terms", pack_json(terms));
    EXPECT_TRUE(has(worker("new").wait().err, "the server's is 0.9"));
    EXPECT_TRUE(has(trusting.wait().err, "so this worker stops"));
}

TEST_F(OnePostgres, ASubmissionFindsNeitherTheDatabaseNorItsPassword) {
    serve();
    set_environment("PGPASSWORD=" + postgres.password());
    Process& own = worker("w");
    const Id id = queue(R"(#include <stdio.h>
#include <sys/socket.h>
#include <sys/stat.h>
extern char** environ;
int main(void) {
    struct stat status;
    for (char** variable = environ; *variable; ++variable) puts(*variable);
    for (int fd = 3; fd < 1024; ++fd) if (fstat(fd, &status) == 0 && S_ISSOCK(status.st_mode)) puts("REACHED");
    if (fopen("/proc/)" +
                        std::to_string(own.pid()) + R"(/cmdline", "r")) puts("REACHED");
    puts("looked"); fflush(stdout);
    if (socket(AF_INET, SOCK_STREAM, 0) >= 0) puts("REACHED");
})");
    outcome(id);
    const std::string output = store->result(id).value().result.evidence.value().output().text();
    EXPECT_TRUE(has(output, "looked"));
    EXPECT_TRUE(lacks(output, "REACHED"));
    EXPECT_TRUE(lacks(output, postgres.password()));
}

TEST_F(OnePostgres, ACourseOfTheFirstReleaseMovesToPostgresAndComesBackFromABackup) {
    const std::string old = JUDGE_CHECKOUT "/judge/web/tests/schema_1/judge.db";
    fs::copy_file(old, root() / "old.db");
    const std::string moved = postgres.new_database();
    EXPECT_TRUE(ends(judge({"restore", "old.db", "--database", moved}), 0));
    EXPECT_EQ(read("old.db"), open_file(old, kMiB).text());
    EXPECT_TRUE(ends(judge({"restore", "old.db", "--database", moved}), 2, {"has accounts"}));
    EXPECT_TRUE(ends(judge({"backup", "term.zip", "--with-course", "--database", moved}), 0));

    const problem::Unpacked restored(root() / "term.zip");
    EXPECT_TRUE(ends(judge({"restore", restored.root() / "server-data/judge.db"}), 0));
    const std::unique_ptr<Store> before = store::open_sqlite_store(root() / "old.db");
    const std::unique_ptr<Store> after = store::open_sqlite_store(root() / "server-data/judge.db");
    EXPECT_EQ(after->users().size(), 4);
    EXPECT_EQ(after->extensions().at(0).due, before->extensions().at(0).due);
    EXPECT_EQ(after->rejudge_of("sum").value().done.size(),
              before->rejudge_of("sum").value().done.size());
    for (Id id = 1; id <= 6; ++id) {
        EXPECT_EQ(after->files(id), before->files(id));
        EXPECT_EQ(after->submission(id).value().standing, before->submission(id).value().standing);
    }
    EXPECT_EQ(open_file(restored.root() / "testcases/sum/sample/01.in", kMiB).text(), "1 2\n");
}

TEST_F(OnePostgres, AWorkerOrAServerThatStopsCleanlyLeavesTheStatus) {
    announced(launch({"serve", "--port", "0", "--workers", "1"}));
    worker("w");
    ASSERT_TRUE(eventually([&] { return store->get_under("passing/worker/").size() == 2; }, 120s));
    for (const auto& process : processes) {
        process->signal(SIGTERM);
        process->wait();
    }
    EXPECT_TRUE(store->get_under("passing/worker/").empty());
}

TEST_F(OnePostgres, AfterAMoveTheOldDataIsNeverUsedUnawares) {
    const std::string moved = postgres.new_database();
    const std::string address = replace_all(moved, ":" + postgres.password(), "");
    const Words move{"restore", "server-data/judge.db", "--database", moved};
    fs::create_directory(root() / "server-data");
    {
        const std::unique_ptr<Store> old =
            store::open_sqlite_store(root() / "server-data/judge.db");
        old->save_users({{.login = "bo"}});
        EXPECT_TRUE(ends(judge(move), 2, {"another server"}));
    }
    EXPECT_TRUE(ends(judge(move), 0));
    for (const Words& call : std::vector<Words>{
             {"backup", "b.db"},
             {"backup", "b.zip", "--with-course"},
             {"serve", "--port", "0"},
             {"restore", "server-data/judge.db", "--data", "other"},
             {"restore", "server-data/judge.db", "--database", postgres.new_database()}}) {
        EXPECT_TRUE(ends(judge(call), 2, {"moved to PostgreSQL", address}));
    }
    EXPECT_TRUE(lacks(read("server-data/moved-to-postgresql"), postgres.password()));

    EXPECT_TRUE(ends(judge({"backup", "back.db", "--database", moved}), 0));
    remove("server-data/judge.db");
    EXPECT_TRUE(ends(judge({"restore", "back.db"}), 0));
    EXPECT_TRUE(ends(judge({"backup", "b.db"}), 0));
}

TEST_F(OnePostgres, AServerNamesItsDatabaseAndItsFolderRemembersIt) {
    const std::string address = replace_all(database, ":" + postgres.password(), "");
    EXPECT_EQ(announced(launch({"serve", "--port", "0", "--workers", "0"})).at("data"), address);
    EXPECT_TRUE(ends(judge({"serve", "--port", "0"}), 2, {"moved to PostgreSQL", address}));
}

TEST_F(OnePostgres, NoMistakeInACallShowsThePassword) {
    for (const Words& words :
         std::vector<Words>{{"serve", "--port", "0", "--database", database + "?oops"},
                            {"worker", "--json", "--database=" + replace_all(database, "@", "%@")},
                            {"backup", "b.db", "--database", database + "_absent"},
                            {"backup", "b.db", "--data", database},
                            {"backup", database},
                            {"serve", database},
                            {"worker", "--databse=" + database},
                            {"list", "--database=" + database}}) {
        const Call call = judge(words);
        EXPECT_TRUE(has(call.text(), "database"));
        EXPECT_TRUE(lacks(call.out + call.err, postgres.password()));
    }
}

TEST_F(TinyCourse, AllChecksTheAssignments) {
    write("course.json", R"({"schema": 1, "assignments": [{"id": "week", "problems": ["summ"]}]})");
    EXPECT_TRUE(ends(judge({"all"}), 3, {"week", "summ"}));
    write("course.json", R"({"schema": 1, "time_zone": "Mars/Olympus"})");
    EXPECT_TRUE(ends(judge({"serve", "--port", "0"}), 3, {"course.json", "no time zone"}));
}

TEST_F(TinyCourse, SimilarListsThePairsMostAlikeFirst) {
    write("class/ann.c", programs::kRight);
    write("class/bob/main.c", "// mine\n" + replace_all(programs::kRight, "\n ", "\n\t\t"));
    write("class/cy.c", "int main(void) { for (int i = 0; i < 9; ++i) { continue; } return 0; }");
    EXPECT_EQ(judge({"similar", "sum", "class", "--json", "--html", "pairs.html"})
                  .json()
                  .at("pairs")
                  .at(0)
                  .at("students"),
              Json({"ann", "bob"}));
    EXPECT_TRUE(has(read("pairs.html"), "line marked"));
    EXPECT_TRUE(has(read("pairs.html"), "ann and bob: identical"));

    EXPECT_TRUE(ends(judge({"similar", "sum", "class", "--html", "pairs.html"}), 0));
    write("mine.html", "<html>");
    EXPECT_TRUE(ends(judge({"similar", "sum", "class", "--html", "mine.html"}), 2));

    write("2026/dan.c", read("class/cy.c"));
    write("2026/eve.c", "int main(void) { while (1) { switch (7) { case 2: return 3; } } }");
    write("2026/fay.c", read("2026/eve.c"));
    write("2026/gus/notes.txt", "no program");
    const Json years = judge({"similar", "sum", "class", "--earlier", "2026", "--json"}).json();
    EXPECT_EQ(years.at("identical"), Json::parse(R"j([["ann", "bob"], ["cy", "dan (2026)"]])j"));
    EXPECT_EQ(years.at("earlier"), 3);
    EXPECT_EQ(years.at("left_out"), Json({"gus (2026)"}));
    for (const Json& pair : years.at("pairs")) {
        EXPECT_TRUE(lacks(pair.at("students").at(0).get<std::string>(), "2026")) << pair;
    }
}

}  // namespace
}  // namespace judge::tests
