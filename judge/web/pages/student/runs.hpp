#pragma once

// What a trace shares with a run, as both are jobs of one kind.

#include "term/view.hpp"
#include "web/request_context.hpp"
#include "worker/runs.hpp"

namespace judge::web {

// The whole name of a sample, or of a lab's test, that the visitor may see. Else a UserError.
std::string test_to_run(const RequestContext& context, const Problem& problem,
                        const std::string& name);

// Takes from the body's start the parts whose sizes the query gives. docs/api.md has their form.
std::optional<worker::OwnInput> cut_own_input(const RequestContext& context,
                                              std::string_view& body);

// It takes one of the visitor's turns. `spared` is a run of theirs that must not make room for it.
Id queue_run(const RequestContext& context, const std::string& problem, const Json& request,
             const Language& language, Id spared = 0);

// Throws status 404, with `if_gone`, unless it is the visitor's own.
store::StoredRun own_run(const RequestContext& context, std::string_view id,
                         const Text& if_gone = say("site.error.not_found"));

struct OpenedRun {
    Id id = 0;
    std::string problem;
    worker::RunRequest request;
    std::optional<term::RunView> view;  // absent while it waits
};
OpenedRun open_run(const RequestContext& context, const store::StoredRun& run);

}  // namespace judge::web
