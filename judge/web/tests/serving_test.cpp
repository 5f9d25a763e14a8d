// What the site does about time and load, and how it shows its queue and workers.

#include "web/tests/site.hpp"

namespace judge::web {
namespace {

TEST_F(SiteTest, ASubmissionIsStampedWhenItArrived) {
    HttpRequest request = request_of(ann, "POST", "/problems/sum");
    request.form["file"] = {"int main(void) { return 0; }", "a.c"};
    request.arrived -= 90s;
    EXPECT_EQ(app.handle(request).status, 303);
    EXPECT_EQ(store->submissions({}).at(0).time, request.arrived);
}

}  // namespace
}  // namespace judge::web
