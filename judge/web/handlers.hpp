#pragma once

#include "intake/intake.hpp"
#include "web/coursework.hpp"

namespace judge::handlers {

// account_pages.cpp
HttpResponse sign_in_form(Visit& visit);
HttpResponse sign_in(Visit& visit);
HttpResponse sign_out(Visit& visit);
HttpResponse account(Visit& visit);
HttpResponse change_password(Visit& visit);
HttpResponse make_token(Visit& visit);

// front_page.cpp
// The data of the templates "terms" and "mark".
Json listed_data(const Visit& visit, const ListedProblem& problem);
HttpResponse problems(Visit& visit);

// problem_pages.cpp
HttpResponse problem(Visit& visit);
HttpResponse sample_picture(Visit& visit);
HttpResponse submit(Visit& visit);

// draft_pages.cpp
HttpResponse session_facts(Visit& visit);
HttpResponse save_draft(Visit& visit);
HttpResponse open_files(Visit& visit);
HttpResponse input_grid(Visit& visit);

// run_pages.cpp
HttpResponse run_code(Visit& visit);
HttpResponse run_news(Visit& visit);
HttpResponse change_personal_tests(Visit& visit);
HttpResponse api_run(Visit& visit);
HttpResponse api_run_news(Visit& visit);

// submission_pages.cpp
HttpResponse history(Visit& visit);
HttpResponse submission(Visit& visit);
HttpResponse submission_news(Visit& visit);

// review_pages.cpp
// Null for a student, if there are none.
Json comments_data(const Visit& visit, Id submission, const std::vector<ShownFile>& files);
HttpResponse comment(Visit& visit);
HttpResponse changes(Visit& visit);

// roster_pages.cpp
HttpResponse roster(Visit& visit);
HttpResponse import_roster(Visit& visit);
HttpResponse reset_passwords(Visit& visit);
HttpResponse preview_roster(Visit& visit);
HttpResponse confirm_reset(Visit& visit);

// people_pages.cpp
// A UserError if there is none.
User user_named(const Visit& visit, const std::string& login);
HttpResponse person(Visit& visit);
HttpResponse save_person(Visit& visit);
HttpResponse merge_person(Visit& visit);
HttpResponse override_mark(Visit& visit);
HttpResponse view_as(Visit& visit);
HttpResponse stop_viewing(Visit& visit);
HttpResponse staff_log(Visit& visit);

// assignment_pages.cpp
// The assignments and the problems, as the subjects of extensions are spelt.
Json subject_options(const Visit& visit, const std::string& chosen);
// A UserError unless it is one of those.
std::string known_subject(const Visit& visit, const std::string& subject);
HttpResponse assignments(Visit& visit);
HttpResponse assignment_form(Visit& visit);
HttpResponse save_assignment(Visit& visit);
HttpResponse save_course(Visit& visit);
HttpResponse change_extension(Visit& visit);

// class_pages.cpp, mistakes_page.cpp and similar_pages.cpp
HttpResponse grades(Visit& visit);
HttpResponse class_overview(Visit& visit);
HttpResponse similar(Visit& visit);
HttpResponse compare_class(Visit& visit);

// export_pages.cpp
HttpResponse grades_csv(Visit& visit);
HttpResponse marks_csv(Visit& visit);
HttpResponse marks_xlsx(Visit& visit);
HttpResponse gradebook_form(Visit& visit);
HttpResponse fill_gradebook_form(Visit& visit);
HttpResponse sources_zip(Visit& visit);

// status_pages.cpp
HttpResponse server_status(Visit& visit);
HttpResponse health(Visit& visit);
HttpResponse metrics(Visit& visit);

// upkeep_pages.cpp
// For the template "alerts", if the problem's files have changed or are broken.
void add_file_alerts(const Visit& visit, const std::string& problem, Json& data);
// One of the tabs that an instructor has for each problem.
HttpResponse staff_page(const Visit& visit, const Problem& problem, const std::string& tab,
                        Json data);
HttpResponse deadline_form(Visit& visit);
HttpResponse set_deadline(Visit& visit);
HttpResponse test_form(Visit& visit);
HttpResponse paste_test(Visit& visit);
HttpResponse upload_tests(Visit& visit);

// rejudge_pages.cpp
HttpResponse reload_problem(Visit& visit);
HttpResponse rejudge(Visit& visit);
HttpResponse start_rejudge(Visit& visit);
HttpResponse commit_rejudge(Visit& visit);
HttpResponse drop_rejudge(Visit& visit);
HttpResponse retry_faults(Visit& visit);
HttpResponse retry_submission(Visit& visit);
HttpResponse missing_problem(Visit& visit);
HttpResponse move_marks(Visit& visit);

// api.cpp
HttpResponse api_me(Visit& visit);
HttpResponse api_problems(Visit& visit);
HttpResponse api_submit(Visit& visit);
HttpResponse api_history(Visit& visit);
HttpResponse api_submission(Visit& visit);

}  // namespace judge::handlers
