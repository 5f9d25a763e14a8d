#pragma once

// Builds with sanitizers, and runs under the wider limits that those need.

#include "engine/revision.hpp"

namespace judge::explain {

// For a language that has such a build. There is no program if this machine cannot make it.
compile::Build build_checked(Engine& engine, Source source);

// Empty if the machine's own limits leave no room for it.
std::optional<sandbox::Facts> run_with_room(Revision& revision, const Language& language,
                                            sandbox::Request request, const engine::TestCase& test,
                                            const std::stop_token& stop);

}  // namespace judge::explain
