// What staff change is shown first, applied once, and logged with its effects.

#include "store/drafts.hpp"
#include "web/tests/site.hpp"

namespace judge::web {
namespace {

class Gate : public SiteTest {
protected:
    void earn(const Visitor& student, Verdict verdict, std::chrono::hours later = 0h) {
        HttpRequest request =
            request_of(student, "POST", "/problems/sum", {{"language", "c"}, {"source", "int x;"}});
        request.arrived += later;
        ASSERT_EQ(app.handle(request).status, 303);
        store->finish(store->claim({}, store::Job::Kind::kVerdict).value(), result_of(verdict),
                      1ms);
    }

    // Of the first problem.
    std::string mark_of(const std::string& login) {
        const std::string row =
            text_between(get(teacher, "/grades.csv").body, "\n" + login + ",", '\r');
        return text_between(row, ",", ',');
    }

    static HttpRequest::Values points(const char* kind, const char* amount) {
        return {{"problem", "sum"}, {"kind", kind}, {"points", amount}, {"reason", "why"}};
    }

    static HttpRequest::Values extension(const std::string& due) {
        return {{"subject", "week"}, {"login", "ann"}, {"due", due}};
    }

    std::string seen_on(const std::string& path, const HttpRequest::Values& query = {}) {
        return text_between(get(teacher, path, query).body, R"(name="seen" value=")", '"');
    }

    void move_folders(const std::string& from, const std::string& to) {
        for (const char* part : {"problems", "solutions", "testcases"}) {
            fs::rename(folder.path() / part / from, folder.path() / part / to);
        }
    }

    void rename(const std::string& from, const std::string& to) {
        term::record_rename(judging.course(), from, to);
        move_folders(from, to);
    }

    void copy_problem(const std::string& from, const std::string& to) {
        for (const char* part : {"problems", "solutions", "testcases"}) {
            fs::copy(folder.path() / part / from, folder.path() / part / to,
                     fs::copy_options::recursive);
        }
    }

