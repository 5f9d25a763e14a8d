// How an explanation reaches students and staff.

#include "web/tests/site.hpp"

namespace judge::web {
namespace {

class Explanations : public SiteTest {
protected:
    // Returns the job of its explanation.
    store::Job fail_as(const Visitor& student) {
        submit_as(student, "a.c", "int x;\nif (x < 3)\n");
        finish_next(result_of(Verdict::kWA));
        return store->claim().value();
    }

    void set_feedback(const std::string& feedback) {
        Json manifest = Json::parse(folder.read("problems/sum/problem.json"));
        manifest["feedback"] = feedback;
        folder.write("problems/sum/problem.json", manifest.dump());
        ASSERT_EQ(judging.revisions().reload("sum"), Text());
    }

    Json first_by_api(const Visitor& visitor) {
        return Json::parse(get(visitor, "/api/submissions/1").body);
    }

    const explain::Counterexample example{
        .evidence = engine::Evidence::of(Blob::of("31 41\n"), Blob::of("72\n"), Blob::of("0\n"))};
    const Explanation complete{
        .counterexample = example,
        .suspects = {{"a.c", 2, FaultKind::kComparison, "if (x < 3)", "THE EVIDENCE", "THE EDIT"}}};
};

TEST_F(Explanations, OnlyStaffSeeTheEdit) {
    store->finish(fail_as(ann), complete, problem::Feedback::kLine);
    for (const char* path : {"/submissions/1", "/submissions/1/news", "/api/submissions/1"}) {
        const HttpResponse own = get(ann, path, {{"data", "1"}});
        EXPECT_TRUE(shows(own, 200, "THE EVIDENCE"));
        EXPECT_FALSE(contains(own.body, "THE EDIT"));
        EXPECT_TRUE(shows(get(teacher, path), 200, "THE EDIT"));
    }
    EXPECT_TRUE(shows(get(teacher, "/class/sum"), 200, "THE EDIT"));
}

TEST_F(Explanations, TheExampleIsShownWhileTheLineIsToCome) {
    const store::Job job = fail_as(ann);
    EXPECT_TRUE(shows(get(teacher, "/class/sum"), 200, "(provisional)"));
    store->save_provisional(job, {.counterexample = example, .is_provisional = true});
    for (const char* part : {"31 41", "looking for the line", "data-next="}) {
        EXPECT_TRUE(shows(get(ann, "/submissions/1/news"), 200, part));
    }
    EXPECT_EQ(first_by_api(ann).at("state"), "explaining");
    EXPECT_EQ(first_by_api(ann).at("result").at("provisional"), true);
    EXPECT_TRUE(shows(get(teacher, "/class/sum"), 200, "still to come: 1"));

    store->finish(job, complete, problem::Feedback::kLine);
    EXPECT_EQ(first_by_api(ann).at("state"), "done");
    EXPECT_EQ(first_by_api(ann).at("result").at("suspects").at(0).at("line"), 2);
    EXPECT_FALSE(contains(get(teacher, "/class/sum").body, "provisional"));
}

TEST_F(Explanations, LessFeedbackAppliesToEarlierOnesAndLeavesMarksFresh) {
    store->finish(fail_as(ann), complete, problem::Feedback::kLine);
    set_feedback("example");
    EXPECT_EQ(first_by_api(ann).at("result").at("suspects"), Json::array());
    EXPECT_EQ(first_by_api(ann).at("result").at("counterexample").at("input"), "31 41\n");
    set_feedback("verdict");
    EXPECT_TRUE(first_by_api(ann).at("result").at("counterexample").is_null());
    EXPECT_TRUE(shows(get(ann, "/submissions/1"), 200, "turned off"));
    EXPECT_TRUE(shows(get(teacher, "/submissions/1"), 200, "THE EDIT"));
    EXPECT_EQ(first_by_api(ann).at("stale"), false);
    EXPECT_FALSE(store->claim());
}

TEST_F(Explanations, MoreFeedbackQueuesThoseThatAreLookedAt) {
    set_feedback("verdict");
    for (const Visitor& student : {ann, bob}) {
        store->finish(fail_as(student), {}, problem::Feedback::kVerdict);
    }
    EXPECT_EQ(first_by_api(ann).at("state"), "done");
    set_feedback("line");
    EXPECT_EQ(first_by_api(ann).at("state"), "explaining");
    EXPECT_FALSE(store->submission(2).value().explaining);
    EXPECT_TRUE(shows(get(teacher, "/class/sum"), 200, "still to come: 2"));
}

}  // namespace
}  // namespace judge::web
