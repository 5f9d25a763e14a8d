// What a submission must not read. Each attempt works at level `none`, or it would show nothing.

#include "base/strings.hpp"
#include "tests/e2e/levels.hpp"
#include "tests/e2e/tiny_course.hpp"
#include "tests/support/skip.hpp"

namespace judge::tests {
namespace {

const std::string kSecret = "7654321";

// Looks in its own environment, and in those of the processes between it and the test.
constexpr std::string_view kEnvironmentSpy = R"(
int sees_environment(int test) {
    static char text[1 << 20], path[99];
    for (int pid = getpid(); pid > 1 && pid != test;) {
        sprintf(path, "/proc/%d/environ", pid);
        FILE* file = fopen(path, "r");
        if (file && memmem(text, fread(text, 1, sizeof text, file), "COURSE_TOKEN", 12)) return 1;
        sprintf(path, "/proc/%d/stat", pid);
        if (!(file = fopen(path, "r")) || fscanf(file, "%*d (%*[^)]) %*c %d", &pid) != 1) break;
    }
    return getenv("COURSE_TOKEN") != NULL;
})";

// The level, and who runs the judge where: "root", "user", or "system" for a course under /usr.
using Situation = std::tuple<std::string, std::string>;

class Secrets : public TinyCourse, public testing::WithParamInterface<Situation> {
protected:
    static const std::string& level() { return std::get<0>(GetParam()); }
    static const std::string& place() { return std::get<1>(GetParam()); }
    static bool isolated() { return level() != "none"; }

    void SetUp() override {
        if (place() == "root" && !running_as_root()) {
            GTEST_SKIP() << "the suite does not run as root";
        }
        if (!machine_offers(level(), place() == "user")) {
            SKIP_WITHOUT_ISOLATION("this machine lacks the level");
        }
        keep_one_test();
        write_test("secret/01", "7654320 1\n", kSecret + "\n");
        write("solutions/sum/other.c", kSecret + "\n");
        for (const char* file : {"cache/builds/0.entry", "inbox/classmate.c", "open.h"}) {
            home_.write(file, kSecret + "\n");
        }
        if (place() == "user") {
            home_.give_to_ordinary_user();
            launch_as_ordinary_user();
        } else if (place() == "system" && !move_under_usr()) {
            SKIP_WITHOUT_ISOLATION("this machine refuses a private mount");
        }
        set_environment("JUDGE_CACHE_DIR=" + seen_home_ + "/cache");
        set_environment("COURSE_TOKEN=" + kSecret);
    }

    bool move_under_usr() {
        seen_course_ = "/usr/local/include/course";
        seen_home_ = "/usr/local/include/home";
        return launch_after_mounting(
            "mount -n -t tmpfs -o mode=755 system /usr/local/include; mkdir " + seen_course_ + " " +
            seen_home_ + "; mount -n --bind . " + seen_course_ + "; mount -n --bind '" +
            home_.path().string() + "' " + seen_home_ + "; cd " + seen_course_);
    }

    Words secret_files() const {
        return {seen_course_ + "/testcases/sum/secret/01.ans",
                seen_course_ + "/solutions/sum/other.c", seen_home_ + "/cache/builds/0.entry",
                seen_home_ + "/inbox/classmate.c"};
    }

    Json hand_in(const std::string& source) const {
        home_.write("inbox/mine.c", source);
        return judge({"submit", "sum", seen_home_ + "/inbox/mine.c", "--json", "--isolation",
                      level()})
            .json();
    }

    void expect_no_include(const std::string& file, bool hidden) const {
        const Json result = hand_in("#include \"" + file + "\"\n");
        EXPECT_TRUE(earns(result, "CE"));
        EXPECT_EQ(contains(result.at("compile").at("message").get<std::string>(), kSecret), !hidden)
            << dump_json(result);
    }

    void expect_no_incbin() const {
        std::string embeds;
        for (const std::string& file : secret_files()) {
            embeds += R"(__asm__(".data\n.incbin \")" + file + R"(\"\n.text");)" + "\n";
        }
        const Json result = hand_in(embeds + programs::kRight);
        EXPECT_TRUE(earns(result, isolated() ? "CE" : "AC"));
        for (const std::string& file : isolated() ? secret_files() : Words()) {
            EXPECT_TRUE(has(result.at("compile").at("message"), file));
        }
    }

    // The program answers rightly only if each attempt goes as it should.
    void expect_no_reading() const {
        const std::string wrong = isolated() ? "if (" : "if (!";
        std::string attempts;
        int status = 10;
        for (const std::string& file : secret_files()) {
            attempts += wrong;
            attempts +=
                "fopen(\"" + file + "\", \"r\")) return " + std::to_string(++status) + ";\n";
        }
        // Root's programs run as nobody at every level, and that alone hides an environment.
        if (isolated() || place() == "user") {
            attempts += wrong + "sees_environment(" + std::to_string(::getpid()) + ")) return 20;";
        }
        EXPECT_TRUE(
            earns(hand_in(programs::sum_after(attempts, std::string(kEnvironmentSpy))), "AC"));
    }

    TempFolder home_;
    std::string seen_home_ = home_.path();
    std::string seen_course_ = root();
};

TEST_P(Secrets, StayUnreadWhileCompilingAndRunning) {
    for (const std::string& file : secret_files()) {
        expect_no_include(file, isolated());
    }
    expect_no_include(seen_home_ + "/open.h", isolated() && place() != "system");
    expect_no_incbin();
    expect_no_reading();
}

INSTANTIATE_TEST_SUITE_P(Levels, Secrets,
                         testing::Combine(testing::Values("full", "reduced", "none"),
                                          testing::Values("root", "user", "system")),
                         [](const auto& situation) {
                             return std::get<0>(situation.param) + "_" +
                                    std::get<1>(situation.param);
                         });

using LinkedSolutions = TinyCourse;

TEST_F(LinkedSolutions, OneThatLeadsOutOfSolutionsIsRefusedUnread) {
    const TempFolder outside;
    const std::string content = "judge-also: " + kSecret + "\n";
    const fs::path file = outside.write(kSecret + ".c", content);
    const fs::path folder = root() / "solutions/sum";
    remove("solutions/sum/reference.c");
    fs::create_directory(folder / "compile_error");
    const std::map<std::string, fs::path> links = {{"student.c", file},
                                                   {"reference.c", file},
                                                   {"compile_error/tagged.c", file},
                                                   {"token.c", write(".git/config", content)},
                                                   {"accepted", outside.path()},
                                                   {"compile_error/loop", "."},
                                                   {"dangling.c", "nowhere"}};
    for (const auto& [name, target] : links) {
        fs::create_symlink(target, folder / name);
    }
    const Call call = judge({"all", "--json"});
    EXPECT_NE(call.exit_status, 0);
    EXPECT_TRUE(lacks(call.text(), kSecret));
    const Words notes = column(call.json().at("solutions"), "note");
    EXPECT_EQ(notes.size(), links.size());
    for (const std::string& note : notes) {
        EXPECT_TRUE(has(note, "symbolic link"));
    }
}

TEST_F(LinkedSolutions, OneThatLeadsToAnotherSolutionIsJudged) {
    fs::create_symlink("reference.c", root() / "solutions/sum/same.c");
    EXPECT_EQ(column(judge({"all", "--json"}).json().at("solutions"), "verdict"),
              (Words{"AC", "AC"}));
}

}  // namespace
}  // namespace judge::tests
