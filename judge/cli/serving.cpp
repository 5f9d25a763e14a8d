#include "cli/serving.hpp"

#include <future>

#include "base/priority.hpp"
#include "worker/cluster.hpp"

namespace judge::cli {

OptionSpec data_option() {
    return {"--data", "DIR", say("help.serve.data")};
}

OptionSpec database_option() {
    return {"--database", "URL", say("help.serve.database")};
}

OptionSpec workers_option() {
    return {"--workers", "N", say("help.serve.workers")};
}

// The engine starts a supervisor that later runs programs, so that needs the workers' priority.
Engine& engine_for_serving(Context& context) {
    if (context.options().isolation == sandbox::Isolation::kNone) {
        throw UserError(say("serve.needs_isolation"));
    }
    return *std::async(std::launch::async, [&] {
                yield_to_pages();
                return &context.engine();
            }).get();
}

worker::JudgingOptions judging_options(Context& context, const Arguments& arguments, Store& store,
                                       Engine& engine,
                                       const std::optional<std::vector<std::string>>& languages) {
    constexpr size_t kMostWorkers = 1024;
    constexpr size_t kLongestLease = 3600;
    worker::JudgingOptions options{
        .workers = static_cast<unsigned>(parse_count(
            "--workers",
            arguments.find("--workers").value_or(std::to_string(context.options().jobs)), 0,
            kMostWorkers)),
        .log =
            [&context, mutex = std::make_shared<std::mutex>()](const Text& fault) {
                const std::lock_guard lock(*mutex);
                context.err().print("judge: " + fault);
            },
        .claimant = {arguments.find("--name").value_or(worker::default_worker_name()), languages}};
    if (store.is_shared()) {
        options.claimant.lease = std::chrono::seconds(
            parse_count("--lease", arguments.find("--lease").value_or("30"), 1, kLongestLease));
    }
    if (options.workers != 0) {
        const worker::WorkerReport report{options.claimant.name,
                                          languages.value_or(std::vector<std::string>()),
                                          std::string(sandbox::name_of(engine.sandbox.isolation())),
                                          options.workers, worker::measure_pace()};
        options.on_heartbeat = [listing = std::make_shared<worker::WorkerListing>(store, report)] {
            listing->heartbeat();
        };
    }
    return options;
}

}  // namespace judge::cli
