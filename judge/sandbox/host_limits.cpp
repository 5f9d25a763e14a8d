#include "sandbox/host_limits.hpp"

#include <sys/resource.h>

#include <csignal>

#include "base/error.hpp"
#include "base/strings.hpp"

namespace judge {

void require_fair_limits(const Facts& facts, const Limits& limits) {
    rlimit file_size{};
    checked(::getrlimit(RLIMIT_FSIZE, &file_size), "read a resource limit");
    const Bytes hard = file_size.rlim_max;
    if (hard <= limits.output && (facts.signal == SIGXFSZ || facts.output.size() >= hard)) {
        throw JudgeError(say("run.ulimit", "ulimit -H -f", format_size(hard)));
    }
}

}  // namespace judge
