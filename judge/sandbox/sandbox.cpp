#include "sandbox/sandbox.hpp"

#include <algorithm>
#include <cstdlib>

#include "base/error.hpp"
#include "sandbox/filter.hpp"
#include "sandbox/host_limits.hpp"
#include "sandbox/supervisor_process.hpp"
#include "sandbox/view.hpp"

namespace judge::sandbox {
namespace {

constexpr std::string_view kIsolationNames[] = {"full", "reduced", "none"};

std::string temporary_folder() {
    const char* chosen = std::getenv("TMPDIR");
    return chosen != nullptr && *chosen == '/' ? chosen : "/tmp";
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
    for (auto& [readable, supervisor] : idle_) {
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

    const Readable readable = std::move(request.readable);
    Order order;
    if (isolation_ != Isolation::kNone) {
        const std::pair key(request.policy, request.limits.allocation);
        order.filter = filters_.get(key, [&] { return build_filter(key.first, key.second); });
    }
    const Limits limits = request.limits;
    const Policy policy = request.policy;
    order.request = std::move(request);

    std::unique_ptr<SupervisorProcess> supervisor = take_supervisor(readable);
    Facts facts = supervisor->run(std::move(order), stop);
    if (!stop.stop_requested()) {
        require_fair_limits(facts, limits, policy);
    }
    const std::lock_guard lock(mutex_);
    idle_.emplace(readable, std::move(supervisor));
    return facts;
}

std::unique_ptr<SupervisorProcess> Sandbox::take_supervisor(const Readable& readable) {
    {
        const std::lock_guard lock(mutex_);
        if (auto idle = idle_.extract(readable)) {
            return std::move(idle.mapped());
        }
    }
    return std::make_unique<SupervisorProcess>(Setup{.isolation = isolation_,
                                                     .view = plan_view(readable, options_.secret),
                                                     .temporary_folder = temporary_folder(),
                                                     .newest_landlock = options_.newest_landlock});
}

}  // namespace judge::sandbox
