#pragma once

// What a person gives their program to run on: stdin, arguments and files.

#include "engine/evidence.hpp"
#include "store/drafts.hpp"
#include "web/request_context.hpp"
#include "worker/runs.hpp"

namespace judge::web {

// As it was typed, it is kept as the files "input", "args" and "files/NAME". All but the first are
// left out if they are blank. assets/input.js makes the same of the same form.
store::TypedFiles typed_input(const RequestContext& context);
// Absent if it cannot be typed into the form.
std::optional<store::TypedFiles> as_typed(const worker::OwnInput& own);
// What the run was given. Absent if the evidence may hold only a part of that.
std::optional<worker::OwnInput> given_in(const engine::Evidence& evidence);

// Both throw a UserError for what cannot be run.
worker::OwnInput own_input_of(const store::TypedFiles& typed);
void require_runnable(const worker::OwnInput& own);

// For the form's fields: `input`, `args`, and `given` with `number`, `given_name` and `given_text`.
Json own_input_data(const store::TypedFiles& typed);

bool takes_files(const Problem& problem);

}  // namespace judge::web
