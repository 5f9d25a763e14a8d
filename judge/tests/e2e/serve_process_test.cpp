// `judge serve` as a process: starting, dying, backups, and `judge submit --server`.

#include <csignal>
#include <random>
#include <thread>

#include "base/strings.hpp"
#include "store/store.hpp"
#include "tests/e2e/tiny_course.hpp"

namespace judge::tests {
namespace {

class ServeProcess : public TinyCourse {
protected:
    static constexpr int kStudents = 16;

    ServeProcess() {
        set_environment("JUDGE_TOKEN");
        set_environment("no_proxy=*");
        fs::create_directory(root() / "server-data");
        const std::unique_ptr<Store> store = open_store();
        for (int number = 0; number < kStudents; ++number) {
            const Id id = store->save_users({{.login = "s" + std::to_string(number)}}).front().id;
            store->add_credential({store::Credential::Kind::kToken, hash_of(token(number)), id});
        }
    }

    static std::string token(int student) { return hash_of(std::to_string(student)); }

    std::unique_ptr<Store> open_store(const fs::path& file = "server-data/judge.db") const {
        return store::open_sqlite_store(root() / file);
    }

    // Not make_unique(), which would have to move it.
    std::unique_ptr<Process> in_background(const Words& arguments) const {
        auto* process = new Process(start_judge(arguments));
        return std::unique_ptr<Process>(process);
    }

    // Returns what it announces.
    Json start(Words options = {}, const std::string& on_port = "0") {
        options.insert(options.begin(), {"serve", "--port", on_port, "--json"});
        server = in_background(options);
        EXPECT_TRUE(eventually([&] { return contains(server->out(), "\n"); })) << server->err();
        Json announced = Json::parse(server->out());
        url = announced.at("url");
        return announced;
    }

    std::string port() const { return url.substr(url.rfind(':') + 1); }

    int stop(int signal) {
        server->signal(signal);
        return server->wait().signal;
    }

    Words remote(int student = 0) const {
        return {"--server", url + "/", "--token", token(student)};
    }

    // Whether the server gives every submission its verdict.
    bool drains() {
        return eventually(
            [&] {
                remove("look.db");
                store::back_up_sqlite_store(root() / "server-data/judge.db", root() / "look.db");
                return open_store("look.db")->submissions({.only_unjudged = true}).empty();
            },
            60s);
    }

    std::unique_ptr<Process> server;
    std::string url;
};

TEST_F(ServeProcess, ShowsThePasswordOnceAndStopsOnASignal) {
    const Json first = start({"--data", "data"});
    EXPECT_TRUE(url.starts_with("http://127.0.0.1:"));
    EXPECT_EQ(fs::status(root() / "data").permissions(), fs::perms::owner_all);
    EXPECT_TRUE(ends(judge({"serve", "--port", "0", "--data", "data"}), 2, {"another server"}));
    EXPECT_TRUE(ends(judge({"serve", "--port", port()}), 2, {"cannot listen"}));
    EXPECT_EQ(stop(SIGTERM), SIGTERM);
    EXPECT_FALSE(exists("data/judge.db-wal"));
    EXPECT_TRUE(start({"--data", "data"}).at("instructor").is_null());
    EXPECT_EQ(stop(SIGINT), SIGINT);
    EXPECT_NE(start({"--data", "data", "--reset-password"}).at("instructor").at("password"),
              first.at("instructor").at("password"));
    EXPECT_TRUE(ends(judge({"serve", "--port", "0", "--isolation", "none"}), 2, {"refuses"}));
}

TEST_F(ServeProcess, ARemoteSubmissionReadsLikeALocalOneButHidesHiddenTests) {
    configure(Json::parse(R"({"groups": [{"name": "sample", "points": 0},
        {"name": "small", "points": 40}, {"name": "large", "points": 60, "hidden": true}]})"));
    start();
    EXPECT_TRUE(ends(submit(programs::kRight, remote()), 0, {"Received as submission 1", "100"}));
    EXPECT_TRUE(ends(submit(programs::kOffByOne, remote()), 1, {"sample/01", "1 │ 1 2", url}));
    EXPECT_TRUE(ends(submit(programs::kDoesNotCompile, remote()), 1, {"undeclared_total"}));

