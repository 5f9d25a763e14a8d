#include "sandbox/sandbox.hpp"

#include <algorithm>
#include <cstdlib>

#include "base/error.hpp"
#include "base/resources.hpp"
#include "sandbox/filter.hpp"
#include "sandbox/host_limits.hpp"
#include "sandbox/supervisor_process.hpp"
#include "sandbox/view.hpp"

namespace judge::sandbox {

Resources sandbox_programs();

namespace {

constexpr std::string_view kIsolationNames[] = {"full", "reduced", "none"};

std::string temporary_folder() {
    const char* chosen = std::getenv("TMPDIR");
    return chosen != nullptr && *chosen == '/' ? chosen : "/tmp";
}

const Blob& fork_library() {
    static const Blob library =
        Blob::of(find_resource(sandbox_programs(), "libjudge-forks.so")).sealed_copy();
    return library;
}

// A forked run is watched as one process, so the filter must keep it from having children.
bool can_be_forked(const Request& request, Isolation isolation) {
    const std::vector<std::string>& start = request.fork_server.command;
    return !start.empty() && request.policy == Policy::kSolution && isolation != Isolation::kNone &&
           request.links.empty() &&
           std::ranges::mismatch(start, request.command).in1 == start.end();
}

}  // namespace

std::string_view name_of(Isolation isolation) {
    return kIsolationNames[static_cast<size_t>(isolation)];
}

std::optional<Isolation> parse_isolation(std::string_view name) {
    for (const Isolation level : {Isolation::kFull, Isolation::kReduced, Isolation::kNone}) {
        if (name == name_of(level)) {
            return level;
        }
    }
    return std::nullopt;
}

Sandbox::Sandbox(SandboxOptions options) : options_(std::move(options)) {
    options_.secret.emplace_back(temporary_folder());  // it holds other runs' scratch folders
    Text reasons;
    for (const Isolation level : options_.isolation
                                     ? std::vector{*options_.isolation}
                                     : std::vector{Isolation::kFull, Isolation::kReduced}) {
        try {
            try_level(level);
            return;
        } catch (const std::exception& error) {
            failed_levels_[level] = error.what();
            reasons = reasons + say("isolation.failed", name_of(level), error.what()) + "\n";
        }
    }
    throw JudgeError(reasons + say("isolation.advice"));
}

Sandbox::~Sandbox() {
    for (auto& [specialty, supervisor] : idle_) {
        supervisor->dismiss();
    }
}

// Some systems grant a namespace and then refuse a mount in it, or refuse only the filter. So a
// level counts as working when a program has run at it.
void Sandbox::try_level(Isolation level) {
    isolation_ = level;
    idle_.clear();
    const Facts facts = run({.command = {"/bin/true"}, .policy = Policy::kTool});
    if (!facts.exited_with(0)) {
        throw JudgeError("a trivial program failed in the sandbox: " + facts.error_output);
    }
}

Facts Sandbox::run(Request request, const std::stop_token& stop) {
    Facts facts = run_until(std::move(request), stop);
    if (stop.stop_requested()) {
        throw Interrupted();
    }
    return facts;
}

Facts Sandbox::run_until(Request request, const std::stop_token& stop) {
    if (request.policy == Policy::kTool) {
        // Solutions lack it: mapping it gives memory that does not count as resident.
        request.readable.emplace_back("/dev/zero");
    }
    // An empty blob reaches the supervisor without a descriptor to link to.
    const auto is_empty = [](const NamedBlob& link) { return link.content.empty(); };
    std::ranges::copy_if(request.links, std::back_inserter(request.files), is_empty);
    std::erase_if(request.links, is_empty);

    Order order;
    if (can_be_forked(request, isolation_)) {
        order.fork_library = fork_library();
    } else {
        request.fork_server = {};
    }
    const Specialty specialty{std::move(request.readable), request.fork_server.command};
    if (isolation_ != Isolation::kNone) {
        const std::pair key(request.policy, request.limits.allocation);
        order.filter = filters_.get(key, [&] { return build_filter(key.first, key.second); });
    }
    const Limits limits = request.limits;
    const Policy policy = request.policy;
    order.request = std::move(request);

    std::unique_ptr<SupervisorProcess> supervisor = take_supervisor(specialty);
    Facts facts = supervisor->run(std::move(order), stop);
    if (!stop.stop_requested()) {
        require_fair_limits(facts, limits, policy);
    }
    const std::lock_guard lock(mutex_);
    idle_.emplace(specialty, std::move(supervisor));
    return facts;
}

std::unique_ptr<SupervisorProcess> Sandbox::take_supervisor(const Specialty& specialty) {
    {
        const std::lock_guard lock(mutex_);
        if (auto idle = idle_.extract(specialty)) {
            return std::move(idle.mapped());
        }
    }
    return std::make_unique<SupervisorProcess>(
        Setup{.isolation = isolation_,
              .view = plan_view(specialty.first, options_.secret),
              .temporary_folder = temporary_folder(),
              .newest_landlock = options_.newest_landlock});
}

}  // namespace judge::sandbox