    int status_after_restart(const std::string& path) {
        return App(*store, judging).handle(request_of(ann, "GET", path)).status;
    }
};

TEST_F(Gate, RemovingAnAssignmentShowsItsEffectsFirstAndLogsThem) {
    assign({{"due", minute_in(-2h)}, {"percent", "10"}, {"days", "3"}, {"hold", "on"}});
    earn(ann, Verdict::kAC);
    const std::string file = folder.read("course.json");
    const HttpResponse page =
        post(teacher, "/staff/assignment", assignment_form({{"remove", "yes"}}));
    EXPECT_TRUE(shows(page, 200, "1 mark changes: 90 to 100."));
    EXPECT_TRUE(shows(page, 200, "Hidden results open to 2 students: sum."));
    EXPECT_TRUE(shows(answer(teacher, page, {{"confirm", "no"}}), 400, "Nothing was changed"));
    EXPECT_EQ(folder.read("course.json"), file);
    EXPECT_EQ(mark_of("ann"), "90");

    earn(bob, Verdict::kWA);
    const HttpResponse again = answer(teacher, page);
    EXPECT_TRUE(shows(again, 409, "2 marks change: 90 to 100, 36 to 40."));
    EXPECT_EQ(answer(teacher, again).status, 303);
    EXPECT_EQ(mark_of("ann"), "100");
    const store::LogEntry entry = store->log_entries({}, 1).at(0);
    EXPECT_TRUE(contains(entry.words.english(), "Removed the assignment week\n2 marks change"));
    EXPECT_TRUE(shows(get(teacher, "/staff/log/" + std::to_string(entry.id)), 200, "Bob Example"));
    EXPECT_FALSE(contains(get(teacher, "/staff/log").body, "{"));
}

TEST_F(Gate, PracticeAfterAnExamCountsOnlyIfTheStaffSaySo) {
    assign({{"due", minute_in(-2h)}, {"attempts", "2"}, {"hold", "on"}, {"counts", "last"}});
    earn(ann, Verdict::kWA, -3h);
    earn(ann, Verdict::kAC);
    earn(ann, Verdict::kWA);
    const HttpResponse page = post(teacher, "/staff/extensions", extension(minute_in(2h)));
    EXPECT_TRUE(shows(page, 200, "Hidden results were already open to 1 student"));
    EXPECT_TRUE(shows(page, 200, "clock had stopped: 2."));
    EXPECT_FALSE(contains(page.body, "mark changes"));

    const HttpResponse admitting = answer(teacher, page, {{"admit_practice", "yes"}});
    EXPECT_TRUE(shows(admitting, 200, "1 mark changes: 40 to 100."));  // the third is one too many
    answer(teacher, page);
    EXPECT_EQ(mark_of("ann"), "40");
    EXPECT_TRUE(shows(get(teacher, "/class"), 200, R"(href="/submissions/3">not counted)"));
    EXPECT_TRUE(shows(get(ann, "/submissions/2"), 200, "only if the staff say so"));
    EXPECT_TRUE(shows(get(ann, "/api/submissions/2"), 200, R"("counts":false)"));
    EXPECT_TRUE(shows(get(teacher, "/submissions/2"), 200, R"(name="count" value="2")"));
    change(teacher, "/staff/people/1/override", {{"count", "2"}});
    EXPECT_EQ(mark_of("ann"), "100");
}

TEST_F(Gate, DecisionsAddUpAndEachCanBeWithdrawnByItsAuthor) {
    const Visitor assistant = assistant_of("A");
    earn(ann, Verdict::kWA);
    const std::string path = "/staff/people/1/override";
    change(teacher, path, points("adjust", "10"));
    HttpRequest::Values twice = points("adjust", "-3");
    twice["once"] = "one form";
    const HttpResponse page = post(assistant, path, twice);
    EXPECT_EQ(answer(assistant, page).status, 303);
    EXPECT_EQ(answer(assistant, page).status, 303);
    EXPECT_EQ(mark_of("ann"), "47");
    const HttpRequest::Values first{{"withdraw", std::to_string(store->ledger().at(0).id)}};
    EXPECT_EQ(change(assistant, path, first).status, 403);
    change(teacher, path, first);
    EXPECT_EQ(post(teacher, path, points("adjust", "0.004")).status, 400);
    EXPECT_EQ(mark_of("ann"), "37");
    EXPECT_TRUE(shows(get(teacher, "/staff/people/1"), 200, "<s>Plus 10: why</s>"));
    EXPECT_TRUE(
        shows(post(teacher, path, points("set", "950")), 200, "950 is more than the maximum"));
    EXPECT_TRUE(
        shows(post(teacher, path, {{"problem", "sum"}, {"kind", "adjust"}, {"points", "5"}}), 400,
              R"(value="adjust" selected)"));
}

TEST_F(Gate, AnAssistantCannotUndoAnInstructorsDecisionWithALaterOne) {
    const Visitor assistant = assistant_of("A");
    change(teacher, "/staff/people/1/override", points("set", "0"));
    for (const char* kind : {"set", "adjust"}) {
        EXPECT_EQ(change(assistant, "/staff/people/1/override", points(kind, "100")).status, 403);
    }
}

TEST_F(Gate, AFormThatComesAgainAfterAnotherChangeIsMeantAnew) {
    assign({{"due", minute_in(1h)}});
    HttpRequest::Values form = extension(minute_in(9h));
    form["once"] = "one page";
    change(teacher, "/staff/extensions", form);
    const HttpResponse page = post(teacher, "/staff/extensions",
                                   {{"remove", std::to_string(store->extensions().at(0).id)}});
    EXPECT_TRUE(shows(page, 200, "An extension ends for 1 student: sum."));
    answer(teacher, page);
    change(teacher, "/staff/extensions", form);
    EXPECT_EQ(store->extensions().size(), 1);
}

TEST_F(Gate, AHoldCoversAProblemWithTheSameTests) {
    folder.write("problems/twin/problem.json", replace_all(folder.read("problems/sum/problem.json"),
                                                           "{\n", R"({"tests_from": "sum",)"));
    assign({{"due", minute_in(1h)}, {"hold", "on"}});
    store->add_submission({ann.user.id, "twin", {{{"a.c", "int x;"}}}, time_now()});
    finish_next(result_of(Verdict::kWA));
    EXPECT_TRUE(shows(get(ann, "/api/submissions/1"), 200, R"("verdict":"AC")"));
    EXPECT_TRUE(shows(post(teacher, "/staff/assignment", assignment_form({{"due", minute_in(1h)}})),
                      200, "Hidden results open to 2 students: sum, twin."));
}

TEST_F(Gate, AMissingProblemKeepsItsTermsWhenItsAssignmentDropsIt) {
    assign({{"due", minute_in(-2h)}, {"percent", "10"}, {"days", "3"}});
    earn(ann, Verdict::kAC);
    move_folders("sum", "add");
    folder.write("course.json", replace_all(folder.read("course.json"), "\"sum\"", "\"add\""));
    EXPECT_TRUE(shows(get(teacher, "/grades.csv"), 200, "ann,Ann Example,,90,90,sum"));
    change(teacher, "/class/sum/move", {{"to", "add"}});
    EXPECT_EQ(mark_of("ann"), "90");
}

TEST_F(Gate, AnEditorThatIsOpenDuringARenameGoesOnWorking) {
    rename("sum", "add");
    EXPECT_EQ(
        post(ann, "/problems/sum/draft",
             {{"language", "c"}, {"base", "0"}, {"files", R"([{"name": "a.c", "text": "typed"}])"}})
            .status,
        200);
    EXPECT_TRUE(shows(get(ann, "/problems/add"), 200, "typed"));
    earn(ann, Verdict::kAC);
    EXPECT_EQ(store->submission(1).value().problem, "add");
}

TEST_F(Gate, AnAssistantRemovesOnlyTheirOwnComments) {
    const Visitor assistant = assistant_of("A");
    submit_as(ann);
    const std::string path = "/staff/submissions/1/comments";
    post(teacher, path, {{"line", "1"}, {"source", "the teacher's"}});
    post(assistant, path, {{"line", "1"}, {"source", "the assistant's"}});
    EXPECT_EQ(post(assistant, path, {{"remove", "1"}}).status, 403);
    EXPECT_EQ(post(assistant, path, {{"remove", "2"}}).status, 303);
    EXPECT_EQ(store->comments(1).size(), 1);
}

TEST_F(Gate, AMergeSettlesItsConflictsFirstAndMovesEverything) {
    change(teacher, "/staff/people/2", {{"login", "bob"}, {"sections", "B"}, {"active", "on"}});
    earn(bob, Verdict::kAC);
    change(teacher, "/staff/people/2/override", points("adjust", "90"));
    change(teacher, "/staff/people/1/override", points("set", "2"));
    store::DraftStore(*store, bob.user.id, "sum").save("c", {0, {{"a.c", "typed"}}});
    const HttpResponse asked = post(teacher, "/staff/people/2/merge", {{"into", "ann"}});
    EXPECT_TRUE(shows(asked, 409, "bob: 100, plus 90 from the staff"));
    EXPECT_TRUE(shows(asked, 409, R"(name="sections_kept")"));
    change(teacher, "/staff/people/2/merge",
           {{"into", "ann"}, {"sections_kept", "from"}, {"marks_kept-sum", "from"}});
    EXPECT_EQ(mark_of("ann"), "190");
    EXPECT_EQ(store->user(ann.user.id).value().sections, std::set<std::string>{"B"});
    EXPECT_EQ(store->ledger(ann.user.id).size(), 2);
    EXPECT_TRUE(shows(get(ann, "/problems/sum"), 200, "typed"));
}

TEST_F(Gate, AnOlderFormCannotUndoANewerOne) {
    assign({{"due", "2999-03-08T23:59"}});
    const std::string seen = seen_on("/staff/assignment", {{"id", "week"}});
    const HttpRequest::Values older{
        {"seen", seen},     {"heading", "week"},  {"due", "2999-03-08T23:59"},
        {"counts", "best"}, {"feedback", "line"}, {"attempts", "3"}};
    EXPECT_EQ(assign({{"seen", seen}, {"due", "2999-03-09T10:00"}}).status, 303);
    const HttpResponse refusal = assign(older);
    EXPECT_TRUE(shows(refusal, 409, "Due: 2999-03-09 10:00"));
    EXPECT_TRUE(shows(refusal, 409, R"(name="due" value="2999-03-09T10:00")"));
    EXPECT_TRUE(shows(refusal, 409, R"(name="attempts" value="3")"));

    HttpRequest::Values person{{"seen", seen_on("/staff/people/1")},
                               {"login", "ann"},
                               {"name", "Ann B"},
                               {"sections", "A"},
                               {"active", "on"}};
    EXPECT_EQ(post(teacher, "/staff/people/1", person).status, 303);
    person["name"] = "Ann Example";
    EXPECT_TRUE(shows(post(teacher, "/staff/people/1", person), 409, "Name: Ann B"));
}

TEST_F(Gate, MoreRightsForStaffAreAnEffect) {
    assistant_of("B");
    EXPECT_TRUE(shows(
        post(teacher, "/staff/people/1", {{"login", "ann"}, {"sections", "B"}, {"active", "on"}}),
        200, "Assistant (taB) can see and mark more people: 1."));
    EXPECT_TRUE(shows(post(teacher, "/staff/people/2",
                           {{"login", "bob"}, {"role", "instructor"}, {"active", "on"}}),
                      200, "bob becomes an instructor"));
}

TEST_F(Gate, AnExtensionKeepsItsMeaningInAnotherTimeZone) {
    assign({{"due", "2999-03-08T23:59"}});
    change(teacher, "/staff/extensions", extension("2999-03-09T00:52"));
    change(teacher, "/staff/course", {{"zone", "Asia/Shanghai"}});
    EXPECT_TRUE(shows(get(bob, "/api/problems"), 200, "2999-03-08T15:59:59Z"));
    EXPECT_TRUE(shows(get(ann, "/api/problems"), 200, "2999-03-08T16:52:59Z"));
}

TEST_F(Gate, AHoldWithNothingToHoldSaysSoAndOffersToHide) {
    const char* manifest = "problems/sum/problem.json";
    folder.write(manifest, replace_all(folder.read(manifest), "true", "false"));
    const HttpResponse opening = post(teacher, "/class/sum/reload");
    EXPECT_TRUE(shows(opening, 200, "More groups of tests open to 2 students: sum."));
    EXPECT_TRUE(judging.revisions().current("sum")->problem().groups.at(1).hidden);
    answer(teacher, opening);

    const HttpResponse page = post(teacher, "/staff/assignment", assignment_form({{"hold", "on"}}));
    EXPECT_TRUE(shows(page, 200, "sum has no hidden group"));
    answer(teacher, page);
    EXPECT_FALSE(contains(get(ann, "/").body, "hidden tests are added"));
    EXPECT_TRUE(shows(get(teacher, "/staff/assignments"), 200, "/class/sum/hide"));
    EXPECT_EQ(change(teacher, "/class/sum/hide").status, 303);
    EXPECT_TRUE(shows(get(ann, "/"), 200, "hidden tests are added"));
}

TEST_F(Gate, HidingCoversGroupsThatAreOnlyFoldersAndKeepsTheirPoints) {
    for (const auto& [declared, points] :
         {std::pair("", 100), {R"(, "groups": [{"name": "sample", "points": 40}])", 0}}) {
        folder.write("problems/sum/problem.json",
                     R"({"schema": 1, "title": "Sum", "time_limit_s": 1, "memory_limit_mib": 64)" +
                         std::string(declared) + "}");
        change(teacher, "/class/sum/reload");
        ASSERT_FALSE(judging.revisions().current("sum")->problem().groups.at(1).hidden);
        EXPECT_EQ(change(teacher, "/class/sum/hide").status, 303);
        const std::vector<problem::Group> groups =
            judging.revisions().current("sum")->problem().groups;
        EXPECT_FALSE(groups.at(0).hidden);
        EXPECT_TRUE(groups.at(1).hidden);
        EXPECT_EQ(groups.at(1).points, points);
    }
}

TEST_F(Gate, AnEditOnDiskIsLoggedAndShownUntilItIsSeen) {
    earn(ann, Verdict::kAC);
    folder.write("course.json", R"({"schema": 1, "assignments": [
        {"id": "week", "problems": ["sum"], "due": "2020-01-01T00:00"}]})");
    for (const char* path : {"/", "/class", "/staff/assignments", "/staff/log"}) {
        EXPECT_TRUE(shows(get(teacher, path), 200, "1 mark changes: 100 to no mark."));
    }
    EXPECT_FALSE(contains(get(ann, "/").body, "mark changes"));
    post(teacher, "/staff/log/seen",
         {{"entry", std::to_string(store->log_entries({}, 1).at(0).id)}});
    EXPECT_FALSE(contains(get(teacher, "/class").body, "mark changes"));
}

