#pragma once

// The stored form of what explanations and runs have in common.

#include "engine/stored_fields.hpp"
#include "explain/explanation.hpp"

namespace judge::engine::stored {

void fields(auto& field, explain::Hint& hint) {
    field("id", hint.id)("message", hint.message)("step", hint.step);
}

void fields(auto& field, explain::Crash& crash) {
    field("id", crash.id)("line", crash.line)("source_line", crash.source_line);
    field("message", crash.message)("file", crash.file);
}

}  // namespace judge::engine::stored
