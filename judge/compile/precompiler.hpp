#pragma once

#include <map>
#include <mutex>
#include <optional>

#include <set>
#include "compile/preamble.hpp"
#include "compile/source.hpp"
#include "compile/toolchain.hpp"

namespace judge::compile {

// Where a build finds the preamble; the compiler looks for its precompiled form beside it.
constexpr std::string_view kPreambleFile = "support/preamble.h";

struct Precompiled {
    Preamble preamble;
    Blob content;  // empty for the lean header until it is built: it saves time as text too

    // Adds both files to a build.
    void add_to(sandbox::Request& request) const;
};

// Precompiled headers. Each is built from nothing but the names of standard headers, so no
// submission can shape another's build. Any number of threads may use it.
class Precompiler {
public:
    Precompiler(Sandbox& sandbox, const Cache& cache) : sandbox_(sandbox), cache_(cache) {}

    // The longest start of the preamble that is precompiled. It builds one only when this process
    // has met it often enough for that to pay, and never waits for another thread's build.
    std::optional<Precompiled> find(const Toolchain& toolchain, const Preamble& preamble);

    // A source that is about to be built, so that find() need not wait to meet it.
    void expect(const Source& source);

    // Whether find() was asked for this, and had less to give.
    bool has_missed(const Toolchain& toolchain, const Preamble& preamble);

    // Builds it, unless it is cached. False if the compiler refuses it.
    bool build(const Toolchain& toolchain, const Preamble& preamble);

private:
    struct Entry {
        size_t sightings = 0;
        bool claimed = false;  // by a thread that builds it, or failed to
        std::optional<Blob> content;
    };

    Entry& entry_of(const Toolchain& toolchain, const Preamble& preamble);

    Sandbox& sandbox_;
    const Cache& cache_;
    std::mutex mutex_;
    std::map<Digest, Entry> entries_;
    std::map<Preamble, std::set<Digest>> expected_;  // the sources' hashes
};

}  // namespace judge::compile