TEST_F(Gate, AnUnopenedExamStaysClosedWhateverHappensToItsFiles) {
    assign({{"opens", minute_in(5h)}});
    const std::string file = folder.read("course.json");
    folder.write("course.json", replace_all(file, "\"sum\"", "\"smu\""));
    EXPECT_EQ(status_after_restart("/problems/sum"), 404);
    EXPECT_TRUE(shows(get(teacher, "/"), 200, "smu, which is not in the course"));

    fs::remove(folder.path() / "course.json");
    EXPECT_EQ(status_after_restart("/problems/sum"), 404);
    EXPECT_TRUE(shows(get(teacher, "/class"), 200, "course.json is missing"));
    EXPECT_EQ(post(teacher, "/staff/course", {{"zone", "UTC"}}).status, 303);
    EXPECT_EQ(term::read_calendar(judging.course()).assignments.size(), 1);

    fs::remove(folder.path() / "course.json");
    rename("sum", "add");
    EXPECT_EQ(get(ann, "/problems/add").status, 404);
    EXPECT_EQ(status_after_restart("/problems/add"), 404);
    EXPECT_TRUE(shows(get(teacher, "/class"), 200, "sum is missing"));
    EXPECT_EQ(change(teacher, "/class/sum/move", {{"to", "add"}}).status, 303);
    EXPECT_EQ(get(ann, "/problems/add").status, 404);
    EXPECT_NE(term::read_calendar(judging.course()).of_problem("add"), nullptr);
}

