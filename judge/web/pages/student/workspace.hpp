#pragma once

// What the parts of a problem's page share.

#include "store/drafts.hpp"
#include "web/request_context.hpp"

namespace judge::web {

store::DraftStore drafts_of(const RequestContext& context);
// Empty if the problem does not take the language.
store::TypedFiles starter_files(const RequestContext& context, const Problem& problem,
                                const Language& language);
// Of the editor's form, with the line ends that were typed. A lone file needs no name.
store::TypedFiles typed_files(const RequestContext& context, const std::string& problem);
// The same, to be run or handed in. A UserError if a tab would be left out of the program.
std::vector<FormField> typed_uploads(const RequestContext& context);
// Text for the editor. A UserError, which names the setting, if the bytes do not fit the encoding.
store::TypedFiles editable_files(const Submission& submission);
// So that a page without JavaScript comes back as it was sent.
void keep_typed_draft(const RequestContext& context);

// With its samples.
std::string statement_html(const RequestContext& context, const Problem& problem);

// With the form as it was sent, if it was.
HttpResponse problem_page(const RequestContext& context, const Text& error);

// Of the templates "run" and "personal".
Json run_data(const RequestContext& context, std::string_view id);
Json personal_tests_data(const RequestContext& context);
// Until the run has ended.
std::optional<Parking> wait_for_run(const RequestContext& context, std::string_view id);

}  // namespace judge::web
