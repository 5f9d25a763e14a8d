#include "worker/workers.hpp"

#include <gtest/gtest.h>
#include <sys/resource.h>

#include <atomic>
#include <csignal>

#include "base/error.hpp"
#include "store/test_store.hpp"
#include "tests/support/process.hpp"
#include "tests/support/temp_folder.hpp"
#include "worker/cluster.hpp"
#include "worker/progress_board.hpp"

namespace judge::worker {
namespace {

class WorkersTest : public testing::Test {
protected:
    Id submit() { return store->add_submission({user, "sum", {{{"a.c", "x"}}}, time_now()}); }
    bool gets_verdict(Id id) {
        return tests::eventually(
            [&] { return store->submission(id).value().standing.has_value(); });
    }

    tests::TempFolder folder;
    std::unique_ptr<Store> store = store::open_test_store(folder.path() / "judge.db");
    const Id user = store->save_users({{.login = "ann"}}).front().id;
};

TEST_F(WorkersTest, AVerdictDoesNotWaitEvenForAnExplanationThatIsSlowToStop) {
    std::atomic<int> explanations_begun = 0;
    std::atomic<bool> may_end = false;
    Workers workers(*store, {.workers = 1},
                    [&](const store::Job& job, const std::stop_token& stop) {
                        if (job.kind == store::Job::Kind::kVerdict) {
                            return store->finish(job, {.verdict = Verdict::kWA}, 1ms);
                        }
                        ++explanations_begun;
                        tests::eventually([&] { return may_end.load(); }, 60s);
                        if (stop.stop_requested()) {
                            throw Interrupted();
                        }
                        store->finish(job, Explanation(), problem::Feedback::kLine);
                    });
    submit();
    workers.wake();
    EXPECT_TRUE(tests::eventually([&] { return explanations_begun == 1; }));
    for (int i = 0; i < 2; ++i) {
        const Id id = submit();
        workers.wake();
        EXPECT_TRUE(gets_verdict(id));
    }
    EXPECT_EQ(explanations_begun, 1);
    may_end = true;
    EXPECT_TRUE(tests::eventually([&] { return !store->submission(1).value().explaining; }));
    EXPECT_EQ(explanations_begun, 4);  // the one that was stopped ran twice
}

TEST_F(WorkersTest, AVerdictStartsBesideARunButNoRunBesideAVerdict) {
    std::atomic<int> runs = 0;
    std::atomic<bool> may_end = false;
    store->add_run({.user = user}, "c");
    store->add_run({.user = user}, "c");
    Workers workers(*store, {.workers = 1}, [&](const store::Job& job, const std::stop_token&) {
        if (job.kind == store::Job::Kind::kVerdict) {
            return store->finish(job, {.verdict = Verdict::kAC}, 1ms);
        }
        ++runs;
        tests::eventually([&] { return may_end.load(); }, 60s);
        store->finish_run(job, "done", 1ms);
    });
    EXPECT_TRUE(tests::eventually([&] { return runs == 1; }));
    const Id id = submit();
    workers.wake();
    EXPECT_TRUE(gets_verdict(id));
    EXPECT_EQ(runs, 1);
    may_end = true;
    EXPECT_TRUE(tests::eventually([&] { return store->run(2).value().outcome == "done"; }));
}

TEST_F(WorkersTest, ALongJobLendsItsPlaceOnceToEachNewSubmission) {
    std::vector<std::pair<Id, bool>> turns;  // and whether as a guest
    std::atomic<Workers*> pool = nullptr;
    for (int i = 0; i < 3; ++i) {
        submit();
    }
    {
        Workers workers(*store, {.workers = 1}, [&](const store::Job& job, const std::stop_token&) {
            turns.emplace_back(job.submission, job.is_guest);
            if (job.is_guest && job.submission == 2) {
                throw Interrupted();  // it proved long
            }
            if (!job.is_guest) {
                tests::eventually([&] { return pool != nullptr; });
                pool.load()->lend_place(job);
                pool.load()->lend_place(job);
            }
            store->finish(job, {.verdict = Verdict::kAC}, 1ms);
        });
        pool = &workers;
        EXPECT_TRUE(gets_verdict(2));
    }
    EXPECT_EQ(turns, (decltype(turns){{1, false}, {2, true}, {3, true}, {2, false}}));
}

TEST(Cluster, FlagsOnlyAWorkerThatIsMuchSlowerThanTheRest) {
    std::vector<WorkerReport> workers{
        {.pace = 10ms}, {.pace = 14ms}, {.pace = 11ms}, {.pace = 20ms}};
    flag_slow_workers(workers);
    EXPECT_EQ(std::ranges::count(workers, true, &WorkerReport::is_slow), 1);
    EXPECT_TRUE(workers.back().is_slow);
}

TEST_F(WorkersTest, RunsAsManyJobsAsItMayAtALowerPriorityAndLeavesThemQueued) {
    for (int i = 0; i < 5; ++i) {
        submit();
    }
    const int own_niceness = ::nice(0);
    std::atomic<int> begun = 0;
    {
        const Workers workers(*store, {.workers = 2},
                              [&](const store::Job&, const std::stop_token& stop) {
                                  EXPECT_EQ(::nice(0), std::min(19, own_niceness + 5));
                                  ++begun;
                                  tests::eventually([&] { return stop.stop_requested(); });
                                  throw Interrupted();
                              });
        EXPECT_TRUE(tests::eventually([&] { return begun == 2; }));
    }
    EXPECT_EQ(begun, 2);
    EXPECT_EQ(store->waiting_before(6), 5);
}

TEST_F(WorkersTest, AJobWhoseResultCouldNotBeSavedIsLoggedAndTriedAgain) {
    const Id id = submit();
    std::atomic<int> tries = 0;
    std::atomic<int> logged = 0;
    const Workers workers(*store, {.log = [&](const Text&) { ++logged; }},
                          [&](const store::Job& job, const std::stop_token&) {
                              if (++tries == 1) {
                                  throw JudgeError("the disk is full");
                              }
                              store->finish(job, {.verdict = Verdict::kAC}, 1ms);
                          });
    EXPECT_TRUE(gets_verdict(id));
    EXPECT_EQ(logged, 1);
}

// While it lives, this process can write to no file.
class FullDisk {
public:
    FullDisk() {
        ::getrlimit(RLIMIT_FSIZE, &before_);
        const rlimit none{0, before_.rlim_max};
        ::setrlimit(RLIMIT_FSIZE, &none);
    }
    FullDisk(const FullDisk&) = delete;
    ~FullDisk() {
        ::setrlimit(RLIMIT_FSIZE, &before_);
        std::signal(SIGXFSZ, handler_);
    }

private:
    sighandler_t handler_ = std::signal(SIGXFSZ, SIG_IGN);
    rlimit before_{};
};

using WorkersOnSqlite = WorkersTest;

TEST_F(WorkersOnSqlite, AJobThatAFullDiskStoppedIsJudgedOnceThereIsRoom) {
    const Id id = submit();
    std::optional<FullDisk> full;
    std::atomic<int> tries = 0;
    const Workers workers(*store, {.log = [&](const Text&) { full.reset(); }},
                          [&](const store::Job& job, const std::stop_token&) {
                              EXPECT_EQ(job.deaths, 0);
                              if (++tries == 1) {
                                  full.emplace();
                              }
                              store->finish(job, {.verdict = Verdict::kAC}, 1ms);
                          });
    EXPECT_TRUE(gets_verdict(id));
    EXPECT_EQ(tries, 2);
}

TEST(ProgressBoardTest, AWatcherIsToldOnceAndMissesNothing) {
    ProgressBoard board;
    const std::uint64_t seen = board.read(1).version;
    int told = 0;
    board.watch(1, seen, [&] { ++told; });
    board.update(2, [](LiveProgress&) {});
    EXPECT_EQ(told, 0);
    board.update(1, [](LiveProgress& live) { live = {}; });
    board.update(1, [](LiveProgress& live) { live = {}; });
    EXPECT_EQ(told, 1);
    board.watch(1, seen, [&] { ++told; });
    EXPECT_EQ(told, 2);
}

}  // namespace
}  // namespace judge::worker