    const Json local = result_of(programs::kOverflows);
    set_environment("JUDGE_TOKEN=" + token(1) + "\r\n");
    const Call call =
        judge({"submit", "sum", "mine.c", "--server", url, "--json", "--root", "nowhere"});
    EXPECT_TRUE(ends(call, 1));
    for (const char* key : {"verdict", "score", "groups", "record", "source"}) {
        EXPECT_EQ(call.json().at(key), local.at(key)) << key;
    }
    EXPECT_TRUE(has(local.dump(), "4000000001"));
    EXPECT_TRUE(lacks(call.text(), "4000000001"));
    EXPECT_TRUE(lacks(call.text(), "large/01"));
}

TEST_F(ServeProcess, FollowsARenameWithTheWorkAndTheSameRevision) {
    write("problems/sum/checker.c", programs::kChecker);
    start();
    EXPECT_TRUE(ends(submit(programs::kRight, remote()), 0));
    EXPECT_TRUE(ends(judge({"problem", "rename", "sum", "add"}), 0));
    EXPECT_TRUE(ends(judge({"submit", "add", "mine.c", "--server", url, "--token", token(1)}), 0));
    stop(SIGTERM);
    const auto work = open_store()->submissions({.problem = "add"});
    ASSERT_EQ(work.size(), 2);
    EXPECT_EQ(work[0].revision, work[1].revision);
}

TEST_F(ServeProcess, APublicUrlIsSecureAndHasNoPath) {
    for (const char* wrong : {"http://judge.example", "https://judge.example/cs1",
                              "https://judge.example?a", "judge.example", ""}) {
        EXPECT_TRUE(
            ends(judge({"serve", "--port", "0", "--public-url", wrong}), 2, {"--public-url"}))
            << wrong;
    }
    start({"--public-url", "https://judge.example/"});
    EXPECT_EQ(stop(SIGTERM), SIGTERM);
}

TEST_F(ServeProcess, ARemoteSubmissionSaysWhatIsWrong) {
    write_test("sample/01", "1 2\n", "4\n");
    start();
    EXPECT_TRUE(ends(submit(programs::kRight, remote()), 3, {"JE"}));
    EXPECT_TRUE(has(server->err(), "a fault with submission 1"));
    write_test("sample/01", "1 2\n", "3\n");
    EXPECT_TRUE(ends(submit(programs::kRight, remote(), "my 迷宫&.c"), 0, {"my 迷宫&.c"}));
    EXPECT_TRUE(ends(submit(programs::kRight, remote(kStudents)), 2, {"token"}));
    EXPECT_TRUE(ends(submit(programs::kRight, {"--server", url}), 2, {"JUDGE_TOKEN"}));
    EXPECT_TRUE(ends(submit(programs::kRight, remote(), "mine.xyz"), 2, {"mine.xyz"}));
    EXPECT_TRUE(ends(submit("", remote()), 2, {"empty"}));
    url += "/elsewhere";
    EXPECT_TRUE(ends(submit(programs::kRight, remote()), 2, {"Check the address"}));
}

TEST_F(ServeProcess, EveryAcknowledgedSubmissionSurvivesBeingKilled) {
    keep_one_test();
    std::mt19937 dice(8);
    std::map<Id, int> acknowledged;  // with its student
    for (int first = 0; first < kStudents; first += 4) {
        start();
        std::map<int, std::unique_ptr<Process>> clients;
        for (int student = first; student < first + 4; ++student) {
            const std::string file = std::to_string(student) + ".c";
            write(file, student % 2 == 0 ? programs::kRight : programs::kOffByOne);
            Words words = remote(student);
            words.insert(words.begin(), {"submit", "sum", file});
            clients[student] = in_background(words);
        }
        ASSERT_TRUE(eventually([&] { return !clients[first]->err().empty(); }));
        std::this_thread::sleep_for(dice() % 40 * 1ms);
        stop(SIGKILL);
        for (const auto& [student, client] : clients) {
            ASSERT_TRUE(eventually([&err = *client] { return !err.err().empty(); }));
            if (const std::string said = client->err(); said.starts_with("Received")) {
                acknowledged[std::stol(said.substr(said.find_first_of("123456789")))] = student;
            }
        }
    }
    start();
    EXPECT_TRUE(drains());
    stop(SIGTERM);

    const std::unique_ptr<Store> store = open_store();
    EXPECT_GE(acknowledged.size(), 4);
    for (const auto& [id, student] : acknowledged) {
        EXPECT_EQ(store->submissions({.user = student + 1}).size(), 1);
        EXPECT_EQ(store->submission(id).value().user, student + 1);
        EXPECT_EQ(store->result(id).value().result.verdict,
                  student % 2 == 0 ? Verdict::kAC : Verdict::kWA);
    }
}

TEST_F(ServeProcess, AWaitingClientOutlastsARestart) {
    keep_one_test();
    start();
    write("mine.c", programs::kSpins);
    Process client = start_judge({"submit", "sum", "mine.c", "--server", url, "--token", token(0)});
    ASSERT_TRUE(eventually([&] { return contains(client.err(), "Received"); }));
    stop(SIGTERM);
    start({}, port());
    EXPECT_TRUE(ends({client.wait()}, 1, {"TLE"}));
}

TEST_F(ServeProcess, ABackupOfARunningServerCanBeServed) {
    keep_one_test();
    start();
    EXPECT_TRUE(ends(submit(programs::kRight, remote()), 0));
    EXPECT_TRUE(ends(judge({"backup", "restored/judge.db"}), 0));
    EXPECT_TRUE(ends(submit(programs::kRight, remote()), 0, {"submission 2"}));
    EXPECT_TRUE(ends(judge({"backup", "mine.c"}), 2, {"exists already"}));
    EXPECT_EQ(read("mine.c"), programs::kRight);
    EXPECT_TRUE(ends(judge({"backup", "b.db", "--data", "nowhere"}), 2, {"--data"}));
    stop(SIGTERM);
    EXPECT_TRUE(start({"--data", "restored"}).at("instructor").is_null());
    EXPECT_TRUE(ends(submit(programs::kRight, remote()), 0, {"submission 2"}));
}

TEST_F(ServeProcess, AnUnzippedBackupIsPrivateAndCanBeServed) {
    keep_one_test();
    EXPECT_TRUE(ends(judge({"backup", "term.zip", "--with-course"}), 0));
    fs::create_directory(root() / "copy");
    ASSERT_EQ(
        run_process({JUDGE_CMAKE, "-E", "tar", "xf", "../term.zip"}, {.folder = root() / "copy"})
            .exit_status,
        0);
    for (const auto& entry : fs::recursive_directory_iterator(root() / "copy")) {
        EXPECT_EQ(entry.status().permissions() & ~fs::perms::owner_all, fs::perms::none) << entry;
    }
    start({"--root", "copy"});
    EXPECT_TRUE(ends(submit(programs::kRight, remote()), 0));
}

TEST_F(ServeProcess, ABackupHasTheRevisionThatServesInPlaceOfBrokenFiles) {
    keep_one_test();
    start();
    write("problems/sum/problem.json", "{");
    EXPECT_TRUE(ends(judge({"backup", "term.zip", "--with-course"}), 0));
    stop(SIGTERM);
    fs::create_directory(root() / "copy");
    run_process({JUDGE_CMAKE, "-E", "tar", "xf", "../term.zip"}, {.folder = root() / "copy"});
    start({"--root", "copy"});
    EXPECT_TRUE(ends(submit(programs::kRight, remote()), 0));
}

TEST_F(ServeProcess, ARestoreIntoAKilledServersFolderIsWholeOrRefused) {
    keep_one_test();
    EXPECT_TRUE(ends(judge({"backup", "monday.db"}), 0));
    start();
    EXPECT_TRUE(ends(submit(programs::kRight, remote()), 0));
    remove("server-data/judge.db");
    EXPECT_TRUE(ends(judge({"restore", "monday.db"}), 2, {"another server"}));
    stop(SIGKILL);
    EXPECT_TRUE(ends(judge({"restore", "monday.db"}), 2, {"judge.db-wal", "Move it away"}));
    remove("server-data/judge.db-wal");
    EXPECT_TRUE(ends(judge({"restore", "monday.db"}), 0));
    start();
    EXPECT_TRUE(ends(submit(programs::kRight, remote()), 0, {"submission 1"}));
}

}  // namespace
}  // namespace judge::tests
