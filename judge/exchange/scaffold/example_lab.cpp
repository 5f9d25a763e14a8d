#include "exchange/scaffold/example_lab.hpp"

#include "base/strings.hpp"
#include "exchange/templates.hpp"

namespace judge::exchange {
namespace {

struct ExampleTests {
    const char* group;
    const char* file;
    const char* source;  // as all of these, the name of a template
};

struct ExampleCode {
    const char* submit;
    const char* statement;
    const char* starter;
    const char* reference;
    const char* faulty;
    const char* faulty_path;
    bool checks_memory = false;
};

struct ExampleLab {
    std::string_view framework;
    ExampleCode code;
    ExampleTests visible;
    ExampleTests hidden;
    const char* header = "";
};

constexpr ExampleCode kCppStack{"stack.h",
                                "cpp-lab-statement.md",
                                "cpp-lab-starter.h",
                                "cpp-lab-reference.h",
                                "cpp-lab-leaks.h",
                                "run_time_error/leaks.h",
                                true};
constexpr ExampleTests kVisibleCases{"basics", "basics.cpp", "test-case-tests.cpp"};
constexpr ExampleTests kHiddenCases{"hidden", "hidden.cpp", "test-case-hidden_tests.cpp"};

constexpr ExampleLab kExampleLabs[] = {
    {"gtest",
     kCppStack,
     {"Basics", "tests.cpp", "gtest-tests.cpp"},
     {"ManyItems", "hidden_tests.cpp", "gtest-hidden_tests.cpp"}},
    {"catch2", kCppStack, kVisibleCases, kHiddenCases, "catch2/catch.hpp"},
    {"doctest", kCppStack, kVisibleCases, kHiddenCases, "doctest/doctest.h"},
    {"pytest",
     {"stack.py", "lab-statement.md", "pytest-starter.py", "stack.py", "pytest-wrong.py",
      "wrong_answer/oldest_first.py"},
     {"test_basics", "test_basics.py", "test_basics.py"},
     {"test_hidden", "test_hidden.py", "test_hidden.py"}},
    {"junit",
     {"IntStack.java", "lab-statement.md", "junit-starter.java", "IntStack.java",
      "junit-wrong.java", "wrong_answer/oldest_first.java"},
     {"BasicsTest", "BasicsTest.java", "BasicsTest.java"},
     {"HiddenTest", "HiddenTest.java", "HiddenTest.java"}},
};

}  // namespace

FileTexts example_lab(const std::string& id, const std::string& framework) {
    const ExampleLab& lab = *std::ranges::find(kExampleLabs, framework, &ExampleLab::framework);
    const std::map<std::string_view, std::string_view> values{{"@ID@", id},
                                                              {"@KIND@", framework},
                                                              {"@SUBMIT@", lab.code.submit},
                                                              {"@HEADER@", lab.header},
                                                              {"@VISIBLE@", lab.visible.group},
                                                              {"@HIDDEN@", lab.hidden.group}};
    const fs::path problem = fs::path("problems") / id;
    const fs::path solutions = fs::path("solutions") / id;
    const std::string ending = fs::path(lab.code.submit).extension();
    FileTexts files{{problem / "problem.json", "lab-problem.json"},
                    {problem / "statement.md", lab.code.statement},
                    {problem / ("starter" + ending), lab.code.starter},
                    {problem / "driver" / lab.visible.file, lab.visible.source},
                    {problem / "driver" / lab.hidden.file, lab.hidden.source},
                    {solutions / ("reference" + ending), lab.code.reference},
                    {solutions / lab.code.faulty_path, lab.code.faulty}};
    for (auto& [path, text] : files) {
        text = template_text(text);
        for (const auto& [name, value] : values) {
            text = replace_all(text, name, value);
        }
        if (!lab.code.checks_memory) {
            text = replace_all(text, "  \"check_memory\": true,\n", "");
        }
    }
    return files;
}

}  // namespace judge::exchange
