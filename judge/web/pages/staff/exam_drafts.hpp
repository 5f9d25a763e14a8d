#pragma once

// What a student had typed when an exam's time ended, and never handed in.

#include <map>
#include <string>

#include "store/drafts.hpp"
#include "web/request_context.hpp"

namespace judge::web {

// By language, those on which the staff have yet to decide. None while the student's clock runs.
std::map<std::string, store::SavedDraft> unsent_drafts(const RequestContext& context, Store& store,
                                                       Id student, const std::string& problem);

}  // namespace judge::web
