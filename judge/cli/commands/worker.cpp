#include <fmt/format.h>
#include <fmt/ranges.h>

#include <csignal>

#include "base/interrupt.hpp"
#include "cli/commands/commands.hpp"
#include "cli/serving.hpp"
#include "problem/unpacked.hpp"
#include "report/json_report.hpp"
#include "worker/cluster.hpp"

namespace judge::cli {
namespace {

// Workers on one machine share them. One that is wanted again is fetched again.
fs::path fetched_revisions(const Engine& engine) {
    fs::path folder = engine.cache.folder() / "revisions";
    for (const fs::directory_entry& problem : list_folder(folder)) {
        std::vector<fs::directory_entry> copies = list_folder(problem);
        std::ranges::sort(copies, std::greater(),
                          [](const auto& copy) { return copy.last_write_time(); });
        for (size_t i = 1; i < copies.size(); ++i) {
            if (std::error_code gone;
                fs::file_time_type::clock::now() - copies[i - 1].last_write_time() > 24h) {
                fs::remove_all(copies[i], gone);
            }
        }
    }
    return folder;
}

void announce_worker(Context& context, const store::Claimant& claimant,
                     const worker::WorkerRequirements& terms) {
    const std::vector<std::string> languages =
        claimant.languages.value_or(std::vector<std::string>());
    if (context.options().json) {
        context.out().print_json({{"schema", report::kReportSchema},
                                  {"worker", claimant.name},
                                  {"languages", languages}},
                                 /*on_one_line=*/true);
    } else {
        context.out().print(
            say("worker.ready", claimant.name, fmt::to_string(fmt::join(languages, ", "))));
    }
    for (const auto& [id, hash] : terms.languages) {
        if (std::ranges::count(languages, id) == 0) {
            context.err().print(say("worker.leaves", id), report::Style::kWarning);
        }
    }
}

int work_for_server(Context& context, const Arguments& arguments) {
    const std::unique_ptr<Store> store =
        store::open_postgres_store(arguments.get("--database"), store::Migrating::kNever);
    const worker::WorkerRequirements terms = worker::published_requirements(*store);
    const std::shared_ptr<const fs::path> definitions = problem::make_scratch_folder();
    if (arguments.has("--trust-languages") && !terms.languages_file.empty()) {
        fs::create_directory(*definitions / "problems");
        write_file(*definitions / "languages.json", terms.languages_file);
        context.use_course(*definitions);
    }
    Engine& engine = engine_for_serving(context);
    worker::JudgingOptions options =
        judging_options(context, arguments, *store, engine, worker::languages_under(terms, engine));
    options.on_heartbeat = [&, report = options.on_heartbeat] {
        const worker::WorkerRequirements now = worker::published_requirements(*store);
        if (interrupting_signal() != 0) {
            return;
        }
        if (now.version != terms.version || now.isolation < engine.sandbox.isolation() ||
            now.languages != terms.languages) {
            options.log(say("worker.terms_changed"));
            ::kill(::getpid(), SIGTERM);
        } else if (report) {
            report();
        }
    };
    announce_worker(context, options.claimant, terms);
    const std::unique_ptr<worker::Judging> judging =
        worker::start_judging(*store, engine, nullptr, fetched_revisions(engine), options);
    wait_until_readable(interrupt_fd());
    return kExitSuccess;
}

}  // namespace

CommandSpec worker_command() {
    OptionSpec database = database_option();
    database.required = true;
    database.help = say("help.worker.database");
    return {.name = "worker",
            .help = say("help.worker"),
            .options = {database,
                        workers_option(),
                        {"--name", "NAME", say("help.worker.name")},
                        {"--lease", "SECONDS", say("help.worker.lease")}},
            .flags = {{"--trust-languages", say("help.worker.trust")}},
            .run = work_for_server};
}

}  // namespace judge::cli
