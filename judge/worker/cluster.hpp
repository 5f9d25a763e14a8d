#pragma once

// What the processes on one database know of each other.

#include "engine/engine.hpp"
#include "store/store.hpp"

namespace judge::worker {

// What a server asks of its workers.
struct WorkerRequirements {
    std::string version;
    sandbox::Isolation isolation = sandbox::Isolation::kNone;
    std::map<std::string, Digest> languages;  // each row's hash, by its id
    std::string languages_file;               // the course's; empty if it has none
};

void publish_requirements(Store& store, Engine& engine);
WorkerRequirements published_requirements(Store& store);
// The ids of the languages that are installed here, and defined as the server's are. Throws a
// UserError that says why, if this worker may do nothing.
std::vector<std::string> languages_under(const WorkerRequirements& terms, Engine& engine);

struct WorkerReport {
    std::string name;
    std::vector<std::string> languages;  // empty for all
    std::string isolation;
    unsigned places = 0;
    Duration pace{};  // the CPU time of a fixed task
    Timestamp seen;
    bool is_slow = false;
};

Duration measure_pace();

// Lists a worker in reported_workers(), from its first heartbeat until this is destroyed.
class WorkerListing {
public:
    WorkerListing(Store& store, WorkerReport report) : store_(store), report_(std::move(report)) {}
    WorkerListing(const WorkerListing&) = delete;
    ~WorkerListing();

    void heartbeat() const;

private:
    Store& store_;
    const WorkerReport report_;
};

// Those seen in the last hour.
std::vector<WorkerReport> reported_workers(Store& store);
// Those that take over half as long again as the median of the others.
void flag_slow_workers(std::vector<WorkerReport>& workers);
bool is_silent(const WorkerReport& worker);

// The machine's, and the process's number.
std::string default_worker_name();

}  // namespace judge::worker
