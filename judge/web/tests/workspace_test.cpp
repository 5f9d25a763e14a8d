// Drafts, runs and changes, without the scripts. judge/tests/browser has those.

#include "engine/stored_form.hpp"
#include "web/tests/site.hpp"
#include "worker/runs.hpp"

namespace judge::web {
namespace {

class Workspace : public SiteTest {
protected:
    HttpResponse save(const std::string& base, const std::string& text) {
        return post(ann, "/problems/sum/draft",
                    {{"language", "c"},
                     {"base", base},
                     {"files", Json::array({{{"name", "a.c"}, {"text", text}}}).dump()}});
    }

    // Of a program that prints 3, whatever its input.
    HttpResponse run(HttpRequest::Values fields) {
        fields.insert(
            {{"language", "c"},
             {"part", "news"},
             {"source",
              "#include <stdio.h>\nint main(void) { puts(\"3\"); fputs(\"debug\", stderr); }"}});
        const std::string place = header_of(post(ann, "/problems/sum/runs", fields), "Location");
        EXPECT_TRUE(get(ann, place).parking);
        const store::Job job = store->claim().value();
        const worker::RunRequest request = engine::from_stored_form<worker::RunRequest>(
            unpack_json(store->run(job.run).value().request));
        store->finish_run(job,
                          pack_json(engine::stored_form(
                              worker::carry_out(*judging.revisions().current("sum"), request, {}))),
                          1ms);
        return get(ann, place);
    }
};

TEST_F(Workspace, ADraftIsKeptForItsOwnerAndNeverOverwrittenUnseen) {
    EXPECT_TRUE(shows(save("0", "first</script>"), 200, R"("version":1)"));
    EXPECT_TRUE(shows(save("0", "first</script>"), 200, R"("version":1)"));
    EXPECT_TRUE(shows(save("0", "another tab"), 409, "first"));
    EXPECT_TRUE(shows(get(ann, "/problems/sum"), 200, ">\nfirst&lt;/script></textarea>"));
    EXPECT_FALSE(contains(get(ann, "/problems/sum").body, "first</script>"));
    EXPECT_FALSE(contains(get(bob, "/problems/sum").body, "first"));
    EXPECT_EQ(post(ann, "/problems/sum/draft", {{"language", "c"}, {"base", "1"}, {"files", "[1]"}})
                  .status,
              400);
    // The plain form cannot ask, so it keeps both.
    post(ann, "/problems/sum", {{"language", "c"}, {"version", "0"}, {"source", "int plain;"}});
    EXPECT_TRUE(shows(get(ann, "/problems/sum"), 200, "int plain;</textarea>"));
    EXPECT_TRUE(shows(get(ann, "/problems/sum", {{"start", "aside"}}), 200,
                      "first&lt;/script></textarea>"));
}

TEST_F(Workspace, TheEditorOpensInTheLibrarysLanguageAndARunInAnotherSaysWhyItFails) {
    EXPECT_TRUE(shows(get(ann, "/problems/sum"), 200, R"(value="cpp" selected)"));
    folder.write("problems/sum/library/course.c", "int three(void) { return 3; }\n");
    judging.revisions().reload("sum");
    EXPECT_TRUE(shows(get(ann, "/problems/sum"), 200, R"(value="c" selected)"));
    EXPECT_TRUE(
        shows(get(ann, "/problems/sum", {{"language", "cpp"}}), 200, R"(value="cpp" selected)"));
    EXPECT_TRUE(shows(
        run({{"language", "cpp"}, {"source", "int three();\nint main() { return three(); }"}}), 200,
        "library is for C, and not for C++"));
}

TEST_F(Workspace, WithoutScriptsEachEarlierDraftAndTheInputComeBack) {
    for (const char* source : {"int typed;", "int second;", "int third;"}) {
        post(ann, "/problems/sum/runs",
             {{"language", "c"}, {"version", "0"}, {"source", source}, {"input", "31 4\r\n"}});
    }
    const HttpResponse page = get(ann, "/problems/sum");
    for (const char* part : {"int third;</textarea>", "\n31 4\n</textarea>", "place=1#"}) {
        EXPECT_TRUE(shows(page, 200, part));
    }
    EXPECT_TRUE(shows(get(ann, "/problems/sum", {{"start", "aside"}, {"place", "1"}}), 200,
                      "int typed;</textarea>"));
    EXPECT_TRUE(shows(get(ann, "/problems/sum", {{"start", "aside"}, {"place", "2"}}), 200,
                      "int third;</textarea>"));
    EXPECT_FALSE(contains(get(bob, "/problems/sum").body, "31 4"));
    // As "Use this input" sends it.
    post(ann, "/problems/sum/tests", {{"input", "59 2\n"}});
    EXPECT_TRUE(shows(get(ann, "/problems/sum"), 200, "Your own input\">\n59 2\n</textarea>"));
    EXPECT_TRUE(shows(get(ann, "/problems/sum"), 200, R"("text":"31 4\n")"));
}

TEST_F(Workspace, NoTabThatWasTypedInIsLeftOutSilently) {
    const auto send = [&](const std::string& path, const std::string& name,
                          const std::string& text) {
        return post(ann, "/problems/sum" + path,
                    {{"language", "python"},
                     {"name", "sum.py"},
                     {"source", "import used\nprint(open('table').read())"},
                     {"name-1", name},
                     {"source-1", text}});
    };
    for (const char* path : {"", "/runs"}) {
        EXPECT_TRUE(shows(send(path, "used", "x = 1"), 400, "to used.py"));
        EXPECT_TRUE(shows(send(path, "used.yp", "x = 1"), 400, "to used.py"));
        EXPECT_TRUE(shows(send(path, "mine.py", "print(input())"), 400, "The tab mine.py"));
    }
    EXPECT_TRUE(store->submissions({}).empty());
    EXPECT_EQ(send("", "used.py", "x = 1").status, 303);
    EXPECT_EQ(send("", "table", "a data file").status, 303);
    EXPECT_EQ(send("", "blank", "\n").status, 303);
    EXPECT_EQ(store->files(2).files.size(), 2);
}

TEST_F(Workspace, APythonFileWithACodingLineIsTheSameProgramInTheEditor) {
    HttpRequest upload = request_of(ann, "POST", "/problems/sum/open");
    upload.form["file"] = {"# coding: gbk\r\nprint(len('\xC0\xEE\xC0\xEE\xC0\xEE'))\r\n", "a.py"};
    const std::string text = Json::parse(app.handle(upload).body).at("files").at(0).at("text");
    EXPECT_EQ(text, "# coding: gbk\nprint(len('李李李'))\n");
    const HttpRequest::Values form{{"language", "python"}, {"source", text}};
    EXPECT_TRUE(shows(run(form), 200, "Accepted"));
    post(ann, "/problems/sum", form);
    EXPECT_EQ(store->files(1).files.at(0).bytes, "# coding: utf-8\nprint(len('李李李'))\n");
}

TEST_F(Workspace, OnlyTheLatestSubmissionOfTheSameFormIsRepeated) {
    const auto submit = [&](const std::string& source, const std::string& once) {
        return header_of(
            post(ann, "/problems/sum", {{"language", "c"}, {"source", source}, {"once", once}}),
            "Location");
    };
    EXPECT_EQ(submit("int a;", "one page"), "/submissions/1");
    EXPECT_EQ(submit("int b;", "one page"), "/submissions/2");
    EXPECT_EQ(submit("int a;", "one page"), "/submissions/3");
    submit_as(bob);
    EXPECT_EQ(submit("int a;", "one page"), "/submissions/3");
    EXPECT_EQ(submit("int a;", "the next page"), "/submissions/5");
}

TEST_F(Workspace, ARunChecksSamplesOwnInputsAndPersonalTestsAndHandsNothingIn) {
    EXPECT_TRUE(shows(run({}), 200, "Accepted"));
    const HttpResponse own = run({{"on", "input"}, {"input", "40 4\r\n"}});
    for (const char* part : {"Wrong answer", "44", "debug"}) {
        EXPECT_TRUE(shows(own, 200, part));
    }
    post(ann, "/problems/sum/tests", {{"input", "50 5\n"}});
    EXPECT_TRUE(shows(run({}), 200, "Your test 1"));
    EXPECT_TRUE(shows(run({{"source", "\nint main(void) { oops; }"}}), 200, "&quot;line&quot;:2"));
    EXPECT_TRUE(store->submissions({}).empty());
}

TEST_F(Workspace, TheOwnInputIsUnfoldedBesideAKeptTestThatFails) {
    post(ann, "/problems/sum/tests", {{"input", "50 5\n"}});
    const std::string page = run({{"on", "input"}, {"input", "2 1"}}).body;
    EXPECT_EQ(replace_all(page, " open>", "").size() + 2 * std::string_view(" open>").size(),
              page.size());
}

TEST_F(Workspace, AnInputThatTheProblemDoesNotAllowIsNotKept) {
    folder.write("problems/sum/validator.py",
                 "import sys\nif '-' in input():\n    print('no minus', file=sys.stderr)\n    "
                 "sys.exit(43)\nsys.exit(42)\n");
    ASSERT_EQ(judging.revisions().reload("sum"), Text());
    EXPECT_TRUE(shows(post(ann, "/problems/sum/tests", {{"input", "-1 2\n"}}), 400, "no minus"));
    EXPECT_EQ(post(ann, "/problems/sum/tests", {{"input", "1 5\n"}}).status, 303);
    EXPECT_EQ(store::DraftStore(*store, ann.user.id, "sum").tests().size(), 1U);
}

TEST_F(Workspace, ARunHasCompileHintsAndTheLineOfACrashAsFarAsFeedbackAllows) {
    run({{"source", "int main(void) {\n    int a = 1\n    return a;\n}"}});
    run({{"language", "python"}, {"source", "pair = input().split()\nprint(pair[2])\n"}});
    for (const std::string feedback : {"line", "example", "verdict"}) {
        SCOPED_TRACE(feedback);
        folder.write("course.json",
                     R"({"schema": 1, "assignments": [{"id": "week", "problems": ["sum"],
                         "feedback": ")" +
                         feedback + "\"}]}");
        for (const std::string path : {"/runs/", "/api/runs/"}) {
            EXPECT_EQ(contains(get(ann, path + "1").body, "semicolon"), feedback != "verdict");
            EXPECT_EQ(contains(get(ann, path + "2").body, "outside"), feedback == "line");
        }
        EXPECT_EQ(contains(get(ann, "/runs/2").body, "&quot;line&quot;:2"), feedback == "line");
    }
}

TEST_F(Workspace, WithoutFeedbackAnOwnInputGetsNoAnswer) {
    folder.write(
        "course.json",
        R"({"schema": 1, "assignments": [{"id": "exam", "problems": ["sum"], "feedback": "verdict"}]})");
    const HttpResponse own = run({{"on", "input"}, {"input", "4000 444\n"}});
    EXPECT_TRUE(shows(own, 200, "does not check"));
    EXPECT_FALSE(contains(own.body, "4444") || contains(own.body, "Wrong"));
}

TEST_F(Workspace, WhileResultsAreHeldAnOwnInputGetsNoAnswerEvenFromAnEarlierRun) {
    const HttpRequest::Values own{{"on", "input"}, {"input", "4000 444\n"}};
    EXPECT_TRUE(shows(run(own), 200, "4444"));
    folder.write("course.json", R"({"schema": 1, "assignments": [{"id": "exam", "problems": ["sum"],
        "due": "2999-01-01T08:00", "hold_hidden": true}]})");
    for (const HttpResponse& seen : {get(ann, "/runs/1"), get(ann, "/api/runs/1"), run(own)}) {
        EXPECT_TRUE(shows(seen, 200, "does not check"));
        EXPECT_FALSE(contains(seen.body, "4444") || contains(seen.body, "Wrong") ||
                     contains(seen.body, "\"WA\""));
    }
    EXPECT_TRUE(shows(run({}), 200, "Accepted"));
}

