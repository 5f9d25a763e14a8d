#include "tests/e2e/tiny_course.hpp"

#include <cstdlib>

#include "base/strings.hpp"

namespace judge::tests {
namespace {

constexpr std::string_view kProblemFile = "problems/sum/problem.json";

testing::AssertionResult holds(bool condition) {
    return condition ? testing::AssertionSuccess() : testing::AssertionFailure();
}

std::string first_failure_message(const Json& result) {
    for (const Json& test : result.at("tests")) {
        if (test.at("verdict") != "AC") {
            return test.at("message");
        }
    }
    return "";
}

}  // namespace

std::string Call::text() const {
    std::string joined;
    for (const std::string& word : split_words(out + "\n" + err)) {
        joined += word + " ";
    }
    return joined;
}

testing::AssertionResult has(const std::string& text, const std::string& part) {
    return holds(contains(text, part)) << "looked for \"" << part << "\" in:\n" << text;
}

testing::AssertionResult lacks(const std::string& text, const std::string& part) {
    return !has(text, part);
}

testing::AssertionResult ends(const Call& call, int exit_status, const Words& parts) {
    for (const std::string& part : parts) {
        if (!contains(call.text(), part)) {
            return holds(false) << "no \"" << part << "\" in:\n" << call.out << call.err;
        }
    }
    return holds(call.exit_status == exit_status) << "exit status " << call.exit_status << "\n"
                                                  << call.out << call.err;
}

testing::AssertionResult earns(const Json& result, const std::string& verdict,
                               const std::string& part) {
    return holds(result.at("verdict") == verdict && contains(first_failure_message(result), part))
           << dump_json(result);
}

Words column(const Json& objects, const std::string& key) {
    Words values;
    for (const Json& object : objects) {
        values.push_back(object.at(key));
    }
    return values;
}

TinyCourse::TinyCourse()
    : environment_{"JUDGE_WARM_UP=0",
                   std::string("JUDGE_CACHE_DIR=") + JUDGE_TEST_CACHE,
                   "LC_ALL=C.UTF-8",
                   "JUDGE_ROOT",
                   "COLUMNS",
                   "GITHUB_ACTIONS",
                   "GITHUB_STEP_SUMMARY",
                   "GITHUB_WORKSPACE"} {
    write(kProblemFile, R"({
        "schema": 1, "title": {"en": "Sum", "zh": "求和"},
        "time_limit_s": 0.5, "memory_limit_mib": 64,
        "groups": [{"name": "sample", "points": 0}, {"name": "small", "points": 40},
                   {"name": "large", "points": 60}]})");
    write("solutions/sum/reference.c", programs::kRight);
    write_test("sample/01", "1 2\n", "3\n");
    write_test("small/01", "2 3\n", "5\n");
    write_test("small/02", "10 20\n", "30\n");
    write_test("large/01", "4000000000 1\n", "4000000001\n");
    write_test("large/02", "5000000000 2\n", "5000000002\n");
}

fs::path TinyCourse::write(const fs::path& file, std::string_view text) const {
    return folder_.write(file, text);
}

void TinyCourse::write_script(const fs::path& file, const std::string& commands) const {
    checked(::chmod(write(file, "#!/bin/sh\n" + commands + "\n").c_str(), 0755), "make a script");
}

void TinyCourse::configure(const Json& changes) const {
    Json settings = Json::parse(read(kProblemFile));
    settings.merge_patch(changes);
    write(kProblemFile, settings.dump());
}

void TinyCourse::write_test(const std::string& name, std::string_view input,
                            std::string_view answer) const {
    write("testcases/sum/" + name + ".in", input);
    write("testcases/sum/" + name + ".ans", answer);
}

void TinyCourse::keep_one_test() const {
    remove("testcases/sum/small");
    remove("testcases/sum/large");
    configure({{"groups", nullptr}});
}

std::map<std::string, std::string> TinyCourse::test_files() const {
    std::map<std::string, std::string> files;
    for (const auto& entry : fs::recursive_directory_iterator(root() / "testcases")) {
        if (entry.is_regular_file()) {
            files[entry.path().lexically_relative(root() / "testcases/sum")] = read(entry.path());
        }
    }
    return files;
}

void TinyCourse::put_on_path(const fs::path& folder) {
    const char* path = std::getenv("PATH");
    set_environment("PATH=" + (root() / folder).string() + ":" + (path != nullptr ? path : ""));
}

void TinyCourse::lose_python() {
    write_script("bin/python3", "exit 127");  // as a shim does when no version is installed
    put_on_path("bin");
}

bool TinyCourse::launch_after_mounting(const std::string& commands) {
    launcher_ = {"unshare", "--mount", "--propagation=private"};
    if (!running_as_root()) {
        launcher_.insert(launcher_.end(), {"--map-current-user", "--keep-caps"});
    }
    launcher_.insert(launcher_.end(), {"sh", "-ec", commands + "\nexec \"$@\"", "sh", "setpriv",
                                       "--inh-caps=-all", "--ambient-caps=-all"});
    return judge({"--version"}).exit_status == 0;
}

void TinyCourse::launch_as_ordinary_user() {
    folder_.give_to_ordinary_user();
    ordinary_user_ = true;
}

Call TinyCourse::judge(const Words& arguments, const std::string& input) const {
    return {start_judge(arguments, input).wait()};
}

Process TinyCourse::start_judge(const Words& arguments, const std::string& input) const {
    Words command = launcher_;
    command.emplace_back(JUDGE_PROGRAM);
    command.insert(command.end(), arguments.begin(), arguments.end());
    return Process(command, {.input = input,
                             .environment = environment_,
                             .folder = root(),
                             .ordinary_user = ordinary_user_});
}

Call TinyCourse::submit(const std::string& source, const Words& options,
                        const std::string& file) const {
    write(file, source);
    Words arguments{"submit", "sum", file};
    arguments.insert(arguments.end(), options.begin(), options.end());
    return judge(arguments);
}

Json TinyCourse::result_of(const std::string& source, const std::string& file) const {
    const Call call = submit(source, {"--json"}, file);
    Json result = Json::parse(call.out, nullptr, /*allow_exceptions=*/false);
    const std::string verdict = result.is_object() ? result.value("verdict", "") : "";
    EXPECT_TRUE(ends(call, verdict == "AC" ? 0 : verdict == "JE" ? 3 : 1));
    return result;
}

}  // namespace judge::tests
