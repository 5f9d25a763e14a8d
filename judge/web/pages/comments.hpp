#pragma once

// Comments on a submission's lines, for its own page and for marking.

#include <string>
#include <vector>

#include "intake/intake.hpp"
#include "term/view.hpp"
#include "web/request_context.hpp"

namespace judge::web {

// Trimmed, with plain line ends. A UserError if it is too long.
std::string typed_words(const RequestContext& context, const std::string& field);
// Of the fields "file" and "line", by the visitor, with no words yet. Line 0 is the whole file.
term::Comment comment_at_sent_place(const RequestContext& context, Store& store, Id submission);
// For the log; empty if it was gone already. Throws status 403 if it is not the visitor's to
// remove.
Text remove_comment(const RequestContext& context, Store& store, Id submission, Id comment);

// With the student's review, whichever submission that is of.
term::ReviewView review_seen(const RequestContext& context,
                             const term::StoredSubmission& submission);

Json comment_data(const RequestContext& context, const term::Comment& comment,
                  const std::vector<problem::RubricItem>& rubric);
// "−2 Style"; empty if it has no points.
Text points_in_words(const std::string& item, double points,
                     const std::vector<problem::RubricItem>& rubric);
// Empty if the problem is gone or broken.
std::vector<problem::RubricItem> rubric_of(const RequestContext& context,
                                           const std::string& problem);

std::vector<std::string> lines_of(const std::string& text);

}  // namespace judge::web