TEST_F(Gate, AnExamThatIsRenamedByHandStaysClosed) {
    assign({{"opens", minute_in(5h)}});
    move_folders("sum", "add");
    EXPECT_EQ(get(ann, "/problems/add").status, 404);
    EXPECT_TRUE(shows(get(teacher, "/"), 200, "sum, which is not in the course"));
}

TEST_F(Gate, ARenameWhileTheServerIsStoppedCarriesEverything) {
    assign({{"due", minute_in(-30h)}, {"percent", "10"}, {"days", "3"}});
    earn(ann, Verdict::kAC);
    change(teacher, "/staff/extensions",
           {{"subject", "/sum"}, {"login", "ann"}, {"due", minute_in(-2h)}});
    change(teacher, "/staff/people/1/override", points("adjust", "5"));
    store::DraftStore(*store, ann.user.id, "sum").save("c", {0, {{"a.c", "typed"}}});
    rename("sum", "plus");
    rename("plus", "add");
    EXPECT_EQ(status_after_restart("/problems/add"), 200);
    EXPECT_TRUE(get(teacher, "/grades.csv")
                    .body.ends_with(
                        "login,name,add,total\r\nann,Ann Example,95,95\r\nbob,Bob Example,,0\r\n"));
    EXPECT_TRUE(shows(get(ann, "/problems/add"), 200, "typed"));
    EXPECT_TRUE(store->notices_after(0).empty());
}

