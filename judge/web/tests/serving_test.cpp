// What the site does about time and load, and how it shows its queue and workers.

#include "tests/support/process.hpp"
#include "web/tests/site.hpp"
#include "worker/cluster.hpp"

namespace judge::web {
namespace {

TEST_F(SiteTest, ASubmissionIsStampedWhenItArrived) {
    HttpRequest request = request_of(ann, "POST", "/problems/sum");
    request.form["file"] = {"int main(void) { return 0; }", "a.c"};
    request.arrived -= 90s;
    EXPECT_EQ(app.handle(request).status, 303);
    EXPECT_EQ(store->submissions({}).at(0).time, request.arrived);
}

TEST_F(SiteTest, SigningInSharesNoThreadWithSlowForms) {
    EXPECT_EQ(App::lane_of(request_of(guest, "POST", "/sign-in")), Lane::kSignIn);
    EXPECT_EQ(App::lane_of(request_of(teacher, "POST", "/class/sum/tests")), Lane::kSlow);
    EXPECT_EQ(App::lane_of(request_of(ann, "POST", "/problems/sum")), Lane::kQuick);
}

TEST_F(SiteTest, ACompileErrorAndAFailedSampleDoNotWaitForOthersLargeTests) {
    for (int number = 0; number < 500; ++number) {
        const std::string test = "testcases/sum/final/" + std::to_string(number);
        folder.write(test + ".in", std::to_string(number) + " 7\n");
        folder.write(test + ".ans", std::to_string(number + 7) + "\n");
    }
    ASSERT_TRUE(judging.revisions().reload("sum").empty());
    const auto slow_but_for_the_sample = [](const std::string& on_sample) {
        return "#include <stdio.h>\n#include <unistd.h>\nint main(void) { int a, b; if (scanf(\"%d "
               "%d\", &a, &b) != 2) return 1;\n"
               "if (b == 7) usleep(600000); printf(\"%d\\n\", b == 7 ? a + b : " +
               on_sample + "); }\n";
    };
    const Id slow = submit_as(bob, "a.c", slow_but_for_the_sample("3"));
    const Id wrong = submit_as(ann, "a.c", slow_but_for_the_sample("4"));
    const Id broken = submit_as(ann, "a.c", "oops");
    const auto workers = worker::start_judging(*store, judging.engine(), &judging.course(),
                                               folder.path() / "workers", {});

    ASSERT_TRUE(tests::eventually(
        [&] { return store->submission(broken).value().standing.has_value(); }, 60s));
    EXPECT_EQ(store->submission(broken).value().standing.value().verdict, Verdict::kCE);
    EXPECT_FALSE(store->submission(slow).value().standing);
    EXPECT_FALSE(store->submission(wrong).value().standing);
    judging.live = workers->progress(wrong);
    EXPECT_TRUE(shows(get(ann, "/submissions/" + std::to_string(wrong)), 200,
                      "Test sample/01 failed with WA"));
}

TEST_F(SiteTest, TheStatusRefreshesAndListsAWorkerUntilItStops) {
    {
        const worker::WorkerListing listing(*store, {.name = "lab-7"});
        listing.heartbeat();
        EXPECT_TRUE(shows(get(teacher, "/staff/status"), 200, "lab-7"));
    }
    const HttpResponse page = get(teacher, "/staff/status");
    EXPECT_FALSE(contains(page.body, "lab-7"));
    EXPECT_TRUE(shows(page, 200, R"(id="news" data-next="/staff/status")"));
    EXPECT_TRUE(shows(page, 200, R"(http-equiv="refresh")"));
}

}  // namespace
}  // namespace judge::web
