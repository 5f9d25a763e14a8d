#pragma once

#include "engine/tools.hpp"

namespace judge::engine {

struct TestHashes {
    Digest input;
    Digest answer;
    Digest given;  // see TestCase::given_hash()
    Digest rest;   // of its arguments, files and status; empty if it is only stdin and stdout
};

// The tests as programs get them: tidied if a person saved them, built if they are generated. Any
// number of threads may use it. A test that cannot be had causes a JudgeError.
class TestSet {
public:
    TestSet(const Engine& engine, const Problem& problem, Tools& tools)
        : cache_(engine.cache), problem_(problem), tools_(tools) {}

    // Cheap: it builds no test, and reads no big file twice.
    const TestHashes& hashes(size_t test) { return entry(test).hashes; }
    TestCase load(size_t test);

    // Runs the generator and the reference. It pays no heed to the recipe's hashes.
    TestCase build(const problem::Recipe& recipe);
    // Throws if today's generator or reference no longer gives a generated test as it is pinned.
    // With `recall`, an earlier check of the same programs counts.
    void check_pins(size_t test, bool recall);

private:
    struct StoredFile {
        Digest hash;
        std::string version;  // of the file that was hashed
        bool is_tidy = false;
        std::optional<std::string> text;  // of a tiny file, tidied
    };
    struct Entry {
        TestHashes hashes;
        StoredFile input;
        StoredFile answer;
        std::vector<StoredFile> files;
        std::vector<StoredFile> expected_files;
    };
    enum class Side { kAnswer, kInput, kExactAnswer, kBytes };

    Side answer_side(const problem::Test& test) const;
    const Entry& entry(size_t test);
    Entry examine(const problem::Test& test);
    StoredFile examine(const fs::path& path, Side side);
    Blob tidy(const Blob& file, const fs::path& path, Side side);
    Blob reopen(const StoredFile& stored, const fs::path& path, Side side);
    TestCase load_generated(size_t test);
    TestCase build_pinned(size_t test);
    Digest recipe_key(const problem::Recipe& recipe);

    const Cache& cache_;
    const Problem& problem_;
    Tools& tools_;
    Memo<size_t, Entry> entries_;
    Memo<size_t, bool> generated_;
};

}  // namespace judge::engine
