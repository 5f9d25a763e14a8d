#pragma once

// Builds with sanitizers, and runs under the wider limits that those need.

#include "engine/revision.hpp"

namespace judge {

// For a language that has such a build. There is no program if this machine cannot make it.
Build build_checked(Engine& engine, Source source);

// Empty if the machine's own limits leave no room for it.
std::optional<Facts> run_with_room(Revision& revision, const Language& language, Request request,
                                   const Blob& input, const std::stop_token& stop);

}  // namespace judge
