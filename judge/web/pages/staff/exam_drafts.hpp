#pragma once

// What a student had typed when an exam's time ended, and never handed in.

#include <optional>
#include <string>

#include "store/drafts.hpp"
#include "web/request_context.hpp"

namespace judge::web {

// Absent while their clock runs.
std::optional<store::SavedDraft> unsent_draft(const RequestContext& context, Store& store,
                                              Id student, const std::string& problem);

}  // namespace judge::web
