#pragma once

// The site on a real store and a course of one problem, with no socket and no workers: a test
// decides what each submission earns.

#include <gtest/gtest.h>

#include "base/strings.hpp"
#include "store/test_store.hpp"
#include "tests/support/temp_folder.hpp"
#include "web/passwords.hpp"
#include "web/routes.hpp"

namespace judge::web {

class ManualJudging : public worker::Judging {
public:
    explicit ManualJudging(const fs::path& root)
        : course_(root),
          engine_({root}, Cache(cache_.path(), kGiB)),
          revisions_(engine_, &course_, snapshots()) {}

    fs::path snapshots() const { return cache_.path() / "revisions"; }

    Engine& engine() override { return engine_; }
    const Course& course() override { return course_; }
    worker::Revisions& revisions() override { return revisions_; }
    void wake() override {}
    worker::LiveProgress progress(Id /*submission*/) override { return live; }
    void watch(Id /*submission*/, std::uint64_t /*seen*/,
               std::function<void()> /*notify*/) override {}

    worker::LiveProgress live;

private:
    tests::TempFolder cache_;
    Course course_;
    Engine engine_;
    worker::Revisions revisions_;
};

// What a browser or a script holds. All empty for a guest.
struct Visitor {
    term::User user;
    std::string password;
    std::string session;
    std::string token;
};

inline std::string header_of(const HttpResponse& response, std::string_view name) {
    std::string all;
    for (const auto& [key, value] : response.headers) {
        all += key == name ? value : "";
    }
    return all;
}

inline std::string text_between(const std::string& text, const std::string& before, char end) {
    const std::string rest = text.substr(text.find(before)).substr(before.size());
    return rest.substr(0, rest.find(end));
}

inline testing::AssertionResult shows(const HttpResponse& response, int status,
                                      const std::string& part) {
    return testing::AssertionResult(response.status == status && contains(response.body, part))
           << "looked for \"" << part << "\" in " << response.status << ":\n"
           << response.body;
}

class SiteTest : public testing::Test {
protected:
    explicit SiteTest(AppOptions options = {}) : app(*store, judging, std::move(options)) {}

    static fs::path write_course(const tests::TempFolder& root) {
        root.write("problems/sum/problem.json", R"({
            "schema": 1, "title": {"en": "Sum", "zh": "求和"},
            "time_limit_s": 1, "memory_limit_mib": 64,
            "groups": [{"name": "sample", "points": 40},
                       {"name": "final", "points": 60, "hidden": true}]})");
        root.write("problems/sum/starter.cpp", "// start here\n");
        root.write("solutions/sum/reference.c",
                   "#include <stdio.h>\nint main(void) { int a, b; if (scanf(\"%d %d\", &a, &b) "
                   "== 2) printf(\"%d\\n\", a + b); }\n");
        root.write("testcases/sum/sample/01.in", "1 2\n");
        root.write("testcases/sum/sample/01.ans", "3\n");
        root.write("testcases/sum/final/SECRET.in", "70 7\n");
        root.write("testcases/sum/final/SECRET.ans", "77\n");
        return root.path();
    }

    Visitor enrol(const std::string& login, term::Role role, const std::string& name,
                  const std::set<std::string>& sections = {}) {
        Visitor visitor{
            .password = generate_password(), .session = random_token(), .token = random_token()};
        visitor.user = store->save_users(
            {{0, login, name, role, hash_generated_password(visitor.password), sections}})[0];
        store->add_credential(
            {store::Credential::Kind::kSession, hash_of(visitor.session), visitor.user.id});
        store->add_credential(
            {store::Credential::Kind::kToken, hash_of(visitor.token), visitor.user.id});
        return visitor;
    }

    Visitor assistant_of(const std::string& section) {
        return enrol("ta" + section, term::Role::kAssistant, "Assistant", {section});
    }

