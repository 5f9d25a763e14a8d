// Runs the GoogleTest tests that match the filter on stdin. Once they have ended it writes
// out/report: JUDGE_TOKEN, then a line "passed", "none" or "failed", and then the first failure.

#include <gmock/gmock.h>

#include <array>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <iostream>
#include <string>

namespace {

std::array<char, 128> token;

// Ahead of the constructors of the solution's globals, which are not to find it.
__attribute__((constructor(101))) void take_token() {
    if (char* given = std::getenv("JUDGE_TOKEN")) {
        std::strncpy(token.data(), given, token.size() - 1);
        std::memset(given, 'x', std::strlen(given));
    }
}

class Recorder : public testing::EmptyTestEventListener {
public:
    void OnTestPartResult(const testing::TestPartResult& part) override {
        if (!part.passed() && failure.empty()) {
            failure = part.file_name() == nullptr
                          ? ""
                          : part.file_name() + (":" + std::to_string(part.line_number()) + ": ");
            failure += part.skipped() ? "the test was skipped" : part.summary();
        }
    }

    void OnTestEnd(const testing::TestInfo& /*test*/) override { ++ended; }

    std::string failure;
    int ended = 0;
};

}  // namespace

// Weak, so that the toolchain can be proved with a plain program.
__attribute__((weak)) int main(int argc, char** argv) {
    std::string filter;
    std::getline(std::cin, filter);
    testing::InitGoogleMock(&argc, argv);
    testing::GTEST_FLAG(filter) = filter;
    testing::TestEventListeners& listeners = testing::UnitTest::GetInstance()->listeners();
    delete listeners.Release(listeners.default_result_printer());
    auto* recorder = new Recorder();
    listeners.Append(recorder);
    const bool has_passed = RUN_ALL_TESTS() == 0 && recorder->failure.empty();
    std::ofstream("out/report") << token.data() << '\n'
                                << (!has_passed            ? "failed"
                                    : recorder->ended == 0 ? "none"
                                                           : "passed")
                                << '\n'
                                << recorder->failure;
    return 0;
}
