// The tracer of C and C++; explain/trace/recording.hpp gives its protocol. It runs inside the
// program, as a debugger cannot: hooks say when to look, and the debug information says where.
//
// Its parts are one unit, so that none of their names can clash with the program's.

#define _GNU_SOURCE  // NOLINT(readability-identifier-naming)

#include "trace.h"

// clang-format off
#include "trace_base.c"
#include "trace_memory.c"
#include "trace_types.c"
#include "trace_scopes.c"
#include "trace_values.c"
#include "trace_containers.c"
#include "trace_snapshot.c"
#include "trace_steps.c"
#include "trace_accesses.c"
// clang-format on
