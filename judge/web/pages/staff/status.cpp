// The queue and the workers, for people and for Prometheus.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "report/wording.hpp"
#include "web/handlers.hpp"
#include "worker/cluster.hpp"

namespace judge::web::handlers {
namespace {

constexpr size_t kWaitsMeasured = 200;
constexpr const char* kJobKinds[] = {"verdict", "run", "rejudge", "explanation", "delivery"};

// Of the latest submissions, from the shortest.
std::vector<Duration> recent_waits(Store& store) {
    std::vector<Duration> waits;
    for (const term::StoredSubmission& one : store.submissions({.limit = kWaitsMeasured})) {
        if (one.judged) {
            waits.emplace_back(std::max(0ms, *one.judged - one.time));
        }
    }
    std::ranges::sort(waits);
    return waits;
}

Duration quantile(const std::vector<Duration>& sorted, double share) {
    return sorted[static_cast<size_t>(share * static_cast<double>(sorted.size() - 1))];
}

std::string metric_label(std::string_view value) {
    return '"' + replace_all(replace_all(printable_line(value), "\\", "\\\\"), "\"", "\\\"") + '"';
}

}  // namespace

HttpResponse server_status(RequestContext& context) {
    Store& store = context.site.store;
    const std::vector<worker::WorkerReport> workers = worker::reported_workers(store);
    Json data{{"reloads", true}};
    std::set<std::string> warnings;
    for (const worker::WorkerReport& worker : workers) {
        data["workers"].push_back(
            {{"name", worker.name},
             {"places", worker.places},
             {"isolation", worker.isolation},
             {"languages", worker.languages.empty()
                               ? context.words(say("site.all"))
                               : fmt::to_string(fmt::join(worker.languages, " "))},
             {"pace", fmt::format("{:.1f} ms", to_seconds(worker.pace) * 1000)},
             {"time", time_data(worker.seen)},
             {"silent", worker::is_silent(worker)}});
        if (worker.is_slow) {
            warnings.insert(context.words(say("status.slow", worker.name)));
        }
    }
    for (const store::QueueRow& row : store.queue()) {
        data["queue"].push_back(
            {{"kind", context.words(say(std::string("status.kind.") +
                                        kJobKinds[static_cast<size_t>(row.kind)]))},
             {"language", row.language},
             {"running", row.is_running},
             {"count", row.count},
             {"wait", report::format_run_time(row.longest_wait)}});
        if (row.kind != store::Job::Kind::kDelivery &&
            std::ranges::none_of(workers, [&](const worker::WorkerReport& worker) {
                return !worker::is_silent(worker) &&
                       (row.language.empty() || worker.languages.empty() ||
                        std::ranges::count(worker.languages, row.language) != 0);
            })) {
            warnings.insert(context.words(say("status.nobody", row.language)));
        }
    }
    if (const std::vector<Duration> waits = recent_waits(store); !waits.empty()) {
        data["waits"] = context.words(say("status.waits", waits.size(),
                                          report::format_run_time(quantile(waits, 0.5)),
                                          report::format_run_time(waits.back())));
    }
    data["warnings"] = warnings;
    return context.page("status", say("status.title"), std::move(data));
}

HttpResponse health(RequestContext& context) try {
    context.site.store.get("");
    return {.content_type = "text/plain; charset=utf-8", .body = "ok\n"};
} catch (const JudgeError&) {
    return {.status = 503, .content_type = "text/plain; charset=utf-8", .body = "no database\n"};
}

HttpResponse metrics(RequestContext& context) {
    Store& store = context.site.store;
    std::string text;
    const auto family = [&](const char* name, const char* help) {
        text += fmt::format("# HELP {0} {1}\n# TYPE {0} gauge\n", name, help);
    };
    std::map<std::pair<size_t, bool>, std::int64_t> jobs;
    Duration longest{};
    for (const store::QueueRow& row : store.queue()) {
        jobs[{static_cast<size_t>(row.kind), row.is_running}] += row.count;
        longest =
            row.kind == store::Job::Kind::kVerdict ? std::max(longest, row.longest_wait) : longest;
    }
    family("judge_jobs", "Jobs in the queue.");
    for (size_t kind = 0; kind < std::size(kJobKinds); ++kind) {
        for (const bool is_running : {false, true}) {
            text += fmt::format("judge_jobs{{kind=\"{}\",state=\"{}\"}} {}\n", kJobKinds[kind],
                                is_running ? "running" : "waiting", jobs[{kind, is_running}]);
        }
    }
    family("judge_oldest_verdict_seconds",
           "How long the oldest submission without a verdict has waited.");
    text += fmt::format("judge_oldest_verdict_seconds {}\n", to_seconds(longest));
    family("judge_median_wait_seconds",
           "From handing in to the verdict, over the latest 200 submissions.");
    const std::vector<Duration> waits = recent_waits(store);
    text += fmt::format("judge_median_wait_seconds {}\n",
                        waits.empty() ? 0 : to_seconds(quantile(waits, 0.5)));
    const std::vector<worker::WorkerReport> workers = worker::reported_workers(store);
    family("judge_worker_places", "How many jobs a worker takes at once; 0 if it is silent.");
    for (const worker::WorkerReport& worker : workers) {
        text += fmt::format("judge_worker_places{{worker={}}} {}\n", metric_label(worker.name),
                            worker::is_silent(worker) ? 0 : worker.places);
    }
    family("judge_worker_pace_seconds", "The CPU time of one fixed task.");
    for (const worker::WorkerReport& worker : workers) {
        text += fmt::format("judge_worker_pace_seconds{{worker={}}} {}\n",
                            metric_label(worker.name), to_seconds(worker.pace));
    }
    return {.content_type = "text/plain; version=0.0.4; charset=utf-8", .body = text};
}

}  // namespace judge::web::handlers
