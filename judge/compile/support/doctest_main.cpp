// The adapter for doctest.

#define DOCTEST_CONFIG_IMPLEMENT
#define DOCTEST_CONFIG_NO_POSIX_SIGNALS
#include <doctest/doctest.h>

#include <vector>

#include "lab_runner.h"

namespace {

std::vector<const doctest::TestCaseData*> listed;

bool ends_a_test(const std::type_info& exception) {
    return exception == typeid(doctest::detail::TestFailureException);
}

class Recorder : public doctest::IReporter {
public:
    explicit Recorder(const doctest::ContextOptions& /*options*/) {}

    void report_query(const doctest::QueryData& query) override {
        listed.assign(query.data, query.data + query.num_data);
    }

    void log_assert(const doctest::AssertData& data) override {
        using doctest::assertType::Enum;
        if (!data.m_failed || (data.m_at & Enum::is_warn) != 0) {
            return;
        }
        Fields fields = described(data.m_file, data.m_line);
        const int about_throwing = Enum::is_throws | Enum::is_throws_as | Enum::is_throws_with;
        const std::string text = data.m_expr;
        if (data.m_threw && (data.m_at & about_throwing) == 0) {
            note_exception(data.m_exception.c_str(), fields);
            return;
        }
        if (const char* op = operator_of(data.m_at)) {
            add_sides(fields, joined(text, op), joined(data.m_decomp.c_str(), op));
        } else if ((data.m_at & (about_throwing | Enum::is_false)) == 0) {
            add_sides(fields, text, data.m_decomp.c_str());
        } else {
            fields["message"] = doctest::assertString(data.m_at) + ("( " + text + " )");
        }
        note_failure("assertion", fields);
    }

    void log_message(const doctest::MessageData& data) override {
        if ((data.m_severity & doctest::assertType::is_warn) == 0) {
            Fields fields = described(data.m_file, data.m_line);
            fields["message"] = data.m_string.c_str();
            note_failure("assertion", fields);
        }
    }

    void test_case_exception(const doctest::TestCaseException& error) override {
        note_exception(error.error_string.c_str(), {});
    }

    void test_case_end(const doctest::CurrentTestCaseStats& stats) override {
        report_end(stats.testCaseSuccess);
    }

    void test_run_start() override {}
    void test_run_end(const doctest::TestRunStats& /*stats*/) override {}
    void test_case_start(const doctest::TestCaseData& /*test*/) override {}
    void test_case_reenter(const doctest::TestCaseData& /*test*/) override {}
    void test_case_skipped(const doctest::TestCaseData& /*test*/) override {}
    void subcase_start(const doctest::SubcaseSignature& /*subcase*/) override {}
    void subcase_end() override {}

private:
    // With what INFO() and CAPTURE() have said.
    static Fields described(const char* file, int line) {
        Fields fields = place_of(file, static_cast<size_t>(line));
        for (int i = 0; i < get_num_active_contexts(); ++i) {
            std::ostringstream words;
            get_active_contexts()[i]->stringify(&words);
            fields["note"] += words.str() + "\n";
        }
        return fields;
    }

    // Of CHECK_EQ(a, b) and its kin. Null for any other.
    static const char* operator_of(int type) {
        using doctest::assertType::Enum;
        const std::pair<int, const char*> operators[] = {
            {Enum::is_eq, " == "}, {Enum::is_ne, " != "}, {Enum::is_lt, " < "},
            {Enum::is_gt, " > "},  {Enum::is_le, " <= "}, {Enum::is_ge, " >= "}};
        for (const auto& [flag, op] : operators) {
            if ((type & flag) != 0) {
                return op;
            }
        }
        return nullptr;
    }

    static std::string joined(std::string pair, const char* op) {
        const size_t comma = only_place_of(", ", pair);
        return comma != std::string::npos ? pair.replace(comma, 2, op) : pair;
    }
};

// No filter can say every name exactly, so a test is run by its place in the list, from 1.
void run_context(int place) {
    const char* arguments[] = {"--no-skip", "--no-breaks", "--list-test-cases"};
    doctest::Context context(place == 0 ? 3 : 2, arguments);
    context.addFilter("reporters", "judge");
    if (place != 0) {
        context.setOption("first", place);
        context.setOption("last", place);
    }
    context.run();
}

void list_tests() {
    run_context(0);
    for (const doctest::TestCaseData* test : listed) {
        Fields fields = place_of(test->m_file.c_str(), test->m_line);
        fields.merge(
            Fields{{"id", test->m_name}, {"suite", test->m_test_suite}, {"name", test->m_name}});
        if (test->m_skip) {
            fields["skipped"] = "1";
        }
        report("test", fields);
    }
}

void run_test(int /*argc*/, char** /*argv*/) {
    run_context(0);
    for (size_t at = 0; at < listed.size(); ++at) {
        if (is_wanted(listed[at]->m_name, listed[at]->m_file.c_str(), listed[at]->m_line)) {
            run_context(static_cast<int>(at + 1));
            return;
        }
    }
    report_failure({{"kind", "absent"}});
}

}  // namespace

DOCTEST_REGISTER_REPORTER("judge", 1, Recorder);
