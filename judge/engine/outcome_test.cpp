#include "engine/outcome.hpp"

#include <gmock/gmock.h>

#include <csignal>

namespace judge::engine {
namespace {

constexpr problem::ProblemLimits kOneSecond{.time = 1s, .memory = 64 * kMiB};

Outcome outcome_in(std::string_view language, const sandbox::Facts& facts) {
    static const Languages languages({});
    return outcome_of(facts, *languages.named(language), kOneSecond);
}

TEST(Outcome, FollowsFromTheFacts) {
    const struct {
        sandbox::Facts facts;
        Verdict verdict;
        const char* words;
    } cases[] = {
        {{.cpu = 1s}, Verdict::kAC, ""},
        {{.refusal = sandbox::Refusal::kNetwork, .error_output = "std::bad_alloc"},
         Verdict::kAC,
         ""},
        {{.cpu = 1001ms}, Verdict::kTLE, "CPU time"},
        {{.signal = SIGSEGV, .cpu = 1001ms}, Verdict::kTLE, "CPU time"},
        {{.signal = SIGKILL, .breach = sandbox::Breach::kWall}, Verdict::kTLE, "wall-clock"},
        {{.signal = SIGKILL, .breach = sandbox::Breach::kKilled}, Verdict::kJE, "machine"},
        {{.signal = SIGKILL, .breach = sandbox::Breach::kStarved}, Verdict::kJE, "machine"},
        {{.signal = SIGABRT, .error_output = "std::bad_alloc"}, Verdict::kMLE, "memory limit"},
        {{.breach = sandbox::Breach::kMemory, .memory = 9, .stack = 8}, Verdict::kMLE, "stack"},
        {{.signal = SIGXFSZ, .breach = sandbox::Breach::kOutput}, Verdict::kOLE, "output limit"},
        {{.signal = SIGFPE}, Verdict::kRE, "division by zero"},
        {{.exit_status = 3, .refusal = sandbox::Refusal::kProcess},
         Verdict::kRE,
         "another process"},
    };
    for (const auto& c : cases) {
        const Outcome outcome = outcome_in("cpp", c.facts);
        EXPECT_EQ(problem::code_of(outcome.verdict), problem::code_of(c.verdict)) << c.words;
        EXPECT_THAT(outcome.message.english(), testing::HasSubstr(c.words));
    }
}

TEST(Outcome, NamesAnUncaughtExceptionInEachLanguage) {
    const auto message = [](std::string_view language, const char* trace) {
        return outcome_in(language, {.exit_status = 1, .error_output = trace}).message.english();
    };
    EXPECT_EQ(message("python", "Traceback (most recent call last):\n  File\nKeyError: 3\n"),
              "uncaught exception: KeyError: 3");
    EXPECT_EQ(message("java", "Exception in thread \"main\" java.lang.Error\n\tat Main.main\n"),
              "uncaught exception: java.lang.Error");
}

TEST(Outcome, OnlyARunThatEndedJustPastTheLimitEarnsAnother) {
    EXPECT_FALSE(is_narrow_timeout({.cpu = 1s}, kOneSecond));
    EXPECT_TRUE(is_narrow_timeout({.cpu = 1100ms}, kOneSecond));
    EXPECT_FALSE(is_narrow_timeout({.breach = sandbox::Breach::kCpu, .cpu = 1260ms}, kOneSecond));
}

}  // namespace
}  // namespace judge::engine
