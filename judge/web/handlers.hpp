#pragma once

#include "intake/intake.hpp"
#include "web/coursework.hpp"
#include "web/listing.hpp"

namespace judge::web::handlers {

// account.cpp
// For one who has just proved who they are.
void start_session(RequestContext& context, const term::User& user);
HttpResponse sign_in_form(RequestContext& context);
HttpResponse sign_in(RequestContext& context);
HttpResponse sign_out(RequestContext& context);
HttpResponse account(RequestContext& context);
HttpResponse change_password(RequestContext& context);
HttpResponse make_token(RequestContext& context);

// lms/arrival.cpp
HttpResponse oidc_login(RequestContext& context);
HttpResponse oidc_callback(RequestContext& context);
HttpResponse lti_login(RequestContext& context);
HttpResponse lti_launch(RequestContext& context);
HttpResponse lti_arrival(RequestContext& context);

// lms/settings.cpp
HttpResponse lti_keys(RequestContext& context);
HttpResponse lti_register(RequestContext& context);
HttpResponse add_platform(RequestContext& context);
HttpResponse change_platform(RequestContext& context);
HttpResponse change_lms_course(RequestContext& context);
HttpResponse fetch_lms_roster(RequestContext& context);
HttpResponse unjoin_person(RequestContext& context);
HttpResponse send_marks_again(RequestContext& context);

// lms/overview.cpp
HttpResponse lms_overview(RequestContext& context);
HttpResponse lms_page(const RequestContext& context, const Text& error);

// student/front_page.cpp
// The data of the templates "terms" and "mark".
Json listed_data(const RequestContext& context, const ListedProblem& problem);
HttpResponse problems(RequestContext& context);
HttpResponse front_page(const RequestContext& context, const Text& error);

// student/exam.cpp
// The exams that the visitor may start, sits, or has missed.
Json exams_data(const RequestContext& context);
HttpResponse start_exam(RequestContext& context);
HttpResponse finish_exam(RequestContext& context);
HttpResponse exam_time(RequestContext& context);

// student/problem.cpp
HttpResponse problem(RequestContext& context);
HttpResponse problem_files(RequestContext& context);
HttpResponse sample_picture(RequestContext& context);
HttpResponse submit(RequestContext& context);

// student/drafts.cpp
HttpResponse session_facts(RequestContext& context);
HttpResponse save_draft(RequestContext& context);
HttpResponse open_files(RequestContext& context);
HttpResponse input_grid(RequestContext& context);

// student/runs.cpp
HttpResponse run_code(RequestContext& context);
HttpResponse run_news(RequestContext& context);
HttpResponse change_personal_tests(RequestContext& context);
HttpResponse api_run(RequestContext& context);
HttpResponse api_run_news(RequestContext& context);

// student/traces.cpp
HttpResponse step_through_run(RequestContext& context);
HttpResponse step_through_submission(RequestContext& context);
HttpResponse trace(RequestContext& context);
HttpResponse api_trace(RequestContext& context);
HttpResponse api_trace_submission(RequestContext& context);
HttpResponse api_trace_news(RequestContext& context);

// student/submissions.cpp
HttpResponse history(RequestContext& context);
HttpResponse submission(RequestContext& context);
HttpResponse submission_news(RequestContext& context);

// student/review.cpp and changes.cpp
// Null for a student, if the staff have written nothing. It counts as read from then on.
Json comments_data(const RequestContext& context, const term::StoredSubmission& submission,
                   const std::vector<intake::ShownFile>& files);
// For the front page: what a student has yet to read, and the requests that wait for a marker.
Json unread_data(const RequestContext& context);
HttpResponse comment(RequestContext& context);
HttpResponse ask_for_second_look(RequestContext& context);
HttpResponse changes(RequestContext& context);

// staff/marking.cpp and marking_overview.cpp
HttpResponse marking_screen(RequestContext& context);
HttpResponse mark_submission(RequestContext& context);
HttpResponse marking_overview(RequestContext& context);
HttpResponse next_to_mark(RequestContext& context);
HttpResponse release_marks(RequestContext& context);
HttpResponse hide_names(RequestContext& context);
HttpResponse correct_saved_comment(RequestContext& context);

// staff/exam.cpp and exam_drafts.cpp
HttpResponse exam_sitters(RequestContext& context);
HttpResponse change_exam(RequestContext& context);
HttpResponse exam_draft(RequestContext& context);
HttpResponse decide_exam_draft(RequestContext& context);
HttpResponse decide_exam_drafts(RequestContext& context);

// staff/roster.cpp
HttpResponse roster(RequestContext& context);
HttpResponse import_roster(RequestContext& context);
HttpResponse reset_passwords(RequestContext& context);
HttpResponse preview_roster(RequestContext& context);
HttpResponse confirm_reset(RequestContext& context);

// staff/people.cpp, ledger.cpp and merge.cpp
// A UserError if there is none.
term::User user_named(const RequestContext& context, const std::string& login);
std::string path_of_person(Id person);
// A person, a section or, with neither, everyone.
Text whom_in_words(Store& store, Id user, const std::string& section);
HttpResponse person_page(const RequestContext& context, const term::User& person, Json data);
Json ledger_data(const RequestContext& context, const term::User& person);
HttpResponse person(RequestContext& context);
HttpResponse save_person(RequestContext& context);
HttpResponse merge_person(RequestContext& context);
HttpResponse decide_mark(RequestContext& context);
HttpResponse view_as(RequestContext& context);
HttpResponse stop_viewing(RequestContext& context);

// staff/log.cpp
// For an instructor: the template "notices", and as the page's error what keeps the rules in doubt.
void add_rule_alerts(const RequestContext& context, Json& data);
HttpResponse staff_log(RequestContext& context);
HttpResponse log_entry(RequestContext& context);
HttpResponse dismiss_notice(RequestContext& context);

// staff/assignments.cpp and assignment.cpp
// The assignments and the problems, as the subjects of extensions are spelt.
Json subject_options(const RequestContext& context, const std::string& chosen);
// A UserError unless it is one of those.
std::string known_subject(const RequestContext& context, const std::string& subject);
HttpResponse assignments(RequestContext& context);
HttpResponse assignment_form(RequestContext& context);
HttpResponse save_assignment(RequestContext& context);
HttpResponse save_course(RequestContext& context);
HttpResponse copy_course(RequestContext& context);
HttpResponse change_extension(RequestContext& context);

// staff/class.cpp, mistakes.cpp and similar.cpp
HttpResponse grades(RequestContext& context);
HttpResponse class_overview(RequestContext& context);
HttpResponse similar(RequestContext& context);
HttpResponse compare_class(RequestContext& context);

// staff/exports.cpp
HttpResponse grades_csv(RequestContext& context);
HttpResponse marks_csv(RequestContext& context);
HttpResponse marks_xlsx(RequestContext& context);
HttpResponse gradebook_form(RequestContext& context);
HttpResponse fill_gradebook_form(RequestContext& context);
HttpResponse sources_zip(RequestContext& context);

// staff/status.cpp
HttpResponse server_status(RequestContext& context);
HttpResponse health(RequestContext& context);
HttpResponse metrics(RequestContext& context);

// staff/problem_tabs.cpp
// For an instructor's template "alerts": the problems whose files have changed or are broken.
void add_file_alerts(const RequestContext& context, const std::vector<std::string>& problems,
                     Json& data);
// One of the tabs that an instructor has for each problem.
HttpResponse staff_page(const RequestContext& context, const Problem& problem,
                        const std::string& tab, Json data);

// staff/editing/
HttpResponse new_problem_form(RequestContext& context);
HttpResponse add_problem(RequestContext& context);
HttpResponse import_problem(RequestContext& context);
HttpResponse edit_file(RequestContext& context);
HttpResponse save_file(RequestContext& context);
HttpResponse preview_statement(RequestContext& context);
HttpResponse download_file(RequestContext& context);
HttpResponse list_files(RequestContext& context);
HttpResponse add_files(RequestContext& context);
HttpResponse edit_settings(RequestContext& context);
HttpResponse save_settings(RequestContext& context);
HttpResponse test_form(RequestContext& context);
HttpResponse paste_test(RequestContext& context);
HttpResponse upload_tests(RequestContext& context);
HttpResponse record_answers(RequestContext& context);
HttpResponse edit_test(RequestContext& context);
HttpResponse save_test(RequestContext& context);
HttpResponse check_form(RequestContext& context);
HttpResponse start_check(RequestContext& context);
HttpResponse take_suggestions(RequestContext& context);
HttpResponse publish_problem(RequestContext& context);
HttpResponse list_versions(RequestContext& context);
HttpResponse change_version(RequestContext& context);
HttpResponse rename_problem(RequestContext& context);
HttpResponse retire_problem(RequestContext& context);
HttpResponse remove_problem(RequestContext& context);
HttpResponse download_problem(RequestContext& context);

// staff/rejudge.cpp
// Before a reload that shows no effects. Throws status 409 if the problem's would have some.
void refuse_new_rules(const RequestContext& context);
HttpResponse reload_problem(RequestContext& context);
HttpResponse hide_groups(RequestContext& context);
HttpResponse rejudge(RequestContext& context);
HttpResponse start_rejudge(RequestContext& context);
HttpResponse commit_rejudge(RequestContext& context);
HttpResponse drop_rejudge(RequestContext& context);
HttpResponse retry_faults(RequestContext& context);
HttpResponse retry_submission(RequestContext& context);
HttpResponse missing_problem(RequestContext& context);
HttpResponse move_marks(RequestContext& context);

// api.cpp
HttpResponse api_me(RequestContext& context);
HttpResponse api_problems(RequestContext& context);
HttpResponse api_submit(RequestContext& context);
HttpResponse api_history(RequestContext& context);
HttpResponse api_submission(RequestContext& context);

}  // namespace judge::web::handlers
