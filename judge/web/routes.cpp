#include "web/routes.hpp"

#include "base/strings.hpp"
#include "base/version.hpp"
#include "report/html/html.hpp"
#include "report/html/trace_html.hpp"
#include "web/handlers.hpp"
#include "web/pages/kept_pages.hpp"

namespace judge::web {
namespace {

// Pages ask for it with the build's id in the query, so it can be kept for long.
HttpResponse built_in_file(const std::string& type, std::string content) {
    return {.content_type = type + "; charset=utf-8",
            .headers = {{"Cache-Control", "max-age=604800"}},
            .body = std::move(content)};
}

// A module's imports get the build's id too, or a browser would mix two builds.
std::string with_build_id(std::string_view script) {
    return replace_all(replace_all(script, "from \"./", "from \"/files/"), ".js\";\n",
                       ".js?" + judge_build_id().substr(0, 12) + "\";\n");
}

HttpResponse site_stylesheet(RequestContext& /*context*/) {
    return built_in_file(
        "text/css",
        std::string(report::stylesheet()).append(find_resource(site_files(), "site.css")));
}

HttpResponse site_script(RequestContext& /*context*/) {
    return built_in_file("text/javascript", with_build_id(find_resource(site_files(), "site.js")));
}

HttpResponse player_stylesheet(RequestContext& /*context*/) {
    return built_in_file("text/css", std::string(report::trace_stylesheet()));
}

HttpResponse player_script(RequestContext& /*context*/) {
    return built_in_file("text/javascript", std::string(report::trace_script()));
}

HttpResponse site_file(RequestContext& context) {
    const std::string& name = context.parts.at(0);
    const Resources files = site_files();
    const auto file = std::ranges::find(files, name, &Resource::name);
    if (file == files.end() || !(name.ends_with(".js") || name.ends_with(".css"))) {
        throw HttpError::not_found();
    }
    return built_in_file(name.ends_with(".js") ? "text/javascript" : "text/css",
                         with_build_id(file->content));
}

constexpr Route kRoutes[] = {
    {"GET", "/site.css", Access::kAnyone, site_stylesheet},
    {"GET", "/site.js", Access::kAnyone, site_script},
    {"GET", "/trace.css", Access::kAnyone, player_stylesheet},
    {"GET", "/trace.js", Access::kAnyone, player_script},
    {"GET", "/files/*", Access::kAnyone, site_file},
    {"GET", "/sign-in", Access::kAnyone, handlers::sign_in_form},
    {"POST", "/sign-in", Access::kAnyone, handlers::sign_in, Lane::kSignIn},
    {"POST", "/sign-out", Access::kAnyone, handlers::sign_out},
    {"POST", "/stop-viewing", Access::kAnyone, handlers::stop_viewing},
    {"GET", "/healthz", Access::kAnyone, handlers::health},
    {"GET", "/oidc/login", Access::kAnyone, handlers::oidc_login},
    {"GET", "/oidc/callback", Access::kAnyone, handlers::oidc_callback, Lane::kSignIn},
    {"GET", "/lti/keys", Access::kAnyone, handlers::lti_keys},
    {"GET", "/lti/register", Access::kAnyone, handlers::lti_register, Lane::kSlow},
    {"GET", "/lti/login", Access::kAnyone, handlers::lti_login},
    {"POST", "/lti/login", Access::kAnyone, handlers::lti_login, Lane::kQuick, Form::kFromLms},
    {"POST", "/lti/launch", Access::kAnyone, handlers::lti_launch, Lane::kSignIn, Form::kFromLms},
    {"GET", "/lti/launch", Access::kAnyone, handlers::lti_arrival},

    {"GET", "/account", Access::kSignedIn, handlers::account},
    {"POST", "/account/password", Access::kSignedIn, handlers::change_password, Lane::kSignIn},
    {"POST", "/account/token", Access::kSignedIn, handlers::make_token, Lane::kSlow},
    {"GET", "/", Access::kSignedIn, handlers::problems},
    {"GET", "/problems/*", Access::kSignedIn, handlers::problem},
    {"POST", "/problems/*", Access::kSignedIn, handlers::submit},
    {"GET", "/problems/*/samples/*", Access::kSignedIn, handlers::sample_picture, Lane::kSlow},
    {"GET", "/problems/*/files.zip", Access::kSignedIn, handlers::problem_files, Lane::kSlow},
    {"GET", "/submissions", Access::kSignedIn, handlers::history},
    {"GET", "/submissions/*", Access::kSignedIn, handlers::submission},
    {"GET", "/submissions/*/news", Access::kSignedIn, handlers::submission_news},
    {"GET", "/submissions/*/changes", Access::kSignedIn, handlers::changes, Lane::kSlow},
    {"POST", "/submissions/*/second-look", Access::kSignedIn, handlers::ask_for_second_look},
    {"POST", "/exams/*/start", Access::kSignedIn, handlers::start_exam},
    {"GET", "/exams/*/time", Access::kSignedIn, handlers::exam_time},
    {"POST", "/exams/*/finish", Access::kSignedIn, handlers::finish_exam},
    {"GET", "/kept/*", Access::kSignedIn, handlers::kept_page},
    {"GET", "/session", Access::kSignedIn, handlers::session_facts},
    {"POST", "/problems/*/draft", Access::kSignedIn, handlers::save_draft},
    {"POST", "/problems/*/open", Access::kSignedIn, handlers::open_files},
    {"GET", "/problems/*/grid", Access::kSignedIn, handlers::input_grid, Lane::kSlow},
    {"POST", "/problems/*/runs", Access::kSignedIn, handlers::run_code},
    {"POST", "/problems/*/tests", Access::kSignedIn, handlers::change_personal_tests, Lane::kSlow},
    {"GET", "/runs/*", Access::kSignedIn, handlers::run_news},
    {"POST", "/runs/*/traces", Access::kSignedIn, handlers::step_through_run},
    {"POST", "/submissions/*/traces", Access::kSignedIn, handlers::step_through_submission},
    {"GET", "/traces/*", Access::kSignedIn, handlers::trace, Lane::kSlow},

    {"GET", "/class", Access::kStaff, handlers::grades},
    {"GET", "/grades.csv", Access::kStaff, handlers::grades_csv},
    {"GET", "/class/*", Access::kStaff, handlers::class_overview},
    {"GET", "/class/*/sources.zip", Access::kStaff, handlers::sources_zip, Lane::kSlow},
    {"GET", "/staff/marks.csv", Access::kStaff, handlers::marks_csv},
    {"GET", "/staff/marks.xlsx", Access::kStaff, handlers::marks_xlsx},
    {"GET", "/staff/people/*", Access::kStaff, handlers::person},
    {"POST", "/staff/people/*/override", Access::kStaff, handlers::decide_mark},
    {"POST", "/staff/people/*/view", Access::kStaff, handlers::view_as},
    {"POST", "/staff/submissions/*/comments", Access::kStaff, handlers::comment},
    {"GET", "/staff/submissions/*/marking", Access::kStaff, handlers::marking_screen},
    {"POST", "/staff/submissions/*/marking", Access::kStaff, handlers::mark_submission},
    {"GET", "/class/*/marking", Access::kStaff, handlers::marking_overview},
    {"GET", "/class/*/marking/next", Access::kStaff, handlers::next_to_mark},
    {"POST", "/class/*/marking/comments", Access::kStaff, handlers::correct_saved_comment},
    {"GET", "/staff/exams/*", Access::kStaff, handlers::exam_sitters},
    {"GET", "/staff/people/*/draft", Access::kStaff, handlers::exam_draft},
    {"POST", "/staff/people/*/draft", Access::kStaff, handlers::decide_exam_draft},
    {"POST", "/staff/exams/*/drafts", Access::kStaff, handlers::decide_exam_drafts, Lane::kSlow},

    {"GET", "/roster", Access::kInstructor, handlers::roster},
    {"POST", "/roster", Access::kInstructor, handlers::import_roster, Lane::kSlow},
    {"POST", "/roster/reset", Access::kInstructor, handlers::reset_passwords, Lane::kSlow},
    {"POST", "/roster/preview", Access::kInstructor, handlers::preview_roster, Lane::kSlow},
    {"POST", "/roster/confirm", Access::kInstructor, handlers::confirm_reset, Lane::kSlow},
    {"GET", "/staff/lms", Access::kInstructor, handlers::lms_overview},
    {"POST", "/staff/lms/new", Access::kInstructor, handlers::add_platform, Lane::kSlow},
    {"POST", "/staff/lms/platform", Access::kInstructor, handlers::change_platform},
    {"POST", "/staff/lms/course", Access::kInstructor, handlers::change_lms_course},
    {"POST", "/staff/lms/roster", Access::kInstructor, handlers::fetch_lms_roster, Lane::kSlow},
    {"POST", "/staff/lms/marks", Access::kInstructor, handlers::send_marks_again, Lane::kSlow},
    {"POST", "/staff/people/*", Access::kInstructor, handlers::save_person},
    {"POST", "/staff/people/*/unjoin", Access::kInstructor, handlers::unjoin_person},
    {"POST", "/staff/people/*/merge", Access::kInstructor, handlers::merge_person},
    {"GET", "/staff/assignments", Access::kInstructor, handlers::assignments},
    {"GET", "/staff/assignment", Access::kInstructor, handlers::assignment_form},
    {"POST", "/staff/assignment", Access::kInstructor, handlers::save_assignment},
    {"POST", "/staff/course", Access::kInstructor, handlers::save_course},
    {"POST", "/staff/course/copy", Access::kInstructor, handlers::copy_course, Lane::kSlow},
    {"POST", "/staff/extensions", Access::kInstructor, handlers::change_extension},
    {"POST", "/staff/exams/*", Access::kInstructor, handlers::change_exam},
    {"POST", "/class/*/marking/release", Access::kInstructor, handlers::release_marks},
    {"POST", "/class/*/marking/names", Access::kInstructor, handlers::hide_names},
    {"GET", "/staff/gradebook", Access::kInstructor, handlers::gradebook_form},
    {"POST", "/staff/gradebook", Access::kInstructor, handlers::fill_gradebook_form, Lane::kSlow},
    {"GET", "/staff/log", Access::kInstructor, handlers::staff_log},
    {"GET", "/staff/log/*", Access::kInstructor, handlers::log_entry},
    {"POST", "/staff/log/seen", Access::kInstructor, handlers::dismiss_notice},
    {"GET", "/staff/status", Access::kInstructor, handlers::server_status},
    {"GET", "/metrics", Access::kInstructor, handlers::metrics},
    {"GET", "/class/*/similar", Access::kInstructor, handlers::similar},
    {"POST", "/class/*/similar", Access::kInstructor, handlers::compare_class, Lane::kSlow,
     Form::kWithUploads},
    {"GET", "/class/*/rejudge", Access::kInstructor, handlers::rejudge},
    {"POST", "/class/*/rejudge", Access::kInstructor, handlers::start_rejudge, Lane::kSlow},
    {"POST", "/class/*/rejudge/commit", Access::kInstructor, handlers::commit_rejudge, Lane::kSlow},
    {"POST", "/class/*/rejudge/drop", Access::kInstructor, handlers::drop_rejudge},
    {"POST", "/class/*/retry", Access::kInstructor, handlers::retry_faults, Lane::kSlow},
    {"POST", "/class/*/reload", Access::kInstructor, handlers::reload_problem, Lane::kSlow},
    {"POST", "/class/*/hide", Access::kInstructor, handlers::hide_groups, Lane::kSlow},
    {"POST", "/class/*/move", Access::kInstructor, handlers::move_marks},
    {"POST", "/class/submissions/*/retry", Access::kInstructor, handlers::retry_submission,
     Lane::kSlow},

    {"GET", "/staff/problems", Access::kInstructor, handlers::new_problem_form, Lane::kSlow},
    {"POST", "/staff/problems", Access::kInstructor, handlers::add_problem, Lane::kSlow},
    {"POST", "/staff/problems/import", Access::kInstructor, handlers::import_problem, Lane::kSlow,
     Form::kWithUploads},
    {"GET", "/class/*/edit", Access::kInstructor, handlers::edit_file, Lane::kSlow},
    {"POST", "/class/*/edit", Access::kInstructor, handlers::save_file, Lane::kSlow,
     Form::kWithUploads},
    {"POST", "/class/*/edit/preview", Access::kInstructor, handlers::preview_statement,
     Lane::kSlow},
    {"GET", "/class/*/edit/file", Access::kInstructor, handlers::download_file, Lane::kSlow},
    {"GET", "/class/*/edit/files", Access::kInstructor, handlers::list_files, Lane::kSlow},
    {"POST", "/class/*/edit/files", Access::kInstructor, handlers::add_files, Lane::kSlow,
     Form::kWithUploads},
    {"GET", "/class/*/edit/settings", Access::kInstructor, handlers::edit_settings, Lane::kSlow},
    {"POST", "/class/*/edit/settings", Access::kInstructor, handlers::save_settings, Lane::kSlow},
    {"GET", "/class/*/tests", Access::kInstructor, handlers::test_form, Lane::kSlow},
    {"POST", "/class/*/tests", Access::kInstructor, handlers::paste_test, Lane::kSlow},
    {"POST", "/class/*/tests/upload", Access::kInstructor, handlers::upload_tests, Lane::kSlow,
     Form::kWithUploads},
    {"POST", "/class/*/tests/record", Access::kInstructor, handlers::record_answers, Lane::kSlow},
    {"GET", "/class/*/edit/test", Access::kInstructor, handlers::edit_test, Lane::kSlow},
    {"POST", "/class/*/edit/test", Access::kInstructor, handlers::save_test, Lane::kSlow},
    {"GET", "/class/*/edit/check", Access::kInstructor, handlers::check_form, Lane::kSlow},
    {"POST", "/class/*/edit/check", Access::kInstructor, handlers::start_check, Lane::kSlow},
    {"POST", "/class/*/edit/suggestions", Access::kInstructor, handlers::take_suggestions,
     Lane::kSlow},
    {"POST", "/class/*/edit/publish", Access::kInstructor, handlers::publish_problem, Lane::kSlow},
    {"GET", "/class/*/edit/versions", Access::kInstructor, handlers::list_versions, Lane::kSlow},
    {"POST", "/class/*/edit/versions", Access::kInstructor, handlers::change_version, Lane::kSlow},
    {"GET", "/class/*/edit/download", Access::kInstructor, handlers::download_problem, Lane::kSlow},
    {"POST", "/class/*/edit/rename", Access::kInstructor, handlers::rename_problem, Lane::kSlow},
    {"POST", "/class/*/edit/remove", Access::kInstructor, handlers::remove_problem, Lane::kSlow},
    {"POST", "/class/*/edit/retire", Access::kInstructor, handlers::retire_problem, Lane::kSlow},

    {"GET", "/api/me", Access::kSignedIn, handlers::api_me},
    {"GET", "/api/problems", Access::kSignedIn, handlers::api_problems},
    {"POST", "/api/problems/*/submissions", Access::kSignedIn, handlers::api_submit},
    {"GET", "/api/submissions", Access::kSignedIn, handlers::api_history},
    {"GET", "/api/submissions/*", Access::kSignedIn, handlers::api_submission},
    {"POST", "/api/problems/*/runs", Access::kSignedIn, handlers::api_run},
    {"GET", "/api/runs/*", Access::kSignedIn, handlers::api_run_news},
    {"POST", "/api/problems/*/traces", Access::kSignedIn, handlers::api_trace},
    {"POST", "/api/submissions/*/traces", Access::kSignedIn, handlers::api_trace_submission},
    {"GET", "/api/traces/*", Access::kSignedIn, handlers::api_trace_news, Lane::kSlow},
};

std::optional<std::vector<std::string>> match_pattern(std::string_view pattern,
                                                      std::string_view path) {
    std::vector<std::string> parts;
    for (const char wanted : pattern) {
        if (wanted == '*') {
            path.remove_prefix(parts.emplace_back(path.substr(0, path.find('/'))).size());
        } else if (path.starts_with(wanted)) {
            path.remove_prefix(1);
        } else {
            return std::nullopt;
        }
    }
    return path.empty() ? std::optional(parts) : std::nullopt;
}

}  // namespace

std::span<const Route> all_routes() {
    return kRoutes;
}

RouteMatch find_route(const HttpRequest& request) {
    for (const Route& route : kRoutes) {
        if (route.method != request.method) {
            continue;
        }
        if (auto parts = match_pattern(route.pattern, request.path)) {
            return {&route, std::move(*parts)};
        }
    }
    return {};
}

}  // namespace judge::web
