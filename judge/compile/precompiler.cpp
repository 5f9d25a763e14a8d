#include "compile/precompiler.hpp"

#include "compile/invocation.hpp"

namespace judge::compile {
namespace {

constexpr std::string_view kHeaderKind = "headers";
// A build costs about what three or four uses save. It saves far less where a shorter start of the
// preamble is precompiled already.
constexpr size_t kSightingsForFirst = 3;
constexpr size_t kSightingsForLonger = 12;

Digest key_of_preamble(const Toolchain& toolchain, const Preamble& preamble) {
    return key_of(toolchain.identity, text_of_preamble(preamble));
}

}  // namespace

void Precompiled::add_to(sandbox::Request& request) const {
    request.files.push_back({std::string(kPreambleFile), Blob::of(text_of_preamble(preamble))});
    if (!content.empty()) {
        request.links.push_back({std::string(kPreambleFile) + ".gch", content});
    }
}

// The caller holds the mutex.
Precompiler::Entry& Precompiler::entry_of(const Toolchain& toolchain, const Preamble& preamble) {
    const Digest key = key_of_preamble(toolchain, preamble);
    Entry& entry = entries_[key];
    if (!entry.content) {
        entry.content = cache_.get(kHeaderKind, key);
    }
    return entry;
}

std::optional<Precompiled> Precompiler::find(const Toolchain& toolchain, const Preamble& preamble) {
    std::unique_lock lock(mutex_);
    std::optional<Precompiled> found;
    std::vector<std::pair<Preamble, Entry*>> missing;  // the longest first
    bool shorter_is_coming = false;
    for (Preamble start = preamble; !start.empty() && !found; start.pop_back()) {
        Entry& entry = entry_of(toolchain, start);
        if (entry.content) {
            found = {start, *entry.content};
        } else {
            ++entry.sightings;
            shorter_is_coming |= entry.claimed;
            missing.emplace_back(start, &entry);
        }
    }
    const size_t enough = found || shorter_is_coming ? kSightingsForLonger : kSightingsForFirst;
    for (const auto& [start, entry] : missing) {
        if (entry->claimed) {
            break;
        }
        const auto expected = expected_.find(start);
        if (std::max(entry->sightings, expected == expected_.end() ? 0 : expected->second.size()) >=
            enough) {
            entry->claimed = true;
            lock.unlock();
            const bool built = build(toolchain, start);
            lock.lock();
            found = built ? Precompiled{start, *entry->content} : found;
            break;
        }
    }
    return !found && preamble == Preamble{std::string(kLeanHeader)} ? Precompiled{preamble} : found;
}

void Precompiler::expect(const Source& source) {
    if (source.units.size() == 1) {
        const std::lock_guard lock(mutex_);
        expected_[preamble_of(source.units.front().text)].insert(source.hash);
    }
}

bool Precompiler::has_missed(const Toolchain& toolchain, const Preamble& preamble) {
    const std::lock_guard lock(mutex_);
    const auto entry = entries_.find(key_of_preamble(toolchain, preamble));
    return entry != entries_.end() && !entry->second.content;
}

bool Precompiler::build(const Toolchain& toolchain, const Preamble& preamble) {
    if (const std::lock_guard lock(mutex_); entry_of(toolchain, preamble).content) {
        return true;
    }
    const Source source{.units = {{std::string(kPreambleFile), text_of_preamble(preamble)}}};
    sandbox::Request request = build_request(toolchain, toolchain.language->precompile, source);
    request.limits.cpu *= 4;
    request.limits.wall *= 4;
    request.limits.output = request.limits.scratch = kGiB / 2;
    sandbox::Facts facts;
    try {
        facts = sandbox_.run(std::move(request));
    } catch (const JudgeError&) {
        return false;  // a machine with no room for this may have enough for a plain build
    }
    // A header's warnings belong in each build's own messages, so one that warns is not used.
    if (!facts.exited_with(0) || !facts.error_output.empty() || facts.files.size() != 1) {
        return false;
    }
    const Digest key = key_of_preamble(toolchain, preamble);
    // This may end after the command that asked for it, and must not bring back a removed cache.
    if (fs::exists(cache_.folder())) {
        cache_.put(kHeaderKind, key, facts.files.front().content);
    }
    const Blob content = cache_.get(kHeaderKind, key).value_or(facts.files.front().content);
    const std::lock_guard lock(mutex_);
    entries_[key].content = content;
    return true;
}

}  // namespace judge::compile