// "sum FROM TO" copies a file, and prints it in capitals. Without arguments it asks for a name.
class CommandWorkspace : public Workspace {
protected:
    static constexpr const char* kShout = R"(import sys, string  # MARK OF THE REFERENCE
text = open(sys.argv[1] if sys.argv[1:] else input()).read()
print(text.upper(), end="")
if sys.argv[2:]:
    open(sys.argv[2], "w").write(text)
sys.exit(0 if text else 7)
)";

    CommandWorkspace() {
        fs::remove_all(folder.path() / "testcases");
        fs::remove_all(folder.path() / "solutions");
        folder.write("solutions/sum/reference.py", kShout);
        folder.write("problems/sum/files/exam.txt", "hidden words\n");
        folder.write("testcases/sum/sample/01.json",
                     R"({"args": ["my notes.txt"], "title": "one line"})");
        folder.write("testcases/sum/sample/01.files/my notes.txt", "abc\n");
        folder.write("testcases/sum/sample/01.ans", "ABC\n");
        folder.write("testcases/sum/final/01.json", R"({"args": ["exam.txt"]})");
        folder.write("testcases/sum/final/01.ans", "HIDDEN WORDS\n");
        EXPECT_EQ(judging.revisions().reload("sum"), Text());
    }

    static HttpRequest::Values own(const std::string& args, const std::string& name = "in.txt",
                                   const std::string& text = "quiet\r\n") {
        return {{"on", "input"},
                {"input", ""},
                {"args", args},
                {"given-name-0", name},
                {"given-text-0", text}};
    }
};

