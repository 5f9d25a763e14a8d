// The adapter for GoogleTest.

#include <gmock/gmock.h>

#include <optional>

#include "lab_runner.h"

// The instructor's main(), if there is one. lab_build.sh renames it.
extern "C" __attribute__((weak)) int judge_suite_main(int argc, char** argv);

namespace {

bool ends_a_test(const std::type_info& exception) {
    return exception == typeid(testing::AssertionException);
}

// Takes what lies between `start`, which must come next, and `end` or the end of the text.
std::optional<std::string> take(std::string_view& text, std::string_view start,
                                std::string_view end = "\n") {
    if (!text.starts_with(start)) {
        return std::nullopt;
    }
    text.remove_prefix(start.size());
    const std::string taken(text.substr(0, text.find(end)));
    text.remove_prefix(std::min(text.size(), taken.size() + end.size()));
    return taken;
}

// GoogleTest tells of values only in words. Whatever follows them is the instructor's.
Fields values_in(std::string_view text) {
    Fields fields;
    const auto take_side = [&](const std::string& side) {
        fields[side + "_text"] = take(text, "  ").value_or("");
        fields[side] = take(text, "    Which is: ").value_or(fields[side + "_text"]);
    };
    if (take(text, "Expected equality of these values:")) {
        take_side("left");
        take_side("right");
        fields["op"] = "==";
        take(text, "With diff:", "\n\n");
    } else if (const auto subject = take(text, "Value of: ")) {
        fields["left_text"] = *subject;
        if (const auto actual = take(text, "  Actual: ")) {
            fields["left"] = *actual;
            fields["op"] = take(text, "Expected: ").value_or("true");
        } else {
            fields["expected"] = take(text, "Expected: ", "\n  Actual: ").value_or("");
            fields["actual"] = take(text, "").value_or("");
        }
    } else if (text.starts_with("Expected: (") && text.find(" vs ") != std::string_view::npos) {
        const std::string claim = take(text, "Expected: ", ", actual: ").value_or("");
        const size_t start = only_place_of("!=", claim) != std::string::npos
                                 ? only_place_of("!=", claim)
                                 : std::min(only_place_of("<", claim), only_place_of(">", claim));
        if (start == std::string::npos || start < 3) {
            return {{"message", claim}};
        }
        const size_t end = claim.find(' ', start);
        fields = {{"left_text", claim.substr(1, start - 3)},
                  {"op", claim.substr(start, end - start)},
                  {"right_text", claim.substr(end + 2, claim.size() - end - 3)}};
        fields["left"] = take(text, "", " vs ").value_or("");
        fields["right"] = take(text, "").value_or("");
    } else {
        take(text, "Failed");
        return {{"message", std::string(text)}};
    }
    fields["note"] = text;
    return fields;
}

class Recorder : public testing::EmptyTestEventListener {
public:
    void OnTestPartResult(const testing::TestPartResult& part) override {
        Fields fields = place_of(part.file_name(), static_cast<size_t>(part.line_number()));
        std::string_view text = part.summary();
        if (const auto what = take(text, "C++ exception with description \"", "\" thrown in ")) {
            note_exception(*what, {});
        } else if (text.starts_with("Unknown C++ exception")) {
            note_exception(std::string(text), {});
        } else if (!part.passed()) {
            fields.merge(values_in(text));
            note_failure(part.skipped() ? "skipped" : "assertion", fields);
        }
    }

    void OnTestEnd(const testing::TestInfo& test) override {
        has_passed_ |= test.result()->Passed() &&
                       std::string(test.test_suite_name()) + "." + test.name() == wanted["id"];
    }

    void OnTestProgramEnd(const testing::UnitTest& all) override {
        if (!has_passed_) {
            note_failure("absent", {});
        }
        report_end(first_failure.empty() && all.Passed());
    }

private:
    bool has_passed_ = false;
};

void list_tests() {
    testing::InitGoogleMock();
    const testing::UnitTest& all = *testing::UnitTest::GetInstance();
    for (int s = 0; s < all.total_test_suite_count(); ++s) {
        const testing::TestSuite& suite = *all.GetTestSuite(s);
        for (int t = 0; t < suite.total_test_count(); ++t) {
            const testing::TestInfo& test = *suite.GetTestInfo(t);
            const std::string id = std::string(suite.name()) + "." + test.name();
            // The whole name of a suite is "Prefix/Suite/Type", of which either end may be absent.
            std::string own = suite.name();
            std::string name = test.name();
            if (suite.type_param() != nullptr) {
                name += own.substr(own.rfind('/'));
                own.erase(own.rfind('/'));
            }
            Fields fields = place_of(test.file(), static_cast<size_t>(test.line()));
            fields.merge(Fields{{"id", id},
                                {"suite", own.substr(own.rfind('/') + 1)},
                                {"name", own.substr(0, own.rfind('/') + 1) + name}});
            for (const char* start : {"/DISABLED_", ".DISABLED_"}) {
                if (("/" + id).find(start) != std::string::npos) {
                    fields["skipped"] = "1";
                }
            }
            report("test", fields);
        }
    }
}

void run_test(int argc, char** argv) {
    // A death test of the "threadsafe" style starts the program again, with flags.
    static char path[] = "/proc/self/exe";
    argv[0] = path;
    testing::TestEventListeners& listeners = testing::UnitTest::GetInstance()->listeners();
    delete listeners.Release(listeners.default_result_printer());
    listeners.Append(new Recorder());
    testing::GTEST_FLAG(filter) = wanted["id"];
    if (judge_suite_main != nullptr) {
        judge_suite_main(argc, argv);
    } else {
        testing::InitGoogleMock(&argc, argv);
        [[maybe_unused]] const int status = RUN_ALL_TESTS();
    }
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming): the linker's names
extern "C" int __real_mkstemp(char* pattern);

// To capture a stream, GoogleTest makes a file in /tmp, where a run cannot write.
extern "C" int __wrap_mkstemp(char* pattern) {
    if (std::string_view(pattern).starts_with("/tmp/")) {
        std::string_view(".////").copy(pattern, 5);
    }
    return __real_mkstemp(pattern);
}
// NOLINTEND(readability-identifier-naming)
