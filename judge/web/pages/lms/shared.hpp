#pragma once

// What the pages for an LMS and for single sign-on have in common.

#include "lms/launch.hpp"
#include "web/request_context.hpp"

namespace judge::web {

// It has a value while students may not sign in by password.
constexpr const char* kNoPasswordsKey = "lms/no_passwords";
// The secret in the address for dynamic registration.
constexpr const char* kInvitationKey = "passing/lms/invitation";

// A UserError if the server was started without one.
const std::string& public_url_of(const Site& site);
bool has_single_sign_on(Site& site);
// Only while there is another way in.
bool refuses_student_passwords(Site& site);

// The template "framed", which an LMS may show in a frame. It knows nothing of the visitor. Its
// form may go to `form_origin`, which is then the only site that may frame it.
HttpResponse framed_page(const RequestContext& context, const Text& title, Json data,
                         const std::string& form_origin = "");
// What `answer` gives, or its refusal on such a page.
HttpResponse or_framed_error(const RequestContext& context,
                             const std::function<HttpResponse()>& answer);

// What an instructor sees who adds a link in the LMS.
HttpResponse picker_page(const RequestContext& context, const lms::Platform& platform,
                         const lms::Launch& launch);
// Of an assignment, or of a problem as an extension names it.
Text title_of_subject(const RequestContext& context, const std::string& subject);

}  // namespace judge::web