TEST_F(CommandWorkspace, SamplesAndOwnArgumentsRunAsCommands) {
    const HttpResponse sample = run({});
    for (const char* part : {"Sample 1 (one line)", "my notes.txt", "abc", "ABC"}) {
        EXPECT_TRUE(shows(sample, 200, part));
    }
    const HttpResponse checked = run(own("in.txt 'out 1'"));
    for (const char* part : {"./sum in.txt", "The file in.txt", "QUIET", "Wrong answer"}) {
        EXPECT_TRUE(shows(checked, 200, part));
    }
    HttpRequest::Values right = own("in.txt out", "in.txt", "");
    right.insert({{"language", "python"}, {"source", kShout}});
    const HttpResponse passed = run(right);
    for (const char* part : {"Accepted", "Your out", "status 7"}) {
        EXPECT_TRUE(shows(passed, 200, part));
    }
}

TEST_F(CommandWorkspace, NothingThatIsGivenLeadsTheReferenceToItsOwnOrAHiddenTestsFile) {
    std::vector<HttpRequest::Values> tries;
    for (const char* args :
         {"solution.py", "./support/../solution.py", "--in=solution.py", "sol*", "solution",
          "/proc/self/exe", "/etc/ld.so.cache", ".", "''", "exam.txt"}) {
        tries.push_back(own(args));
    }
    tries.push_back(own("in.txt", "string.py", "print(open('solu' + 'tion.py').read())\n"));
    tries.push_back(own("in.txt", "in.txt", "include solution.py\n"));
    tries.push_back(own(""));
    tries.back()["input"] = "solution.py\n";
    for (const HttpRequest::Values& fields : tries) {
        const HttpResponse seen = run(fields);
        EXPECT_TRUE(shows(seen, 200, "This run is not checked"));
        EXPECT_FALSE(contains(to_lower(seen.body), "mark of") ||
                     contains(to_lower(seen.body), "hidden words"))
            << seen.body;
    }
    EXPECT_TRUE(shows(run(own("data/in.txt", "data/in.txt", "# . ..\n* / a\n")), 200, "* / A"));
}

