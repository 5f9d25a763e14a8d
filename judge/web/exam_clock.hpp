#pragma once

// What an exam asks of every request, and of the server while it runs.

#include "store/drafts.hpp"
#include "web/request_context.hpp"

namespace judge::web {

// For the frame of every page. Null unless the visitor sits an exam.
Json clock_data(const RequestContext& context);

// During an exclusive exam this ends any session but the exam's own, which leaves the visitor a
// guest, and refuses a token with status 403.
void keep_to_one_session(RequestContext& context);
// After a sign-in: the new session becomes the exam's own, and that is logged.
void take_over_exam(const RequestContext& context, const term::User& user);

// Notes that a server runs. If none did for a while, the clocks get that time back. Call it every
// second.
void keep_exam_time(Site& site, bool has_just_started);

// A copy of what the visitor typed, if they have started its exam.
void keep_exam_draft(const RequestContext& context, const std::string& language,
                     const store::TypedFiles& files);

std::string access_code(Store& store, const std::string& exam);  // empty if it has none
void set_access_code(Store& store, const std::string& exam, const std::string& code);

}  // namespace judge::web
