// The cache only saves time: no state of it changes a verdict.

#include <algorithm>
#include <deque>

#include "tests/e2e/tiny_course.hpp"
#include "tests/support/skip.hpp"

namespace judge::tests {
namespace {

class CacheFaults : public TinyCourse {
protected:
    CacheFaults() {
        write("solutions/sum/wrong_answer/overflows.c", programs::kOverflows);
        write("problems/sum/checker.c", programs::kChecker);
        fs::create_directory(root() / "cache");
        set_environment("JUDGE_CACHE_DIR=" + (root() / "cache").string());
    }

    static void expect_right(const Call& all) {
        ASSERT_TRUE(ends(all, 0));
        const Json solutions = all.json().at("solutions");
        EXPECT_EQ(column(solutions, "verdict"), (Words{"AC", "WA"}));
        EXPECT_EQ(solutions.at(1).at("score"), 40);
    }
    void expect_right() const { expect_right(judge({"all", "--json"})); }

    // Sorted, so that those of one kind are neighbours.
    std::vector<fs::path> entries() const {
        std::vector<fs::path> files;
        for (const auto& entry : fs::recursive_directory_iterator(root() / "cache")) {
            if (entry.is_regular_file()) {
                files.push_back(entry.path());
            }
        }
        std::sort(files.begin(), files.end());
        return files;
    }

    void expect_right_after(void (*damage)(Words& contents)) const {
        expect_right();
        const std::vector<fs::path> files = entries();
        ASSERT_GE(files.size(), 4U);
        Words contents;
        for (const fs::path& file : files) {
            contents.push_back(read(file));
        }
        damage(contents);
        for (size_t i = 0; i < files.size(); ++i) {
            write_file(files[i], contents[i]);
        }
        expect_right();
    }
};

TEST_F(CacheFaults, FlippedTruncatedEmptiedOrSwappedEntries) {
    expect_right_after([](Words& contents) {
        for (std::string& bytes : contents) {
            bytes.at(bytes.size() / 2) ^= 1;
        }
    });
    expect_right_after([](Words& contents) {
        for (std::string& bytes : contents) {
            bytes.resize(bytes.size() / 2);
        }
    });
    expect_right_after([](Words& contents) { contents.assign(contents.size(), ""); });
    expect_right_after([](Words& contents) {
        std::rotate(contents.begin(), contents.begin() + 1, contents.end());
    });
}

TEST_F(CacheFaults, AFullDisk) {
    if (!launch_after_mounting("mount -n -t tmpfs -o size=12k tiny cache")) {
        SKIP_WITHOUT_ISOLATION("this machine refuses a private mount");
    }
    expect_right();
}

TEST_F(CacheFaults, AReadOnlyDiskThatHoldsSomeOfTheEntries) {
    ASSERT_TRUE(earns(result_of(programs::kRight), "AC"));
    if (!launch_after_mounting("mount -n --bind -o ro cache cache")) {
        SKIP_WITHOUT_ISOLATION("this machine refuses a private mount");
    }
    const std::vector<fs::path> before = entries();
    expect_right();
    EXPECT_EQ(entries(), before);
}

TEST_F(CacheFaults, ASizeOfNothing) {
    set_environment("JUDGE_CACHE_MIB=0");
    expect_right();
    EXPECT_TRUE(entries().empty());
}

TEST_F(CacheFaults, FourJudgesShareAColdOne) {
    std::deque<std::unique_ptr<Process>> judges;
    for (int i = 0; i < 4; ++i) {
        // NOLINTNEXTLINE(modernize-make-unique): a Process cannot be moved
        judges.emplace_back(new Process(start_judge({"all", "--json"})));
    }
    for (const auto& process : judges) {
        expect_right({process->wait()});
    }
    expect_right();
}

// `ulimit -f` binds files in memory too, so the judge may have to give up, but it must say so.
TEST_F(CacheFaults, ALimitOnTheSizeOfFilesIsNeverTheSolutionsFault) {
    write_test("large/03", "1 1" + std::string(9 * kMiB, ' ') + "\r\n", "2\n");
    for (const char* limit : {"--fsize=8192", "--fsize=8000000", "--fsize=100000000"}) {
        launch_through({"prlimit", limit});
        const Call call = submit(programs::kRight);
        EXPECT_TRUE(call.exit_status == 0 || ends(call, 3))
            << limit << ": " << call.exit_status << call.text();
    }
    // Its output is within the problem's limit, but not within the judge's own.
    keep_one_test();
    remove("problems/sum/checker.c");
    const std::string wordy =
        programs::sum_after("for (int i = 0; i < 9000; ++i) printf(\"%1000s\", \"\");");
    launch_through({"prlimit", "--fsize=8000000"});
    EXPECT_TRUE(ends(submit(wordy), 3, {"ulimit -H -f"}));
}

}  // namespace
}  // namespace judge::tests