TEST_F(CommandWorkspace, WhileResultsAreHeldTheReferencesFilesAndStatusAreNotTold) {
    HttpRequest::Values fields = own("in.txt out", "in.txt", "");
    fields["source"] = "int main(void) { return 3; }";
    EXPECT_TRUE(shows(run(fields), 200, "Wrong answer"));
    folder.write("course.json", R"({"schema": 1, "assignments": [{"id": "exam", "problems": ["sum"],
        "due": "2999-01-01T08:00", "hold_hidden": true}]})");
    for (const HttpResponse& seen : {get(ann, "/runs/1"), get(ann, "/api/runs/1"), run(fields)}) {
        EXPECT_TRUE(shows(seen, 200, "does not check"));
        for (const char* part : {"Wrong", "\"WA\"", "xpected", "no file named"}) {
            EXPECT_FALSE(contains(seen.body, part)) << seen.body;
        }
    }
    EXPECT_TRUE(shows(get(ann, "/runs/2"), 200, "status 3"));
}

TEST_F(CommandWorkspace, ArgumentsAndFilesAreKeptAsTheInputIsOrRefusedByName) {
    EXPECT_EQ(post(ann, "/problems/sum/tests", own("in.txt")).status, 303);
    const HttpResponse page = get(ann, "/problems/sum");
    for (const char* part :
         {R"(class="code" value="in.txt")", "\nquiet\n</textarea>", "given-name-1"}) {
        EXPECT_TRUE(shows(page, 200, part));
    }
    EXPECT_TRUE(shows(run({}), 200, "QUIET"));
    for (const auto& [fields, complaint] : {std::pair(own("'a"), "not closed"),
                                            {own("< in.txt"), "No shell"},
                                            {own("a", "../a"), "../a"},
                                            {own("a", ""), "Give each file a name"}}) {
        EXPECT_TRUE(shows(post(ann, "/problems/sum/tests", fields), 400, complaint));
    }
}

