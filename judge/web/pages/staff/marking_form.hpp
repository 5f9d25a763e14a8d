#pragma once

// What the form of the marking screen does.

#include <string>
#include <vector>

#include "store/change.hpp"
#include "web/request_context.hpp"

namespace judge::web {

// It has the item's points in it, so a form that was made for another rubric gives none.
std::string field_of_item(const problem::RubricItem& item);

// Of the fields "source", "item" and "worth". A refusal is a UserError.
term::SavedComment sent_saved_comment(const RequestContext& context, const std::string& problem,
                                      const std::vector<problem::RubricItem>& rubric);

// The points, the comments and the answer, all together. Throws status 409 if another marker was
// first. `is_released` is then that of the review.
store::Deed save_marking(const RequestContext& context, Store& store,
                         const term::StoredSubmission& submission,
                         const std::vector<problem::RubricItem>& rubric, bool& is_released);

}  // namespace judge::web