TEST_F(Gate, ARenameIsFollowedOnceThoughTheFileLosesItAndGetsItBack) {
    earn(ann, Verdict::kWA);
    rename("sum", "add");
    copy_problem("add", "sum");
    earn(ann, Verdict::kAC);
    const std::string file = folder.read("course.json");
    for (const std::string& text : {std::string(R"({"schema": 1})"), file}) {
        folder.write("course.json", text);
        EXPECT_TRUE(shows(get(teacher, "/grades.csv"), 200, "ann,Ann Example,40,100,140"));
    }
}

TEST_F(Gate, SwappingTwoIdsHasNoEffects) {
    copy_problem("sum", "open");
    earn(ann, Verdict::kAC);
    assign({{"opens", minute_in(5h)}});
    const Id last = store->log_entries({}, 1).at(0).id;
    rename("sum", "spare");
    rename("open", "sum");
    rename("spare", "open");
    EXPECT_EQ(get(ann, "/problems/open").status, 404);
    EXPECT_EQ(mark_of("ann"), "100");
    EXPECT_TRUE(store->notices_after(last).empty());
}

TEST_F(Gate, AProblemThatTakesTheIdOfARemovedOneDoesNotGetItsMarks) {
    copy_problem("sum", "other");
    earn(ann, Verdict::kAC);
    move_folders("sum", ".gone");
    get(ann, "/");
    rename("other", "sum");
    EXPECT_TRUE(shows(get(teacher, "/grades.csv"), 200, "ann,Ann Example,,100,100,sum-removed-"));
    EXPECT_TRUE(shows(get(teacher, "/class"), 200, "is kept apart"));
}

