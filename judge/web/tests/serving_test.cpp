// What the site does about time and load, and how it shows its queue and workers.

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
