#pragma once

#include <gtest/gtest.h>

#include <map>
#include <string>
#include <vector>

#include "base/files.hpp"
#include "base/json.hpp"
#include "tests/e2e/programs.hpp"
#include "tests/support/process.hpp"
#include "tests/support/temp_folder.hpp"

namespace judge::tests {

using Words = std::vector<std::string>;

// How one call of the judge ended.
struct Call : ProcessResult {
    Json json() const { return Json::parse(out); }
    // Both streams, with each run of blanks as one space, so that line breaks do not matter.
    std::string text() const;
};

// Each prints all that there is to see when it fails.
testing::AssertionResult has(const std::string& text, const std::string& part);
testing::AssertionResult lacks(const std::string& text, const std::string& part);
testing::AssertionResult ends(const Call& call, int exit_status, const Words& parts = {});
// For a result in JSON. `part` is looked for in the message of the first test that failed.
testing::AssertionResult earns(const Json& result, const std::string& verdict,
                               const std::string& part = "");

// One key of each object in an array.
Words column(const Json& objects, const std::string& key);

// A course in a temporary folder, with the problem "sum": 0.5 s, 64 MiB, a reference solution in
// C, and the tests sample/01, small/01 and 02 (40 points), and large/01 and 02 (60 points).
// All tests share one cache, in the build tree.
class TinyCourse : public testing::Test {
protected:
    TinyCourse();

    // Paths are relative to the course, which is also where the judge runs.
    const fs::path& root() const { return folder_.path(); }
    fs::path write(const fs::path& file, std::string_view text) const;
    void write_script(const fs::path& file, const std::string& commands) const;
    std::string read(const fs::path& file) const { return folder_.read(file); }
    bool exists(const fs::path& file) const { return fs::exists(root() / file); }
    void remove(const fs::path& file) const { fs::remove_all(root() / file); }

    // Merges into problem.json; null removes a key.
    void configure(const Json& changes) const;
    void write_test(const std::string& name, std::string_view input, std::string_view answer) const;
    // Leaves only sample/01, "1 2". It spares a slow program the other groups.
    void keep_one_test() const;
    // Every file under testcases/, hidden ones too, with its content.
    std::map<std::string, std::string> test_files() const;

    // For later calls: "NAME=value" sets a variable, and "NAME" removes it.
    void set_environment(const std::string& variable) { environment_.push_back(variable); }
    void put_on_path(const fs::path& folder);
    // Makes it seem that Python is not installed.
    void lose_python();
    // Starts the judge through another command, such as {"prlimit", "--stack=65536"}.
    void launch_through(Words launcher) { launcher_ = std::move(launcher); }
    // The same, in a mount namespace of its own after the shell `commands`. False if the machine
    // does not allow them.
    bool launch_after_mounting(const std::string& commands);
    // Hands over the course as it is now. It matters only if the suite runs as root.
    void launch_as_ordinary_user();

    Call judge(const Words& arguments, const std::string& input = "") const;
    Process start_judge(const Words& arguments, const std::string& input = "") const;
    // Writes the source to `file` and submits it.
    Call submit(const std::string& source, const Words& options = {},
                const std::string& file = "mine.c") const;
    // The same, for its result in JSON. It checks that the exit status fits the verdict.
    Json result_of(const std::string& source, const std::string& file = "mine.c") const;

private:
    TempFolder folder_;
    Words environment_;
    Words launcher_;
    bool ordinary_user_ = false;
};

}  // namespace judge::tests