TEST_F(Gate, PointsThatWereGivenOutOfAnotherMaximumAreStale) {
    change(teacher, "/staff/people/1/override", points("set", "90"));
    const char* manifest = "problems/sum/problem.json";
    const std::string before = folder.read(manifest);
    folder.write(manifest, replace_all(before, "\"points\": 60", "\"points\": 10"));
    EXPECT_TRUE(shows(post(teacher, "/class/sum/tests", {{"input", "4 5"}}), 409, "Press Reload"));
    const HttpResponse page = post(teacher, "/class/sum/reload");
    EXPECT_TRUE(shows(page, 200, "out of the old maximum: 1."));
    answer(teacher, page);
    EXPECT_TRUE(shows(get(teacher, "/grades.csv"), 200, "ann,Ann Example,90,90,sum"));
    EXPECT_TRUE(shows(get(teacher, "/staff/people/1"), 200, "given out of 100"));
    change(teacher, "/staff/people/1/override", points("set", "45"));
    EXPECT_FALSE(contains(get(teacher, "/grades.csv").body, "stale"));
}

TEST_F(Gate, ExtensionsAreForActiveStudentsAndEndWithTheirAssignment) {
    assign({{"due", minute_in(1h)}});
    change(teacher, "/staff/extensions", extension(minute_in(9h)));
    EXPECT_TRUE(shows(post(teacher, "/staff/assignment", assignment_form({{"remove", "yes"}})), 200,
                      "Its extensions are withdrawn: 1."));
    change(teacher, "/staff/people/1/merge", {{"into", "bob"}});
    EXPECT_TRUE(
        shows(post(teacher, "/staff/extensions", extension(minute_in(8h))), 400, "no active"));
    EXPECT_EQ(post(teacher, "/staff/people/1/merge", {{"into", "bob"}}).status, 400);
    assign({{"remove", "yes"}});
    EXPECT_TRUE(store->extensions().empty());
}

TEST_F(Gate, OnlyStaffSeeADraftUntilItsReloadIsConfirmed) {
    const char* manifest = "problems/sum/problem.json";
    const std::string published = folder.read(manifest);
    folder.write(manifest, replace_all(published, "{\n", R"({"draft": true,)"));
    change(teacher, "/class/sum/reload");
    EXPECT_EQ(get(ann, "/problems/sum").status, 404);
    EXPECT_FALSE(contains(get(ann, "/api/problems").body, "sum"));
    EXPECT_TRUE(shows(get(teacher, "/"), 200, "not open to students"));
    folder.write(manifest, published);
    const HttpResponse page = post(teacher, "/class/sum/reload");
    EXPECT_TRUE(shows(page, 200, "Problems open to 2 students: sum."));
    EXPECT_EQ(get(ann, "/problems/sum").status, 404);
    answer(teacher, page);
    EXPECT_EQ(get(ann, "/problems/sum").status, 200);
}

TEST_F(Gate, AFaultIsFlaggedWithALinkAndItsNewResultIsPreviewed) {
    earn(ann, Verdict::kJE);
    EXPECT_TRUE(shows(get(teacher, "/class"), 200, R"(href="/submissions/1">not judged)"));
    post(teacher, "/class/sum/retry");
    finish_next(result_of(Verdict::kAC));
    EXPECT_TRUE(shows(get(teacher, "/class/sum/rejudge"), 200, "1 mark changes: no mark to 100."));
    EXPECT_EQ(mark_of("ann"), "");
}

}  // namespace
}  // namespace judge::web
