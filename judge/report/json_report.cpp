#include "report/json_report.hpp"

#include <cmath>

#include "sandbox/sandbox.hpp"

namespace judge {
namespace {

Json record_json(const Record& record) {
    return {{"judge_version", record.judge_version}, {"language", record.language},
            {"source_hash", record.source_hash},     {"tests_hash", record.tests_hash},
            {"compiler", record.compiler},           {"flags", record.flags},
            {"limits", limits_json(record.limits)}};
}

Json solution_json(const SolutionCheck& check, bool strict, Locale locale) {
    constexpr std::string_view kStatusNames[] = {"as_expected", "surprise", "skipped", "fault"};
    const std::optional<Finding> finding = finding_of(check, strict);
    Json json = result_json(check.result, locale);
    json["problem"] = check.problem;
    json["path"] = check.solution.name;
    json["expected"] = code_of(check.solution.expected);
    json["ok"] = !finding || finding->kind == Finding::Kind::kSkipped;
    json["status"] = kStatusNames[static_cast<size_t>(check.status)];
    json["note"] = check.note.in(locale);
    return json;
}

Json problem_check_json(const ProblemCheck& problem, Locale locale) {
    Json faults = Json::array();
    for (const Text& fault : problem.faults) {
        faults.push_back(fault.in(locale));
    }
    return {{"id", problem.id}, {"tests_checked", problem.tests_checked}, {"faults", faults}};
}

}  // namespace

Json number_json(double number) {
    const double rounded = std::round(number * 1e6) / 1e6;  // three thirds of 100 make 100
    return rounded == std::round(rounded) ? Json(std::llround(rounded)) : Json(rounded);
}

Json limits_json(const ProblemLimits& limits) {
    const auto mebibytes = [](Bytes size) { return number_json(static_cast<double>(size) / kMiB); };
    return {{"time_limit_s", number_json(to_seconds(limits.time))},
            {"memory_limit_mib", mebibytes(limits.memory)},
            {"output_limit_mib", mebibytes(limits.output)}};
}

Json test_json(const TestResult& test, Locale locale) {
    return {{"name", test.name},
            {"verdict", code_of(test.verdict)},
            {"cpu_ms", to_milliseconds(test.cpu)},
            {"wall_ms", to_milliseconds(test.wall)},
            {"memory_kib", test.memory / kKiB},
            {"message", test.message.in(locale)},
            {"runs", test.runs},
            {"reused", test.reused}};
}

Json result_json(const Result& result, Locale locale) {
    Json groups = Json::array();
    for (const GroupResult& group : result.groups) {
        groups.push_back({{"name", group.group.name},
                          {"passed", group.passed},
                          {"score", number_json(group.score)},
                          {"max_score", number_json(group.group.points)}});
    }
    Json tests = Json::array();
    for (const TestResult& test : result.tests) {
        tests.push_back(test_json(test, locale));
    }
    return {{"schema", kReportSchema},
            {"problem", result.problem},
            {"source", result.source_name},
            {"verdict", code_of(result.verdict)},
            {"message", result.message.in(locale)},
            {"score", number_json(result.score)},
            {"max_score", number_json(result.max_score)},
            {"isolation", name_of(result.isolation)},
            {"compile", {{"message", result.diagnostics}}},
            {"groups", std::move(groups)},
            {"tests", std::move(tests)},
            {"record", record_json(result.record)}};
}

Json verification_json(const Verification& verification, bool strict, Locale locale) {
    const Tally tally = tally_of(verification, strict);
    Json json{{"schema", kReportSchema},
              {"ok", tally.ok()},
              {"message", conclusion_of(tally).in(locale)},
              {"results", tally.results},
              {"reused", tally.reused},
              {"problems", Json::array()},
              {"solutions", Json::array()}};
    for (const ProblemCheck& problem : verification.problems) {
        json["problems"].push_back(problem_check_json(problem, locale));
    }
    for (const SolutionCheck& check : verification.solutions) {
        json["solutions"].push_back(solution_json(check, strict, locale));
    }
    return json;
}

}  // namespace judge
