#include "report/terminal/result_view.hpp"

#include <gtest/gtest.h>

#include "base/strings.hpp"

namespace judge::report {
namespace {

Result failed_result(Verdict verdict) {
    return {.problem = "sum",
            .source_name = "a.cpp",
            .verdict = verdict,
            .message = "found \x1b",
            .max_score = 100,
            .groups = {{.group = {"small", 100}}},
            .tests = {{.name = "small/1", .verdict = verdict, .cpu = 3ms, .memory = kMiB},
                      {.name = "small/2"}},
            .first_failure = 0,
            .evidence = engine::Evidence::of(Blob::of("1 2\n"), Blob::of("3\n"), Blob::of("\x1b\n"),
                                             "", {1, 0})};
}

TEST(ResultView, ShowsTheFirstFailureAndEndsWithTheVerdict) {
    EXPECT_EQ(render_result({}, failed_result(Verdict::kWA), false), R"(sum · a.cpp

  Group  Verdict              Passed    Score  Time  Memory
  small  ✗ Wrong answer (WA)   0 / 2  0 / 100  3 ms   1 MiB
  Some tests were skipped: their group stops at its first failure.

First failure: small/1

  Input
    1 │ 1 2

  Expected output
    1 │ 3

  Your output
  > 1 │ \x1b
      │ ^^^^

  What is wrong
    found \x1b

✗ Wrong answer (WA)   Score: 0 / 100
)");
}

TEST(ResultView, BlamesNobodysOutputForAFaultOfTheJudge) {
    const std::string shown = render_result({}, failed_result(Verdict::kJE), false);
    EXPECT_FALSE(contains(shown, "Your output"));
    EXPECT_TRUE(contains(shown, "does not count against you"));
}

TEST(ResultView, CutsCompileErrorsToAScreenful) {
    const std::string flood =
        replace_all(std::string(500, '\n'), "\n", std::string(999, 'e') + "\n");
    const std::string shown = render_diagnostics({.width = 80}, flood, true);
    EXPECT_LT(shown.size(), 80U * 24);
    EXPECT_TRUE(shown.ends_with("… 495 more below\n"));
}

TEST(ResultView, KeepsBothEndsOfErrorOutput) {
    EXPECT_EQ(render_error_output({}, "1\n2\n3\n4\n5\n6\n7\n8\n9\n10\n"),
              "  Your error output (stderr)\n    1\n    2\n    3\n    4\n    ⋮\n"
              "    7\n    8\n    9\n    10\n");
}

}  // namespace
}  // namespace judge::report