    // With the session's right CSRF token.
    static HttpRequest request_of(const Visitor& visitor, const std::string& method,
                                  const std::string& path, const HttpRequest::Values& fields = {}) {
        HttpRequest request{.method = method, .path = path, .peer = "10.0.0.1"};
        request.headers["authorization"] = "Bearer " + visitor.token;
        request.cookies["judge_session"] = visitor.session;
        request.form["csrf"].value = key_of("csrf", visitor.session);
        for (const auto& [name, value] : fields) {
            (method == "GET" ? request.query[name] : request.form[name].value) = value;
        }
        return request;
    }
    HttpResponse get(const Visitor& visitor, const std::string& path,
                     const HttpRequest::Values& query = {}) {
        return app.handle(request_of(visitor, "GET", path, query));
    }
    HttpResponse post(const Visitor& visitor, const std::string& path,
                      const HttpRequest::Values& fields = {}) {
        return app.handle(request_of(visitor, "POST", path, fields));
    }
    // Presses a button of the page of effects, by default "Confirm".
    HttpResponse answer(const Visitor& visitor, const HttpResponse& page,
                        HttpRequest::Values button = {}) {
        if (button.empty()) {
            button["confirm"] = text_between(page.body, R"(name="confirm" value=")", '"');
        }
        button["kept_form"] = text_between(page.body, R"(name="kept_form" value=")", '"');
        return post(visitor, text_between(page.body, R"(id="confirm" method="post" action=")", '"'),
                    button);
    }
    // Sends a form, and confirms its effects if it has any.
    HttpResponse change(const Visitor& visitor, const std::string& path,
                        const HttpRequest::Values& fields = {}) {
        const HttpResponse page = post(visitor, path, fields);
        return contains(page.body, "kept_form") ? answer(visitor, page) : page;
    }
    // The assignment "week", which has "sum".
    HttpRequest::Values assignment_form(HttpRequest::Values fields) {
        const bool is_known = contains(get(teacher, "/staff/assignments").body, "?id=week");
        fields.insert({{"id", "week"}, {"known", is_known ? "yes" : ""}, {"problem-sum", "on"}});
        return fields;
    }
    HttpResponse assign(const HttpRequest::Values& fields) {
        return change(teacher, "/staff/assignment", assignment_form(fields));
    }
    static std::string minute_in(std::chrono::hours later) {
        return term::Zone().minute_of(time_now() + later);
    }
    HttpResponse sign_in_as(const std::string& login, const std::string& password) {
        return post(guest, "/sign-in", {{"login", login}, {"password", password}});
    }

    Id submit_as(const Visitor& visitor, const std::string& file = "a.c",
                 const std::string& source = "int x;") {
        return store->add_submission({visitor.user.id, "sum", {{{file, source}}}, time_now()});
    }
    // Full marks, or a failure on the hidden test.
    Result result_of(Verdict verdict) {
        const std::shared_ptr<Revision> revision = judging.revisions().current("sum");
        const std::vector<problem::Group>& groups = revision->problem().groups;
        const bool passed = verdict == Verdict::kAC;
        return {.problem = "sum",
                .verdict = verdict,
                .score = passed ? 100.0 : 40.0,
                .max_score = 100,
                .groups = {{groups[0], true, 40}, {groups[1], passed, passed ? 60.0 : 0.0}},
                .tests = {{"sample/01", 0, Verdict::kAC}, {"final/SECRET", 1, verdict}},
                .first_failure = passed ? std::nullopt : std::optional<size_t>(1),
                .record = {.tests_hash = revision->tests_hash(),
                           .revision = revision->hash(*judging.engine().languages.named("c"))}};
    }
    void finish_next(const Result& result) { store->finish(store->claim().value(), result, 1ms); }

    tests::TempFolder folder;
    std::unique_ptr<Store> store = store::open_test_store(folder.path() / "judge.db");
    ManualJudging judging{write_course(folder)};
    App app;
    const Visitor guest{.session = "unknown to the store"};
    const Visitor ann = enrol("ann", term::Role::kStudent, "Ann Example", {"A"});
    const Visitor bob = enrol("bob", term::Role::kStudent, "Bob Example");
    const Visitor teacher = enrol("teacher", term::Role::kInstructor, "Teacher");
};

}  // namespace judge::web
