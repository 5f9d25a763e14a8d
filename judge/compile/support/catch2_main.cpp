// The adapter for Catch2, versions 2 and 3.

#define CATCH_CONFIG_ENABLE_BENCHMARKING
#if __has_include(<catch2/catch_all.hpp>)
#include <catch2/catch_all.hpp>
#include <catch2/reporters/catch_reporter_event_listener.hpp>
#include <catch2/reporters/catch_reporter_registrars.hpp>
#define JUDGE_CATCH3
#else
#define CATCH_CONFIG_RUNNER
#define CATCH_CONFIG_NO_POSIX_SIGNALS
#include <catch2/catch.hpp>
#endif

#include "lab_runner.h"

namespace {

// No filter can say every name exactly, so the wanted test gets this tag.
constexpr const char* kTag = "judge-wants-this";

#ifdef JUDGE_CATCH3
using ListenerBase = Catch::EventListenerBase;
using AssertionEnd = void;

Catch::TestCaseInfo& info_of(const Catch::TestCaseHandle& test) {
    return const_cast<Catch::TestCaseInfo&>(test.getTestCaseInfo());
}

void add_tag(Catch::TestCaseInfo& test) {
    test.tags.emplace_back(kTag);
}
#else
using ListenerBase = Catch::TestEventListenerBase;
using AssertionEnd = bool;

Catch::TestCaseInfo& info_of(const Catch::TestCase& test) {
    return const_cast<Catch::TestCase&>(test);
}

void add_tag(Catch::TestCaseInfo& test) {
    test.lcaseTags.emplace_back(kTag);
}
#endif

bool ends_a_test(const std::type_info& exception) {
    return exception == typeid(Catch::TestFailureException) ||
           std::string_view(exception.name()) == "N5Catch17TestSkipExceptionE";
}

class Recorder : public ListenerBase {
public:
    using ListenerBase::ListenerBase;

    AssertionEnd assertionEnded(const Catch::AssertionStats& stats) override {
        const Catch::AssertionResult& result = stats.assertionResult;
        if (!result.isOk()) {
            note(result, stats);
        }
        return static_cast<AssertionEnd>(true);
    }

    void testCaseEnded(const Catch::TestCaseStats& stats) override {
        // A crash is left for the judge to describe.
        if (!has_crashed_) {
            report_end(stats.totals.testCases.failed == 0);
        }
    }

private:
    void note(const Catch::AssertionResult& result, const Catch::AssertionStats& stats) {
        Fields fields = place_of(result.getSourceInfo().file, result.getSourceInfo().line);
        const Catch::ResultWas::OfType type = result.getResultType();
        has_crashed_ |= type == Catch::ResultWas::FatalErrorCondition;
        if (type == Catch::ResultWas::ThrewException) {
            note_exception(std::string(result.getMessage()), fields);
            return;
        }
        for (const Catch::MessageInfo& info : stats.infoMessages) {
            fields["note"] += info.message + "\n";
        }
        const std::string macro(result.getTestMacroName());
        if (type == Catch::ResultWas::ExpressionFailed && !macro.ends_with("_FALSE") &&
            macro.find("_TH") == std::string::npos) {
            add_sides(fields, result.getExpression(), result.getExpandedExpression());
        } else if (result.hasExpression()) {
            fields["message"] =
                result.getExpressionInMacro() + (result.hasExpandedExpression()
                                                     ? "\n" + result.getExpandedExpression()
                                                     : std::string());
        }
        note_failure("assertion", fields);
    }

    bool has_crashed_ = false;
};

const auto& all_tests() {
    return Catch::getRegistryHub().getTestCaseRegistry().getAllTests();
}

void list_tests() {
    for (const auto& each : all_tests()) {
        const Catch::TestCaseInfo& test = info_of(each);
        Fields fields = place_of(test.lineInfo.file, test.lineInfo.line);
        fields.merge(
            Fields{{"id", test.name}, {"suite", std::string(test.className)}, {"name", test.name}});
        // As several courses write it: "[weight=3]".
        const std::string tags = test.tagsAsString();
        if (const size_t at = tags.find("[weight="); at != std::string::npos) {
            const size_t start = tags.find('=', at) + 1;
            fields["weight"] = tags.substr(start, tags.find(']', at) - start);
        }
        if (test.isHidden()) {
            fields["skipped"] = "1";
        }
        report("test", fields);
    }
}

void run_test(int /*argc*/, char** argv) {
    bool is_there = false;
    for (const auto& each : all_tests()) {
        if (Catch::TestCaseInfo& test = info_of(each);
            is_wanted(test.name, test.lineInfo.file, test.lineInfo.line)) {
            add_tag(test);
            is_there = true;
        }
    }
    const std::string filter = std::string("[") + kTag + "]";
    const char* arguments[] = {argv[0], filter.c_str(), "--out", "/dev/null"};
    if (is_there) {
        Catch::Session().run(4, arguments);
    } else {
        report_failure({{"kind", "absent"}});
    }
}

}  // namespace

CATCH_REGISTER_LISTENER(Recorder)
