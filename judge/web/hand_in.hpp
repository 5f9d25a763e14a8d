#pragma once

// Taking a student's work, from a page or through the API.

#include "web/request_context.hpp"

namespace judge::web {

// The one program in the files. A refusal is a UserError.
struct TakenWork {
    Submission submission;
    const Language* language = nullptr;
};
TakenWork take_work(const RequestContext& context, const std::string& problem,
                    std::vector<FormField> uploads, const std::string& encoding);
// Also checks the visitor's rate and attempts, and stores the submission.
Id hand_in(const RequestContext& context, const std::string& problem,
           std::vector<FormField> uploads, const std::string& encoding);

}  // namespace judge::web
