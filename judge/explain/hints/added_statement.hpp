#pragma once

#include <optional>

#include "base/text.hpp"
#include "mutate/edit.hpp"

namespace judge::explain {

// The sentence for an edit that adds a statement, if "just after this line" would not say where.
// `outcome` is what the program then does.
std::optional<Text> on_added_statement(const syntax::ReadCode& read, const mutate::Edit& edit,
                                       const Text& outcome);

}  // namespace judge::explain
