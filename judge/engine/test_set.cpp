#include "engine/test_set.hpp"

#include <ctime>

#include <fmt/format.h>
#include "base/strings.hpp"
#include "problem/comparison.hpp"
#include "problem/tidy.hpp"

namespace judge::engine {
namespace {

constexpr std::string_view kGeneratedKind = "tests";
constexpr std::string_view kFileHashKind = "hashes";
constexpr Bytes kTinyFileSize = 512;
constexpr Bytes kBigFileSize = 256 * kKiB;
// The coarsest step of a file system's clock. A file changed more recently could change again and
// keep its time stamps.
constexpr std::time_t kSettledSeconds = 2;

// Changes whenever the content does, since nobody can set a change time. Empty if it cannot be
// trusted yet, or if the file is quicker to hash than to look up.
Digest stamp_of(const Blob& file) {
    struct stat status {};
    if (file.size() < kBigFileSize || ::fstat(file.fd(), &status) != 0 ||
        std::time(nullptr) - status.st_ctime <= kSettledSeconds) {
        return "";
    }
    return key_of(status.st_dev, status.st_ino, status.st_size, status.st_ctim.tv_sec,
                  status.st_ctim.tv_nsec, status.st_mtim.tv_sec, status.st_mtim.tv_nsec);
}

// Tells one saving of a file from the next.
std::string version_of(const Blob& file) {
    struct stat status {};
    checked(::fstat(file.fd(), &status), "examine a test");
    return fmt::format("{} {} {}.{}", status.st_ino, status.st_size, status.st_mtim.tv_sec,
                       status.st_mtim.tv_nsec);
}

Blob open_test_file(const fs::path& path) {
    if (fs::exists(path) && !fs::is_regular_file(path)) {
        throw JudgeError(say("test.not_a_file", path.string()));
    }
    return open_file(path, problem::kMaxTestFileSize);
}

}  // namespace

TestSet::Side TestSet::answer_side(const problem::Test& test) const {
    return !problem_.checker && problem::mode_of(problem_, test) == "exact" ? Side::kExactAnswer
                                                                            : Side::kAnswer;
}

const TestSet::Entry& TestSet::entry(size_t test) {
    return entries_.get(test, [&] {
        const problem::Test& files = problem_.tests.at(test);
        Entry found;
        if (files.recipe) {
            found.hashes = {files.recipe->input_hash, files.recipe->answer_hash};
        } else if (!files.unit_key.empty()) {
            found.hashes = {hash_of(files.unit_key), hash_of(std::string_view())};
        } else {
            found = examine(files);
        }
        TestHashes& hashes = found.hashes;
        const auto words_of = [](const problem::Files& named,
                                 const std::vector<StoredFile>& stored) {
            std::vector<std::string> words;
            for (const auto& [name, path] : named) {
                words.insert(words.end(), {name, stored[words.size() / 2].hash});
            }
            return words;
        };
        hashes.given = hash_of_given(hashes.input, files.args, words_of(files.files, found.files));
        if (files.is_command() || files.status != 0) {
            hashes.rest = key_of(hashes.given, words_of(files.expected_files, found.expected_files),
                                 files.status.value_or(-1), files.judges_output);
        }
        return found;
    });
}

TestSet::Entry TestSet::examine(const problem::Test& test) try {
    if (test.answer.empty() && test.judges_output) {
        throw JudgeError(
            say("test.no_answer", test.input.empty() ? test.name : test.input.string()));
    }
    Entry found{.input = examine(test.input, Side::kInput),
                .answer = examine(test.answer, answer_side(test))};
    found.hashes = {std::move(found.input.hash), std::move(found.answer.hash)};
    for (const auto& [name, path] : test.files) {
        found.files.push_back(examine(path, Side::kBytes));
    }
    for (const auto& [name, path] : test.expected_files) {
        found.expected_files.push_back(examine(path, Side::kBytes));
    }
    return found;
} catch (const UserError& error) {  // a test is not the caller's file
    throw JudgeError(error.text());
}

TestSet::StoredFile TestSet::examine(const fs::path& path, Side side) {
    if (path.empty()) {
        return {.hash = hash_of(std::string_view()), .text = ""};
    }
    const Blob file = open_test_file(path);
    const std::string version = version_of(file);
    const Digest stamp = stamp_of(file);
    const Digest key = key_of(stamp, static_cast<int>(side));
    if (const auto hash = stamp.empty() ? std::nullopt : cache_.get_text(kFileHashKind, key)) {
        return {.hash = *hash, .version = version, .is_tidy = true};
    }
    const Blob content = tidy(file, path, side);
    StoredFile stored{.hash = hash_of(content), .is_tidy = content.fd() == file.fd()};
    if (content.size() <= kTinyFileSize) {
        stored.text = content.text();
    } else {
        stored.version = version;
    }
    // Whether stray blanks stay is up to the validator, which the stamp does not cover.
    if (!stamp.empty() && stored.is_tidy &&
        (side != Side::kInput || !problem::may_have_stray_blanks(file))) {
        cache_.put_text(kFileHashKind, key, stored.hash);
    }
    return stored;
}

Blob TestSet::tidy(const Blob& file, const fs::path& path, Side side) {
    if (side == Side::kBytes) {
        return file;
    }
    Blob plain = problem::with_plain_line_ends(file, path.string(), side != Side::kExactAnswer);
    if (side != Side::kInput || problem_.tests_are_exact || !tools_.validators().exist() ||
        !problem::may_have_stray_blanks(plain)) {
        return plain;
    }
    const Tools::Admitted admitted = tools_.admit_input(plain, path.string());
    // An invalid input stays as it is, so that the complaint about it counts the file's own lines.
    return admitted.complaint ? plain : admitted.input;
}

Blob TestSet::reopen(const StoredFile& stored, const fs::path& path, Side side) {
    if (stored.text) {
        return Blob::of(*stored.text);
    }
    try {
        const Blob file = open_test_file(path);
        if (version_of(file) != stored.version) {
            throw JudgeError(say("test.changed", path.string()));
        }
        return stored.is_tidy ? file : tidy(file, path, side);
    } catch (const UserError& error) {
        throw JudgeError(error.text());
    }
}

TestCase TestSet::load(size_t test) {
    const problem::Test& files = problem_.tests.at(test);
    TestCase data;
    if (files.recipe) {
        data = load_generated(test);
    } else if (!files.unit_key.empty()) {
        data = {Blob::of(files.unit_key), Blob::of("")};
    } else {
        const Entry& stored = entry(test);
        data = {reopen(stored.input, files.input, Side::kInput),
                reopen(stored.answer, files.answer, answer_side(files))};
        for (const auto& [name, path] : files.files) {
            data.files.push_back(
                {name, reopen(stored.files[data.files.size()], path, Side::kBytes)});
        }
        for (const auto& [name, path] : files.expected_files) {
            const StoredFile& file = stored.expected_files[data.expected_files.size()];
            data.expected_files.push_back({name, reopen(file, path, Side::kBytes)});
        }
    }
    data.args = files.args;
    data.status = files.status;
    data.judges_output = files.judges_output;
    data.checker_args = files.checker_args;
    data.time_limit = files.time_limit;
    data.memory_limit = files.memory_limit;
    return data;
}

TestCase TestSet::build(const problem::Recipe& recipe) {
    const Blob input = tools_.generate(recipe.args);
    return {input, tools_.solve(input)};
}

// Generated files are cached under their pinned hashes, so using them needs no generator.
TestCase TestSet::load_generated(size_t test) {
    const problem::Recipe& recipe = *problem_.tests[test].recipe;
    const auto from_cache = [&]() -> std::optional<TestCase> {
        const std::optional<Blob> input = cache_.get(kGeneratedKind, recipe.input_hash);
        const std::optional<Blob> answer = cache_.get(kGeneratedKind, recipe.answer_hash);
        return input && answer ? std::optional(TestCase{*input, *answer}) : std::nullopt;
    };
    std::optional<TestCase> data = from_cache();
    if (!data) {
        // Of several threads that want it, one builds it.
        generated_.get(test, [&] {
            data = build_pinned(test);
            return true;
        });
        data = data ? data : from_cache();
    }
    return data ? *data : build_pinned(test);
}

TestCase TestSet::build_pinned(size_t test) {
    const std::string& name = problem_.tests[test].name;
    const problem::Recipe& recipe = *problem_.tests[test].recipe;
    TestCase data = build(recipe);
    if (hash_of(data.input) != recipe.input_hash) {
        throw JudgeError(say("test.input_unpinned", name, problem_.id));
    }
    if (hash_of(data.answer) != recipe.answer_hash) {
        throw JudgeError(say("test.answer_unpinned", name, problem_.id));
    }
    cache_.put(kGeneratedKind, recipe.input_hash, data.input);
    cache_.put(kGeneratedKind, recipe.answer_hash, data.answer);
    cache_.put_text(kFileHashKind, recipe_key(recipe), "");
    return data;
}

Digest TestSet::recipe_key(const problem::Recipe& recipe) {
    return key_of(tools_.program("generator", problem_.generator).key(),
                  tools_.program("reference", problem_.reference).key(), recipe.args,
                  recipe.input_hash, recipe.answer_hash);
}

void TestSet::check_pins(size_t test, bool recall) {
    const std::optional<problem::Recipe>& recipe = problem_.tests.at(test).recipe;
    if (recipe && !(recall && cache_.get_text(kFileHashKind, recipe_key(*recipe)))) {
        build_pinned(test);
    }
}

}  // namespace judge::engine
