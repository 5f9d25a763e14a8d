#include "explain/trace/lab_trace.hpp"

#include "engine/lab/partial_build.hpp"
#include "engine/lab/unmarked_runs.hpp"
#include "explain/trace/tracer.hpp"

namespace judge::explain {

Trace trace_of_unit_test(Revision& revision, const Source& solution, size_t test,
                         const std::stop_token& stop) {
    const Problem& problem = revision.problem();
    if (problem.groups[problem.tests.at(test).group].hidden) {
        throw UserError(say("trace.hidden_test"));
    }
    engine::require_visible_driver(revision);
    const compile::Build build = engine::build_with_visible_tests(revision, solution);
    if (!build.program ||
        engine::tests_taken_out(build.program->source()).contains(problem.tests[test].unit_key)) {
        throw UserError(say("trace.test_not_built"));
    }
    const EditableSource editable(revision, solution, build.program->source());
    return Tracer(editable).trace(revision.tests().load(test), stop);
}

}  // namespace judge::explain
