#pragma once

// Snapshots in a shared store, from which every server and worker gets the one that serves.

#include "store/store.hpp"

namespace judge::worker {

struct PublishedSnapshot {
    Digest stamp;  // of the course's files
    Digest hash;   // of its zip
};

std::optional<PublishedSnapshot> published_snapshot(Store& store, const std::string& problem);
// The folder's name is its stamp.
void publish_snapshot(Store& store, const std::string& problem, const fs::path& folder);
// The problem has a new id. For an hour, a worker with a job under the old one still finds it.
void retire_snapshot(Store& store, const std::string& problem);
std::optional<PublishedSnapshot> retired_snapshot(Store& store, const std::string& problem);
// Into a folder, unless that exists. It appears whole.
void fetch_snapshot(Store& store, const Digest& hash, const fs::path& folder);

}  // namespace judge::worker
