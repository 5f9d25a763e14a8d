#include "worker/cluster.hpp"

#include <ctime>

#include "base/json.hpp"
#include "base/version.hpp"

namespace judge::worker {
namespace {

constexpr const char* kWorkerKeys = "passing/worker/";
constexpr const char* kRequirementsKey = "passing/terms";

// Two builds of one version number may judge differently.
std::string exact_version() {
    return std::string(judge_version()) + "+" + judge_build_id().substr(0, 8);
}

Duration thread_time() {
    timespec time{};
    ::clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return std::chrono::duration_cast<Duration>(time.tv_sec * 1s + time.tv_nsec * 1ns);
}

}  // namespace

void publish_requirements(Store& store, Engine& engine) {
    const fs::path file = engine.options.course_root / "languages.json";
    Json terms{{"version", exact_version()},
               {"isolation", engine.sandbox.isolation()},
               {"file", fs::exists(file) ? read_text_file(file, kMiB) : ""}};
    for (const Language& language : engine.languages.all()) {
        terms["languages"][language.id] = language.row_hash;
    }
    store.put(kRequirementsKey, pack_json(terms));
}

WorkerRequirements published_requirements(Store& store) {
    const std::optional<std::string> packed = store.get(kRequirementsKey);
    if (!packed) {
        throw UserError(say("store.not_served"));
    }
    const Json terms = unpack_json(*packed);
    return {terms.at("version"), terms.at("isolation"), terms.at("languages"), terms.at("file")};
}

std::vector<std::string> languages_under(const WorkerRequirements& terms, Engine& engine) {
    if (terms.version != exact_version()) {
        throw UserError(say("worker.version", exact_version(), terms.version));
    }
    if (engine.sandbox.isolation() > terms.isolation) {
        throw UserError(say("worker.isolation", sandbox::name_of(engine.sandbox.isolation()),
                            sandbox::name_of(terms.isolation)));
    }
    std::vector<std::string> ids;
    for (const Language& language : engine.languages.all()) {
        try {
            if (const auto row = terms.languages.find(language.id);
                row != terms.languages.end() && row->second == language.row_hash) {
                engine.compiler.toolchain(language);
                ids.push_back(language.id);
            }
        } catch (const JudgeError&) {
            // Another worker may have it.
        }
    }
    if (ids.empty()) {
        throw UserError(say("worker.no_language"));
    }
    return ids;
}

Duration measure_pace() {
    Duration best = Duration::max();
    for (int round = 0; round < 5; ++round) {
        const Duration start = thread_time();
        std::vector<std::uint32_t> numbers(50'000);
        std::uint32_t state = 1;
        std::ranges::generate(numbers, [&] { return state = state * 1'664'525 + 1'013'904'223; });
        std::ranges::sort(numbers);
        best = std::min(best, thread_time() - start + Duration(numbers.front() % 2));
    }
    return best;
}

WorkerListing::~WorkerListing() {
    try {
        store_.put(kWorkerKeys + hash_of(report_.name), "", Timestamp());
    } catch (const std::exception&) {
        // It is shown as silent until its entry expires.
    }
}

void WorkerListing::heartbeat() const {
    store_.change(
        kWorkerKeys + hash_of(report_.name),
        [&](std::string& value, Timestamp now) {
            value = pack_json({{"name", report_.name},
                               {"languages", report_.languages},
                               {"isolation", report_.isolation},
                               {"places", report_.places},
                               {"pace", report_.pace.count()},
                               {"seen", now.time_since_epoch().count()}});
        },
        time_now() + 1h);
}

std::vector<WorkerReport> reported_workers(Store& store) {
    std::vector<WorkerReport> workers;
    for (const auto& [key, packed] : store.get_under(kWorkerKeys)) {
        const Json json = unpack_json(packed);
        workers.push_back({json.at("name"), json.at("languages"), json.at("isolation"),
                           json.at("places"), Duration(json.at("pace").get<std::int64_t>()),
                           Timestamp(json.at("seen").get<std::int64_t>() * 1ms)});
    }
    std::ranges::sort(workers, {}, &WorkerReport::name);
    flag_slow_workers(workers);
    return workers;
}

void flag_slow_workers(std::vector<WorkerReport>& workers) {
    for (WorkerReport& worker : workers) {
        std::vector<Duration> others;
        for (const WorkerReport& other : workers) {
            if (&other != &worker) {
                others.push_back(other.pace);
            }
        }
        std::ranges::sort(others);
        worker.is_slow = !others.empty() && 2 * worker.pace > 3 * others[(others.size() - 1) / 2];
    }
}

bool is_silent(const WorkerReport& worker) {
    return time_now() - worker.seen > 1min;
}

std::string default_worker_name() {
    std::array<char, 256> host{};
    ::gethostname(host.data(), host.size() - 1);
    return std::string(host.data()) + ":" + std::to_string(::getpid());
}

}  // namespace judge::worker