TEST_F(CommandWorkspace, AFailureIsOfferedAsATestOnlyIfAllThatItWasGivenCanBeTyped) {
    using Role = engine::Pane::Role;
    const auto page_after = [&](const std::string& text, size_t files) {
        Result result = result_of(Verdict::kWA);
        result.first_failure = 0;
        result.evidence = {.panes = {{Role::kCommand, Blob::of("./a 'x y'\n")}}, .args = {"x y"}};
        for (size_t i = 0; i < files; ++i) {
            result.evidence->panes.push_back({Role::kGivenFile, Blob::of(text), {}, key_of(i)});
        }
        const Id id = submit_as(ann);
        finish_next(result);
        std::string page = get(ann, "/submissions/" + std::to_string(id)).body;
        while (const std::optional<store::Job> job = store->claim()) {
            store->finish_unexplained(*job);
        }
        return page;
    };
    EXPECT_TRUE(contains(page_after("a\tb\n", 2), "name=\"given-text-1\" hidden>\na\tb\n<"));
    EXPECT_FALSE(contains(page_after("a\r\n", 1), "id=\"example\""));
    EXPECT_FALSE(contains(page_after("a\n", 3), "id=\"example\""));
}

TEST_F(CommandWorkspace, StaffAddATestWithArgumentsAndFilesAndThePageShowsASamplesCommand) {
    HttpRequest request =
        request_of(teacher, "POST", "/class/sum/tests",
                   {{"args", "'a b.txt' out"}, {"group", "sample"}, {"name", "00"}});
    request.form["files"] = {"hello\n", "a b.txt"};
    const HttpResponse added = app.handle(request);
    EXPECT_LT(added.status, 400) << added.body;
    EXPECT_EQ(folder.read("testcases/sum/sample/00.ans"), "HELLO\n");
    EXPECT_EQ(folder.read("testcases/sum/sample/00.expected/out"), "hello\n");
    for (const char* part : {"./sum ", "HELLO", R"(class="code" value="a b.txt")"}) {
        EXPECT_TRUE(shows(get(ann, "/problems/sum"), 200, part));
    }
}

TEST_F(Workspace, APlainProblemHasNoBoxForArgumentsOrFiles) {
    const std::string page = get(ann, "/problems/sum").body;
    EXPECT_FALSE(contains(page, "name=\"args\"") || contains(page, "given-name"));
}

TEST_F(Workspace, ARunInAnEarlierFormIsGone) {
    store->add_run({.user = ann.user.id,
                    .problem = "sum",
                    .request = pack_json({{"input", nullptr}, {"check", true}})},
                   "c");
    store->finish_run(store->claim().value(), pack_json({{"trials", Json::array()}}), 1ms);
    EXPECT_EQ(get(ann, "/api/runs/1").status, 404);
    EXPECT_EQ(get(ann, "/problems/sum", {{"run", "1"}}).status, 200);
}

TEST_F(Workspace, ASourceInAnotherEncodingIsEditedOnlyOnceThatIsNamed) {
    submit_as(ann, "a.c", "int a; // \xC0\xEE\n");
    const HttpResponse unnamed = get(ann, "/problems/sum", {{"from", "1"}});
    EXPECT_TRUE(shows(unnamed, 200, "encoding"));
    EXPECT_FALSE(contains(unnamed.body, "int a;"));
    EXPECT_TRUE(shows(get(ann, "/problems/sum", {{"from", "1"}, {"encoding", "GBK"}}), 200,
                      "// 李\n</textarea>"));
}

TEST_F(Workspace, TheHistoryShowsWhatChanged) {
    submit_as(ann, "a.c", "int a;\r\nint b;\r\n");
    submit_as(bob, "a.c", "int bobs;\n");
    submit_as(ann, "b.c", "int a;\nint c;\n");
    const HttpResponse page = get(ann, "/submissions/3/changes", {{"since", "2"}});
    for (const char* part :
         {"<code>  int a;", "<code>- int b;", "<code>+ int c;", "?from=1", "?from=3"}) {
        EXPECT_TRUE(shows(page, 200, part));
    }
}

TEST_F(Workspace, TheChinesePagesTranslateStartersTitlesAndGroups) {
    folder.write(
        "problems/sum/phrases.zh.json",
        R"({"schema": 1, "starters": {"start here": "从这里开始"}, "groups": {"final": "期末"}})");
    judging.revisions().reload("sum");
    EXPECT_TRUE(
        shows(get(ann, "/problems/sum", {{"lang", "zh"}}), 200, "// 从这里开始\n</textarea>"));
    submit_as(ann);
    finish_next(result_of(Verdict::kAC));
    for (const char* part : {"求和 ·", "<td>样例", "<td>期末"}) {
        EXPECT_TRUE(shows(get(ann, "/submissions/1", {{"lang", "zh"}}), 200, part));
    }
}

}  // namespace
}  // namespace judge::web
