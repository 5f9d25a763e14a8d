#include "report/ci/junit.hpp"

#include <fmt/format.h>
#include <pugixml.hpp>

#include <sstream>

#include "base/unicode.hpp"

namespace judge::report {
namespace {

// XML cannot hold control characters or broken UTF-8 in any spelling, so all text is made
// printable first.
void set_attribute(pugi::xml_node node, const char* name, std::string_view value) {
    node.append_attribute(name) = printable_line(value).c_str();
}

void set_time(pugi::xml_node node, Duration time) {
    set_attribute(node, "time", fmt::format("{:.3f}", to_seconds(time)));
}

pugi::xml_node add_case(pugi::xml_node suite, std::string_view name, Duration time) {
    pugi::xml_node node = suite.append_child("testcase");
    set_attribute(node, "classname", suite.attribute("name").value());
    set_attribute(node, "name", name);
    set_time(node, time);
    return node;
}

// GitLab shows only the body, and other readers only the message.
void add_outcome(pugi::xml_node test_case, Finding::Kind kind, std::string_view type,
                 const std::string& message) {
    constexpr const char* kElements[] = {"error", "failure", "skipped"};
    constexpr size_t kLongestBody = 64 * kKiB;
    constexpr size_t kLongestMessage = 200;
    const std::string body = cut_to_width(printable(message), kLongestBody);
    pugi::xml_node node = test_case.append_child(kElements[static_cast<size_t>(kind)]);
    set_attribute(node, "type", type);
    set_attribute(node, "message", cut_to_width(body.substr(0, body.find('\n')), kLongestMessage));
    node.text() = body.c_str();
}

void add_counts(pugi::xml_node node, Duration time) {
    for (const auto& [name, path] : {std::pair("tests", ".//testcase"),
                                     {"failures", ".//failure"},
                                     {"errors", ".//error"},
                                     {"skipped", ".//skipped"}}) {
        node.append_attribute(name) = node.select_nodes(path).size();
    }
    set_time(node, time);
}

pugi::xml_node add_suite(pugi::xml_node root, std::string_view name) {
    pugi::xml_node suite = root.append_child("testsuite");
    set_attribute(suite, "name", name);
    return suite;
}

void add_test_data(pugi::xml_node suite, const engine::ProblemCheck& problem, Locale locale) {
    const pugi::xml_node node = add_case(suite, "testcases/" + problem.id, {});
    std::string faults;
    for (const Text& fault : problem.faults) {
        faults += fault.in(locale) + "\n";
    }
    if (!faults.empty()) {
        add_outcome(node, Finding::Kind::kFault, problem::code_of(Verdict::kJE), faults);
    }
}

Duration add_solution(pugi::xml_node suite, const engine::SolutionCheck& check, bool strict,
                      Locale locale) {
    Duration time{};
    for (const engine::TestResult& test : check.result.tests) {
        time += test.wall;
    }
    const pugi::xml_node node = add_case(suite, check.solution.name, time);
    set_attribute(node, "file", check.solution.name);
    if (const std::optional<Finding> finding = finding_of(check, strict)) {
        add_outcome(node, finding->kind, problem::code_of(check.result.verdict),
                    finding->message.in(locale));
    }
    return time;
}

}  // namespace

std::string junit_report(const engine::Verification& verification, bool strict, Locale locale) {
    pugi::xml_document document;
    const pugi::xml_node declaration = document.append_child(pugi::node_declaration);
    set_attribute(declaration, "version", "1.0");
    set_attribute(declaration, "encoding", "UTF-8");
    const pugi::xml_node root = document.append_child("testsuites");
    Duration total{};
    for (const engine::ProblemCheck& problem : verification.problems) {
        const pugi::xml_node suite = add_suite(root, problem.id);
        add_test_data(suite, problem, locale);
        Duration time{};
        for (const engine::SolutionCheck& check : verification.solutions) {
            if (check.problem == problem.id) {
                time += add_solution(suite, check, strict, locale);
            }
        }
        add_counts(suite, time);
        total += time;
    }
    if (tally_of(verification, strict).nothing_to_judge) {
        const pugi::xml_node suite = add_suite(root, "judge");
        add_outcome(add_case(suite, "solutions", {}), Finding::Kind::kSurprise, "empty",
                    say("all.nothing").in(locale));
        add_counts(suite, {});
    }
    add_counts(root, total);
    std::ostringstream xml;
    document.save(xml, "  ");
    return xml.str();
}

}  // namespace judge::report
