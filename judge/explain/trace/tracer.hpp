#pragma once

#include <stop_token>

#include "explain/localize/editable_source.hpp"
#include "explain/trace/trace.hpp"

namespace judge::explain {

// A longer input is not traced.
constexpr Bytes kMaxTracedInput = 256 * kKiB;

// A solution, built to tell what it does. Any number of threads may use it.
class Tracer {
public:
    // The solution must compile, and outlive this. A UserError says why it cannot be traced.
    explicit Tracer(const EditableSource& solution);

    // The start and the end of the run, held against a plain run. The same test gives the same
    // steps, unless the program is so slow that time runs out.
    Trace trace(const engine::TestCase& test, const std::stop_token& stop) const;

    // One quick run, with at most so many steps from its start. With none it only counts. It is not
    // held against a plain run.
    Trace glance(const engine::TestCase& test, size_t steps, const std::stop_token& stop) const;

private:
    struct Window;

    sandbox::Facts run(const compile::Program& program, const engine::TestCase& test,
                       const Window* window, const std::stop_token& stop) const;
    // With the facts of its run, if they are asked for.
    Trace record(const engine::TestCase& test, const Window& window, const std::stop_token& stop,
                 sandbox::Facts* kept = nullptr) const;

    const EditableSource& solution_;
    compile::Program program_;
};

}  // namespace judge::explain
