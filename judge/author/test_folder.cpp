#include "author/test_folder.hpp"

#include "base/error.hpp"
#include "base/strings.hpp"
#include "problem/course/manifest.hpp"
#include "problem/course/run_files.hpp"
#include "problem/course/test_files.hpp"

namespace judge::author {
namespace {

std::string key_of_path(const fs::path& path) {
    return to_lower(fs::path(path).replace_extension().string());
}

// Whether the file is a test's NAME.json, or lies in its NAME.files or NAME.expected.
bool take_as_part(std::map<std::string, FoundTest>& parts, const fs::path& file) {
    fs::path folder;
    for (const fs::path& name : file.parent_path()) {
        folder /= name;
        if (const std::string ending = to_lower(name.extension().string());
            ending == problem::kFilesEnding || ending == problem::kExpectedEnding) {
            FoundTest& test = parts[key_of_path(folder)];
            (ending == problem::kFilesEnding ? test.files : test.expected_files) = folder;
            return true;
        }
    }
    if (to_lower(file.extension().string()) != ".json") {
        return false;
    }
    parts[key_of_path(file)].settings = file;
    return true;
}

std::vector<NamedBlob> open_all(const problem::Files& files) {
    std::vector<NamedBlob> opened;
    for (const auto& [name, path] : files) {
        opened.push_back({name, open_file(path, problem::kMaxTestFileSize)});
    }
    return opened;
}

}  // namespace

const std::string& FoundTest::first_path() const {
    return !pair.input.empty() ? pair.input
           : !settings.empty() ? settings
           : !files.empty()    ? files
                               : expected_files;
}

FoundTests find_tests_in(const problem::Unpacked& folder) {
    std::map<std::string, FoundTest> parts;
    std::vector<std::string> paths = folder.files();
    std::erase_if(paths, [&](const std::string& path) { return take_as_part(parts, path); });
    const problem::PairedFiles paired = problem::pair_test_files(paths);
    FoundTests found;
    std::set<std::string> bare_pairs;
    for (const problem::TestPair& pair : paired.pairs) {
        const auto own = parts.extract(key_of_path(pair.input));
        found.tests.push_back(own ? own.mapped() : FoundTest());
        found.tests.back().pair = pair;
        if (!own && !to_lower(pair.input).ends_with(".in")) {
            bare_pairs.insert(to_lower(pair.name));
        }
    }
    for (const std::string& path : paired.left) {
        const auto owner = parts.find(key_of_path(path));
        const bool is_answer = to_lower(path).ends_with(".ans") || to_lower(path).ends_with(".out");
        if (is_answer && owner != parts.end() && owner->second.pair.answer.empty()) {
            owner->second.pair.answer = path;
        } else {
            found.left.push_back(path);
        }
    }
    for (auto& [key, test] : parts) {
        test.pair.name = problem::plain_test_name(fs::path(test.first_path()).stem().string());
        if (bare_pairs.contains(to_lower(test.pair.name))) {
            throw UserError(say("record.whose_part", test.first_path(), test.pair.name));
        }
        if (test.files.empty() && test.expected_files.empty() && test.pair.answer.empty() &&
            !problem::describes_a_run(folder.root() / test.settings)) {
            found.left.push_back(test.settings);
        } else {
            found.tests.push_back(std::move(test));
        }
    }
    std::ranges::stable_sort(found.tests, natural_less, [](const FoundTest& test) {
        return std::string_view(test.pair.name);
    });
    return found;
}

NewTest read_found_test(const Problem& problem, const fs::path& root, const FoundTest& found) try {
    const auto read = [&](const std::string& name) {
        return open_file(root / name, problem::kMaxTestFileSize);
    };
    const auto read_folder = [&](const std::string& name) {
        return open_all(name.empty() ? problem::Files() : problem::list_run_files(root / name));
    };
    NewTest test{.input = {found.first_path(),
                           found.pair.input.empty() ? Blob::of("") : read(found.pair.input)}};
    if (!found.pair.answer.empty()) {
        test.answer = {found.pair.answer, read(found.pair.answer)};
    }
    problem::Test stated{.answer = found.pair.answer,
                         .judges_output = test.answer || found.expected_files.empty()};
    if (!found.settings.empty()) {
        problem::read_test_settings(root / found.settings, problem, stated);
        test.settings = Json::parse(Settings::load(root / found.settings).dump());
    }
    test.run = {.checker_args = stated.checker_args,
                .time_limit = stated.time_limit,
                .memory_limit = stated.memory_limit,
                .args = stated.args,
                .files = read_folder(found.files),
                .expected_files = read_folder(found.expected_files),
                .status = stated.status,
                .judges_output = stated.judges_output};
    test.is_stated =
        test.answer || !found.expected_files.empty() || test.settings.contains("status");
    return test;
} catch (const JudgeError& error) {  // the files are not yet the problem's
    throw UserError(error.text());
}

}  // namespace judge::author
