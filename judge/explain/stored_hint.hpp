#pragma once

#include "engine/stored_fields.hpp"
#include "explain/explanation.hpp"

namespace judge::engine::stored {

void fields(auto& field, explain::Hint& hint) {
    field("id", hint.id)("message", hint.message)("step", hint.step);
}

}  // namespace judge::engine::stored
