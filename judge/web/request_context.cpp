#include "web/request_context.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "base/encoding.hpp"
#include "base/strings.hpp"
#include "base/version.hpp"
#include "report/html/html.hpp"
#include "report/json_report.hpp"
#include "store/change.hpp"
#include "term/times.hpp"
#include "web/exam_clock.hpp"
#include "web/page_advice.hpp"

namespace judge::web {
namespace {

constexpr std::string_view kNotices[] = {
    "password",  "rejudged",  "dropped",  "reloaded", "moved",      "unchanged",
    "partly",    "saved",     "merged",   "released", "all_marked", "asked",
    "published", "discarded", "restored", "created",  "sending"};

template <typename Map>
typename Map::mapped_type value_or_empty(const Map& values, const std::string& name) {
    const auto found = values.find(name);
    return found == values.end() ? typename Map::mapped_type() : found->second;
}

// The prefix keeps a neighbouring host from planting the cookie. Browsers allow it only over TLS.
std::string cookie_name(const Site& site, const std::string& name) {
    return (site.options.behind_proxy ? "__Host-judge_" : "judge_") + name;
}

Json navigation_data(const RequestContext& context) {
    Json links = Json::array();
    const auto add = [&](const std::string& path, const char* label) {
        const std::string& here = context.request.path;
        links.push_back({{"url", path},
                         {"label", context.words(say(label))},
                         {"current", path == "/" ? here == "/" || here.starts_with("/problems/")
                                                 : here.starts_with(path)}});
    };
    if (context.user) {
        add("/", "site.problems");
        add("/submissions", "site.submissions");
    }
    if (context.is_staff()) {
        add("/class", "site.class");
    }
    if (context.is_instructor()) {
        add("/staff/assignments", "term.assignments");
        add("/roster", "site.roster");
        if (!context.site.options.public_url.empty()) {
            add("/staff/lms", "lms.title");
        }
        add("/staff/log", "term.log");
        add("/staff/status", "status.title");
    }
    return links;
}

std::string other_language_link(const RequestContext& context) {
    const Locale other = context.locale == Locale::kEnglish ? Locale::kChinese : Locale::kEnglish;
    const bool is_get = context.request.method == "GET";
    std::string link = local_link(!context.here.empty() ? context.here
                                  : is_get              ? context.request.path
                                                        : "/") +
                       "?";
    for (const auto& [name, value] : is_get ? context.request.query : HttpRequest::Values()) {
        link +=
            name == "lang" || name == "done" ? "" : url_path(name) + "=" + url_path(value) + "&";
    }
    return link + "lang=" + std::string(code_of(other));
}

}  // namespace

void take_turn(Store& store, const RateLimit& limit, const std::string& key,
               std::string_view message) {
    const std::int64_t seconds =
        std::chrono::ceil<std::chrono::seconds>(limit.take(store, key)).count();
    if (seconds > 0) {
        throw HttpError(429, say(message, seconds), seconds);
    }
}

HttpResponse refused(HttpResponse response, const UserError& error) {
    const auto* refusal = dynamic_cast<const HttpError*>(&error);
    response.status = refusal != nullptr ? refusal->status() : 400;
    if (refusal != nullptr && refusal->retry_after() > 0) {
        response.headers.emplace_back("Retry-After", std::to_string(refusal->retry_after()));
    }
    return response;
}

std::string RequestContext::query(const std::string& name) const {
    return value_or_empty(request.query, name);
}

std::string RequestContext::header(const std::string& name) const {
    return value_or_empty(request.headers, name);
}

std::string RequestContext::cookie(const std::string& name) const {
    return value_or_empty(request.cookies, cookie_name(site, name));
}

FormField RequestContext::upload(const std::string& name) const {
    return value_or_empty(request.form, name);
}

std::vector<FormField> RequestContext::uploads(const std::string& name) const {
    std::vector<FormField> files = value_or_empty(request.earlier_uploads, name);
    if (FormField last = upload(name); !last.file_name.empty()) {
        files.push_back(std::move(last));
    }
    return files;
}

std::string RequestContext::encoding() const {
    const std::string chosen = field("encoding").empty() ? query("encoding") : field("encoding");
    require_known_encoding(chosen);
    return chosen.empty() ? site.options.encoding : chosen;
}

std::string RequestContext::trimmed_field(const std::string& name) const {
    return std::string(trim(field(name)));
}

std::string RequestContext::text_area(const std::string& name) const {
    return replace_all(field(name), "\r\n", "\n");
}

void RequestContext::set_cookie(const std::string& name, const std::string& value, bool lasting) {
    new_cookies.push_back(
        cookie_name(site, name) + "=" + value + "; Path=/; HttpOnly; SameSite=Lax" +
        (site.options.behind_proxy ? "; Secure" : "") + (lasting ? "; Max-Age=31536000" : ""));
}

std::string RequestContext::address() const {
    // Only the last stored is the proxy's own word; the client may have sent the others.
    const std::string chain = site.options.behind_proxy ? header("x-forwarded-for") : "";
    return chain.empty() ? request.peer : std::string(trim(chain.substr(chain.rfind(',') + 1)));
}

term::User RequestContext::person(std::string_view id) const {
    const std::optional<term::User> found = site.store.user(parse_id(id).value_or(0));
    if (!found || !oversees(*found)) {
        throw HttpError::not_found();
    }
    return *found;
}

const term::MarkingPolicy& RequestContext::policy() const {
    if (!made_policy) {
        const std::vector<term::Extension> extensions = site.store.extensions();
        made_policy = std::make_shared<const term::MarkingPolicy>(
            std::shared_ptr<const term::Calendar>(rules, &rules->calendar), extensions,
            is_staff() && (!extensions.empty() || rules->calendar.has_exams()) ? site.store.users()
                                                                               : std::vector{*user},
            store::read_exams(site.store, rules->calendar,
                              is_staff() ? std::nullopt : std::optional(user->id)));
    }
    return *made_policy;
}

const term::Assignment* RequestContext::running_exam() const {
    return user && !is_staff() && rules && rules->calendar.has_exams()
               ? policy().running_exam(user->id, request.arrived)
               : nullptr;
}

std::optional<Timestamp> RequestContext::exclusive_since() const {
    const term::Assignment* exam = running_exam();
    if (exam == nullptr || !exam->is_exclusive) {
        return std::nullopt;
    }
    return policy().clock(user->id, *exam)->sitting.value_or(term::Sitting()).started;
}

bool RequestContext::may_see(const term::StoredSubmission& submission) const {
    return may_see(submission.problem) && submission.time >= exclusive_since();
}

bool RequestContext::may_see(const std::string& problem) const {
    if (!is_staff() && rules->calendar.has_exams() &&
        !policy().exams_admit(user->id, problem, request.arrived)) {
        return false;
    }
    // A problem that went before any rules were kept has only its old submissions to show.
    return is_staff() || rules->is_open(problem, time_now()) ||
           (!rules->problems.contains(problem) && !site.judging.course().has(problem) &&
            rules->calendar.of_problem(problem) == nullptr);
}

const std::string& RequestContext::problem_id() const {
    if (!site.judging.course().has(parts.at(0)) || !may_see(parts.at(0))) {
        throw HttpError::not_found();
    }
    return parts.at(0);
}

std::shared_ptr<Revision> RequestContext::revision() const {
    return site.judging.revisions().current(problem_id());
}

std::string RequestContext::words(const Text& text) const {
    return request.path.starts_with("/api/") ? text.in(locale)
                                             : with_page_advice(text.in(locale), locale);
}

std::string RequestContext::fragment(std::string_view name, Json data) const {
    data["lang"] = code_of(locale);
    data["build"] = judge_build_id().substr(0, 12);
    data["csrf"] = csrf_token();
    data["once"] = random_token();
    data["instructor"] = is_instructor();
    data["staff"] = is_staff();
    data["most_upload"] = kMaxUpload - kMiB;  // the rest of the form needs room too
    return report::render_template(site_files(), name, data, locale);
}

HttpResponse RequestContext::page(std::string_view name, const Text& title, Json data) const {
    data["title"] = words(title);
    Json frame{
        {"links", navigation_data(*this)},
        {"account", user ? user->name : ""},
        {"viewing_as", impersonator ? words(say("term.viewing_as", name_and_login(*user))) : ""},

        {"other_language", other_language_link(*this)},
        {"clock", clock_data(*this)}};
    for (const char* key :
         {"title", "error", "wide", "reloads", "has_math", "has_editor", "has_player", "script"}) {
        frame[key] = data.value(key, Json());
    }
    if (std::ranges::find(kNotices, query("done")) != std::end(kNotices)) {
        frame["notice"] = words(say("site.done." + query("done")));
    }
    data["was_sent"] = request.method == "POST" ? "sent" : "";
    const std::string body = fragment(name, std::move(data));
    frame["owner"] = user && contains(body, " data-guard") ? Json(user->id) : Json();
    frame["body"] = body;
    return {.body = fragment("frame", std::move(frame))};
}

HttpResponse see_other(const std::string& url) {
    return {.status = 303, .headers = {{"Location", url}}};
}

HttpResponse redirect_to(const std::string& path, const std::string& notice) {
    return see_other(local_link(path) + (notice.empty() ? "" : "?done=" + notice));
}

HttpResponse download(const std::string& name, const std::string& type, std::string bytes) {
    return {.content_type = type,
            .headers = {{"Content-Disposition", "attachment; filename=\"" + url_path(name) + '"'}},
            .body = std::move(bytes)};
}

HttpResponse json_response(Json body, int status) {
    body["schema"] = report::kReportSchema;
    return {.status = status, .content_type = "application/json", .body = dump_json(body) + "\n"};
}

std::string url_path(std::string_view path) {
    std::string encoded;
    for (const char c : path) {
        const bool is_plain =
            is_digit(c) || (to_lower(c) >= 'a' && to_lower(c) <= 'z') || contains("/-_.", {&c, 1});
        encoded +=
            is_plain ? std::string(1, c) : fmt::format("%{:02X}", static_cast<unsigned char>(c));
    }
    return encoded;
}

std::string local_link(std::string_view path) {
    return path.starts_with('/') && !contains(path, "//") ? url_path(path) : "/";
}

std::optional<Id> parse_id(std::string_view text) {
    Id id = 0;
    const char* end = text.data() + text.size();
    const auto [stop, error] = std::from_chars(text.data(), end, id);
    return error == std::errc() && stop == end && id >= 0 ? std::optional(id) : std::nullopt;
}

std::string textarea_html(std::string_view text) {
    // A browser drops one line feed after the opening tag.
    return "\n" + replace_all(replace_all(text, "&", "&amp;"), "<", "&lt;");
}

Json encodings_data(const RequestContext& context) {
    const std::string& own = context.site.options.encoding;
    Json names = own.empty() ? Json::array() : Json::array({own});
    for (const char* name : {"UTF-8", "GBK", "Big5", "CP932", "CP949", "windows-1250",
                             "windows-1251", "windows-1252"}) {
        if (to_lower(name) != to_lower(own)) {
            names.push_back(name);
        }
    }
    // A form that comes back keeps its choice.
    std::stable_partition(names.begin(), names.end(),
                          [&](const Json& name) { return name == context.field("encoding"); });
    return names;
}

Json time_data(Timestamp time) {
    return {{"iso", term::iso_time(time)}, {"readable", term::readable_time(time)}};
}

Json option_data(const std::string& value, const std::string& label, const std::string& chosen) {
    return {{"value", value}, {"label", label}, {"chosen", value == chosen}};
}

}  // namespace judge::web
