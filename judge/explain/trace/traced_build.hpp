#pragma once

#include "explain/localize/editable_source.hpp"

namespace judge::explain {

// The tracers' list of the student's files, and where they find it as they build and run.
std::string traced_paths(const EditableSource& solution);
constexpr const char* kTracedPaths = "support/files";

// With its language's tracer in it. A UserError says why there can be none.
compile::Program build_traced(const EditableSource& solution);

}  // namespace judge::explain
