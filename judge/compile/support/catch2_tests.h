// Included ahead of each of the instructor's files in a Catch2 lab. Tests for version 2 and for
// version 3 both build with whichever is installed, but for what only one of them can do.

#ifndef JUDGE_CATCH2_TESTS_H
#define JUDGE_CATCH2_TESTS_H

#define CATCH_CONFIG_ENABLE_BENCHMARKING
// Without it, each of Exercism's files has only its first test.
#define EXERCISM_RUN_ALL_TESTS

// NOLINTBEGIN(readability-identifier-naming): these are Catch2's names
#if __has_include(<catch2/catch_all.hpp>)
#include <catch2/catch_all.hpp>

using Catch::Approx;

namespace Catch {
using namespace Matchers;
}  // namespace Catch
#else
#include <catch2/catch.hpp>

namespace Catch {
using Detail::Approx;

namespace Matchers {
inline auto ContainsSubstring(const std::string& text,
                              CaseSensitive::Choice choice = CaseSensitive::Yes) {
    return Contains(text, choice);
}
}  // namespace Matchers

// For a main() of the instructor's, which is built and never called.
inline namespace unused {
struct Session {
    static int applyCommandLine(...) { return 0; }
    static int run(...) { return 0; }
};
}  // namespace unused
}  // namespace Catch
#endif
// NOLINTEND(readability-identifier-naming)

#endif
