#include "lms/gradebook.hpp"
#include "web/tests/platform.hpp"

namespace judge::web {
namespace {

class MarksBack : public LmsSite {
protected:
    MarksBack() {
        platform->items.push_back({{"id", platform.item_url(1)}});
        connect();
        launch(claims_of("ann"));
    }

    void earn(const Visitor& student, Verdict verdict, Duration ago = {}) {
        store->add_submission(
            {student.user.id, "sum", {{{"a.c", "int x;"}}}, time_now() - ago / 1ms * 1ms});
        store->finish(store->claim({}, store::Job::Kind::kVerdict).value(), result_of(verdict),
                      1ms);
    }
    // Once the judge has had its turn.
    Json in_gradebook(const std::string& cell = "1/id-ann") {
        app.send_marks();
        const std::map<std::string, Json> gradebook = platform->gradebook;
        return gradebook.contains(cell) ? gradebook.at(cell).value("scoreGiven", Json("cleared"))
                                        : Json("nothing");
    }
    void let_time_pass() {
        lms::end_pauses(*store);
        store->deliver_again(false);
    }
    size_t requests() { return platform->requests.size(); }
};

TEST_F(MarksBack, AfterPenaltiesExtensionsAndDecisionsAndOnlyWhenTheyChange) {
    EXPECT_EQ(in_gradebook(), "nothing");
    assign({{"due", minute_in(-2h)}, {"percent", "25"}, {"days", "2"}});
    earn(ann, Verdict::kAC);
    EXPECT_EQ(in_gradebook(), 75);
    EXPECT_EQ(platform->gradebook.at("1/id-ann").at("scoreMaximum"), 100);
    const size_t before = requests();
    EXPECT_EQ(in_gradebook(), 75);
    EXPECT_EQ(requests(), before);
    store->add_extension({.subject = "week", .user = ann.user.id, .due = time_now() + 1h});
    EXPECT_EQ(in_gradebook(), 100);
    store->add_decision({.user = ann.user.id,
                         .problem = "sum",
                         .kind = term::Decision::Kind::kAdd,
                         .points = -2.5});
    EXPECT_EQ(in_gradebook(), 97.5);
    EXPECT_TRUE(store->queue().empty());
}

TEST_F(MarksBack, AHeldResultWaitsAndIsTakenBackIfItIsHeldAgain) {
    assign({{"due", minute_in(1h)}, {"hold", "on"}});
    earn(ann, Verdict::kAC, 3h);
    EXPECT_EQ(in_gradebook(), "nothing");
    assign({{"due", minute_in(-1h)}, {"hold", "on"}});
    EXPECT_EQ(in_gradebook(), 100);
    store->add_extension({.subject = "week", .user = ann.user.id, .due = time_now() + 1h});
    EXPECT_EQ(in_gradebook(), "cleared");
}

TEST_F(MarksBack, AMarkThatWaitedInTheQueueIsNotSentOnceItIsHeld) {
    platform->fault = HttpResponse{.status = 503};
    earn(ann, Verdict::kAC);
    EXPECT_EQ(in_gradebook(), "nothing");
    folder.write(
        "course.json",
        R"({"schema": 1, "assignments": [{"id": "week", "problems": ["sum"], "hold_hidden": true, "due": "2999-01-01T00:00"}]})");
    platform->fault.reset();
    let_time_pass();
    EXPECT_EQ(in_gradebook(), "cleared");
}

TEST_F(MarksBack, PointsByHandWaitForTheirRelease) {
    folder.write(
        "problems/sum/problem.json",
        replace_all(folder.read("problems/sum/problem.json"), "\"groups\"",
                    R"("rubric": [{"id": "style", "title": "Style", "points": 20}], "groups")"));
    change(teacher, "/class/sum/reload");
    earn(ann, Verdict::kAC);
    store->save_review({.user = ann.user.id,
                        .problem = "sum",
                        .submission = 1,
                        .latest = 1,
                        .given = {{"style", {15, 20}}},
                        .is_done = true});
    EXPECT_EQ(in_gradebook(), 100);
    store->release_review(ann.user.id, "sum");
    EXPECT_EQ(in_gradebook(), 115);
    EXPECT_EQ(platform->gradebook.at("1/id-ann").at("scoreMaximum"), 120);
}

TEST_F(MarksBack, AnOutageAndARestartLoseNone) {
    launch(claims_of("bob"));
    platform->fault = HttpResponse{.status = 500, .body = "<b>Bearer ACCESS-1"};
    earn(ann, Verdict::kWA);
    earn(bob, Verdict::kWA);
    EXPECT_EQ(in_gradebook(), "nothing");
    const size_t before = requests();
    app.send_marks();
    EXPECT_EQ(requests(), before);
    earn(ann, Verdict::kAC);
    app.send_marks();
    const HttpResponse page = get(teacher, "/staff/lms");
    EXPECT_TRUE(shows(page, 200, "status 500") && shows(page, 200, "Bob Example") &&
                shows(page, 200, "100 / 100"));

    // All that is left of the old server is a backup, taken while a job was claimed.
    let_time_pass();
    ASSERT_TRUE(store->claim_delivery(1h));
    const std::unique_ptr<Store> restored = store::open_sqlite_store(folder.path() / "restored.db");
    store->copy_to(*restored);
    platform->fault.reset();
    App(*restored, judging, {.public_url = kPublicUrl}).send_marks();
    EXPECT_EQ(platform->gradebook.at("1/id-ann").at("scoreGiven"), 100);
    EXPECT_EQ(platform->gradebook.at("1/id-bob").at("scoreGiven"), 40);
}

TEST_F(MarksBack, ABusyPlatformIsLeftInPeaceAndAnEndedTokenIsRenewed) {
    launch(claims_of("bob"));
    app.send_marks();
    platform->fault = HttpResponse{.status = 429, .headers = {{"Retry-After", "600"}}};
    earn(ann, Verdict::kAC);
    earn(bob, Verdict::kWA);
    const size_t before = requests();
    app.send_marks();
    store->deliver_again(false);
    app.send_marks();
    EXPECT_EQ(requests(), before + 1);
    platform->fault.reset();
    let_time_pass();
    EXPECT_EQ(in_gradebook("1/id-bob"), 40);
    platform->access_token = "ACCESS-2";
    earn(bob, Verdict::kAC);
    EXPECT_EQ(in_gradebook("1/id-bob"), 100);
}

TEST_F(MarksBack, OneThatArrivedWithNoReplyIsPutRight) {
    earn(ann, Verdict::kWA);
    EXPECT_EQ(in_gradebook(), 40);
    platform->delay = 11s;
    store->add_decision({.user = ann.user.id, .problem = "sum", .points = 90});
    lms::queue_changed_marks(*store);
    lms::deliver_next(*store);
    EXPECT_EQ(platform->gradebook.at("1/id-ann").at("scoreGiven"), 90);
    store->withdraw_decision(store->ledger().at(0).id);
    let_time_pass();
    EXPECT_EQ(in_gradebook(), 40);
}

TEST_F(MarksBack, AStudentHasOneJobWhichNoWorkerAndNoSecondServerTakes) {
    earn(ann, Verdict::kAC);
    lms::queue_changed_marks(*store);
    EXPECT_FALSE(store->claim());
    const store::Job job = store->claim_delivery(1h).value();
    store->add_decision({.user = ann.user.id, .problem = "sum", .points = 90});
    EXPECT_EQ(in_gradebook(), "nothing");
    store->finish_delivery(job, {});
    EXPECT_EQ(in_gradebook(), 90);
}

TEST_F(MarksBack, ColumnsThatNobodyOpenedAreFoundAndRemovedOnesForgotten) {
    assign({});
    platform->items = {{{"id", platform.item_url(2)}, {"tag", "another tool's"}},
                       {{"id", platform.item_url(3)}, {"tag", "judge:week"}}};
    earn(ann, Verdict::kAC);
    earn(bob, Verdict::kAC);
    EXPECT_EQ(in_gradebook("3/id-ann"), 100);
    EXPECT_EQ(platform->gradebook.size(), 1U);
    EXPECT_TRUE(shows(get(teacher, "/staff/lms"), 200, "go nowhere (1): bob"));
}

TEST_F(MarksBack, AColumnFollowsItsLinkToOtherContent) {
    folder.write("problems/other/problem.json", folder.read("problems/sum/problem.json"));
    earn(ann, Verdict::kAC);
    const auto after_tagging = [&](const char* tag) {
        platform->items[0]["tag"] = tag;
        lms::look_for_columns(*store, /*is_urgent=*/true);
        return in_gradebook();
    };
    EXPECT_EQ(after_tagging("judge:/sum"), 100);
    EXPECT_EQ(after_tagging("judge:/other"), "cleared");
    launch(claims_of("ann"));
    EXPECT_EQ(after_tagging("judge:/other"), 100);
}

TEST_F(MarksBack, AColumnThatIsReusedForUnopenedWorkIsCleared) {
    folder.write("problems/other/problem.json", folder.read("problems/sum/problem.json"));
    folder.write(
        "course.json",
        R"({"schema": 1, "assignments": [{"id": "later", "problems": ["other"], "opens": "2999-01-01T00:00"}]})");
    earn(ann, Verdict::kAC);
    EXPECT_EQ(in_gradebook(), 100);
    platform->items[0]["tag"] = "judge:later";
    lms::expect_columns(*store, course_id());
    EXPECT_EQ(in_gradebook(), "cleared");
}

TEST_F(MarksBack, ALeaversStayAndThoseOfAWrongJoinAreCleared) {
    earn(ann, Verdict::kAC);
    EXPECT_EQ(in_gradebook(), 100);
    fetch_roster();
    const size_t before = requests();
    app.send_marks();
    store->deliver_again(/*even_if_arrived=*/true);
    EXPECT_EQ(in_gradebook(), 100);
    EXPECT_EQ(requests(), before);
    change(teacher, "/staff/people/" + std::to_string(ann.user.id) + "/unjoin");
    EXPECT_EQ(in_gradebook(), "cleared");
}

TEST_F(MarksBack, TheyFollowAMerge) {
    earn(bob, Verdict::kAC);
    earn(ann, Verdict::kWA);
    platform->fault = HttpResponse{.status = 503};
    app.send_marks();
    change(teacher, "/staff/people/" + std::to_string(ann.user.id) + "/merge", {{"into", "bob"}});
    platform->fault.reset();
    EXPECT_EQ(in_gradebook(), 100);
    EXPECT_EQ(signed_in_by(launch(claims_of("ann"))), "bob");
}

}  // namespace
}  // namespace judge::web
