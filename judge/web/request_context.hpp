#pragma once

// What every handler gets, and the few kinds of answer that it gives.

#include "base/error.hpp"
#include "base/json.hpp"
#include "base/resources.hpp"
#include "grade/summary.hpp"
#include "term/terms.hpp"
#include "web/app.hpp"
#include "web/pages/staff/editing/checks.hpp"
#include "web/rate_limit.hpp"
#include "worker/rulebook.hpp"

namespace judge::web {

// The templates of pages/, and the files of assets/.
Resources site_files();

struct Site {
    Store& store;
    worker::Judging& judging;
    const AppOptions options;

    worker::Rulebook rulebook{store, judging.course(), judging.revisions()};
    Memo<Digest, Text> sample_pictures;
    Memo<Digest, grade::Mistake> mistakes;  // of submissions, without their examples
    CheckJobs checks{store};
};

// A UserError with a status other than 400.
class HttpError : public UserError {
public:
    HttpError(int status, const Text& text, std::int64_t retry_after = 0)
        : UserError(text), status_(status), retry_after_(retry_after) {}
    static HttpError not_found() { return {404, say("site.error.not_found")}; }

    int status() const { return status_; }
    std::int64_t retry_after() const { return retry_after_; }

private:
    int status_;
    std::int64_t retry_after_;  // seconds
};

// Throws status 429 if the key has none left. `message` takes the seconds to wait.
void take_turn(Store& store, const RateLimit& limit, const std::string& key,
               std::string_view message);

// Gives the response the status and headers of the error.
HttpResponse refused(HttpResponse response, const UserError& error);

struct RequestContext {
    Site& site;
    const HttpRequest& request;
    Locale locale = Locale::kEnglish;
    std::vector<std::string> parts;  // of the path, where the route has a *
    std::optional<term::User> user;
    // From the session cookie. A guest has one too, to which the sign-in form is tied.
    std::string secret;
    std::vector<std::string> new_cookies;
    std::optional<term::User> impersonator;  // of the staff, who views the site as `user`
    std::string here;  // where the page can be had again, if not at the request's path
    std::shared_ptr<const term::Rules> rules;  // as the request began; null on an open route
    mutable std::shared_ptr<const term::MarkingPolicy> made_policy;

    // Each is empty if it is absent.
    std::string query(const std::string& name) const;
    std::string header(const std::string& name) const;
    std::string cookie(const std::string& name) const;
    FormField upload(const std::string& name) const;
    std::string field(const std::string& name) const { return upload(name).value; }
    // All the files that were chosen in one field.
    std::vector<FormField> uploads(const std::string& name) const;
    // That the form or the query names for its files; else the course's.
    std::string encoding() const;
    std::string trimmed_field(const std::string& name) const;
    // With LF for the CRLF that a browser sends.
    std::string text_area(const std::string& name) const;

    // Unless it is `lasting`, it ends when the browser closes.
    void set_cookie(const std::string& name, const std::string& value, bool lasting);
    std::string csrf_token() const { return key_of("csrf", secret); }
    std::string address() const;
    bool is_instructor() const { return user && user->role == term::Role::kInstructor; }
    bool is_staff() const { return user && user->role != term::Role::kStudent; }
    bool oversees(const term::User& person) const { return user && term::oversees(*user, person); }
    // Throws status 404 unless the visitor oversees them.
    term::User person(std::string_view id) const;

    // For a student it knows only their own extensions and clocks.
    const term::MarkingPolicy& policy() const;
    const term::Terms& own_terms(const std::string& problem) const {
        return policy().terms(user->id, problem);
    }
    bool may_see(const std::string& problem) const;
    bool may_see(const term::StoredSubmission& submission) const;
    // Of the exam that the visitor sits now. Null if there is none, and for staff.
    const term::Assignment* running_exam() const;
    // While that is exclusive, when they started it. Their earlier work is then out of reach.
    std::optional<Timestamp> exclusive_since() const;
    // For the log.
    std::string author() const { return name_and_login(*user); }

    // Of the problem that the path names. Both throw status 404 if the visitor may see none.
    const std::string& problem_id() const;
    std::shared_ptr<Revision> revision() const;

    // In the reader's language, and on a page with advice that fits a page.
    std::string words(const Text& text) const;
    std::string fragment(std::string_view name, Json data) const;
    // The template inside the site's frame, which shows "error" and heeds "wide" and "reloads".
    HttpResponse page(std::string_view name, const Text& title, Json data) const;
};

// A redirect to the address as it is, which may be another site's.
HttpResponse see_other(const std::string& url);
// `notice` names a message "site.done.NOTICE" for the next page to show.
HttpResponse redirect_to(const std::string& path, const std::string& notice = "");
HttpResponse download(const std::string& name, const std::string& type, std::string bytes);
HttpResponse json_response(Json body, int status = 200);

// Percent-encoded, but for its slashes.
std::string url_path(std::string_view path);
// A link to `path` if that is a path of this site, and else to the front page.
std::string local_link(std::string_view path);
// Empty unless it is all digits.
std::optional<Id> parse_id(std::string_view text);
// HTML that gives a <textarea> exactly this text. A template's own escaping would alter it.
std::string textarea_html(std::string_view text);
// The data of the template "encoding", with the course's own first.
Json encodings_data(const RequestContext& context);
// The data of the template "time".
Json time_data(Timestamp time);

// For a <select>. Each has `value`, `label` and `chosen`.
Json option_data(const std::string& value, const std::string& label, const std::string& chosen);

}  // namespace judge::web
