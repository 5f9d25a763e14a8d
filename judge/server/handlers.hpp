#pragma once

#include "server/visit.hpp"

namespace judge::handlers {

// account_pages.cpp
HttpResponse sign_in_form(Visit& visit);
HttpResponse sign_in(Visit& visit);
HttpResponse sign_out(Visit& visit);
HttpResponse account(Visit& visit);
HttpResponse change_password(Visit& visit);
HttpResponse make_token(Visit& visit);

// problem_pages.cpp
HttpResponse problems(Visit& visit);
HttpResponse problem(Visit& visit);
HttpResponse sample_picture(Visit& visit);
HttpResponse submit(Visit& visit);

// submission_pages.cpp
HttpResponse history(Visit& visit);
HttpResponse submission(Visit& visit);
HttpResponse submission_news(Visit& visit);

// roster_pages.cpp
HttpResponse roster(Visit& visit);
HttpResponse import_roster(Visit& visit);
HttpResponse reset_passwords(Visit& visit);

// class_pages.cpp
HttpResponse grades(Visit& visit);
HttpResponse grades_csv(Visit& visit);
HttpResponse class_overview(Visit& visit);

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
