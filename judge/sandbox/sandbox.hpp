#pragma once

#include <limits>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <stop_token>

#include "base/files.hpp"
#include "base/parallel.hpp"
#include "sandbox/request.hpp"

namespace judge::sandbox {

class SupervisorProcess;

std::string_view name_of(Isolation isolation);
std::optional<Isolation> parse_isolation(std::string_view name);

struct SandboxOptions {
    std::optional<Isolation> isolation;  // if absent, the better of `full` and `reduced` that works
    std::vector<fs::path> secret;        // unreadable even if they lie among the system's files
    int newest_landlock = std::numeric_limits<int>::max();  // lower to act as an older kernel
};

// Runs programs in isolation and reports what they did. Any number of threads may use it at once.
class Sandbox {
public:
    // Tries the whole set-up. Throws a JudgeError that says what to do if no allowed level works.
    explicit Sandbox(SandboxOptions options);
    ~Sandbox();

    Isolation isolation() const { return isolation_; }
    // Why each better level was passed over.
    const std::map<Isolation, std::string>& failed_levels() const { return failed_levels_; }

    // Throws for a fault of the sandbox, never for one of the program; Interrupted if stopped.
    Facts run(Request request, const std::stop_token& stop = {});
    // The same, but if stopped it returns the facts of a program that was killed.
    Facts run_until(Request request, const std::stop_token& stop);

private:
    // What a supervisor can read, and the command of its fork server.
    using Specialty = std::pair<std::vector<std::string>, std::vector<std::string>>;

    void try_level(Isolation level);
    std::unique_ptr<SupervisorProcess> take_supervisor(const Specialty& specialty);

    SandboxOptions options_;
    Isolation isolation_ = Isolation::kNone;
    std::map<Isolation, std::string> failed_levels_;
    Memo<std::pair<Policy, Bytes>, std::string> filters_;
    std::mutex mutex_;
    std::multimap<Specialty, std::unique_ptr<SupervisorProcess>> idle_;
};

}  // namespace judge::sandbox

namespace judge {
using sandbox::Sandbox;
}
