#include "report/json_report.hpp"
#include "explain/growth/growth.hpp"

#include <cmath>

#include "report/terminal/picture_view.hpp"
#include "sandbox/sandbox.hpp"

namespace judge::report {
namespace {

Json record_json(const engine::Record& record) {
    return {{"judge_version", record.judge_version}, {"language", record.language},
            {"source_hash", record.source_hash},     {"tests_hash", record.tests_hash},
            {"compiler", record.compiler},           {"flags", record.flags},
            {"revision", record.revision},           {"limits", limits_json(record.limits)}};
}

Json solution_json(const engine::SolutionCheck& check, bool strict, Locale locale) {
    constexpr std::string_view kStatusNames[] = {"as_expected", "surprise", "skipped", "fault"};
    const std::optional<Finding> finding = finding_of(check, strict);
    Json json = result_json(check.result, locale);
    json["problem"] = check.problem;
    json["path"] = check.solution.name;
    json["expected"] = problem::code_of(check.solution.expected.verdict);
    json["ok"] = !finding || finding->kind == Finding::Kind::kSkipped;
    json["status"] = kStatusNames[static_cast<size_t>(check.status)];
    json["note"] = check.note.in(locale);
    return json;
}

Json problem_check_json(const engine::ProblemCheck& problem, Locale locale) {
    Json faults = Json::array();
    for (const Text& fault : problem.faults) {
        faults.push_back(fault.in(locale));
    }
    Json json{{"id", problem.id}, {"tests_checked", problem.tests_checked}, {"faults", faults}};
    for (const Text& warning : problem.warnings) {
        json["warnings"].push_back(warning.in(locale));
    }
    for (const Text& reason : problem.skipped) {
        json["skipped"].push_back(reason.in(locale));
    }
    return json;
}

// By name. A file that is not text is null.
Json files_json(const engine::Evidence& evidence, engine::Pane::Role role) {
    Json files = Json::object();
    for (const engine::Pane& pane : evidence.panes) {
        if (pane.role == role) {
            files[pane.name] = pane.is_bytes ? Json() : Json(pane.text.text());
        }
    }
    return files;
}

Json counterexample_json(const explain::Counterexample& found, Locale locale) {
    // A program that did not end properly may have printed all that the limit allows.
    const engine::Evidence& evidence = found.evidence;
    const Bytes kept = found.verdict == Verdict::kWA ? evidence.output().size() : kMiB;
    return {{"input", evidence.input().text()},
            {"output", evidence.output().text(kept)},
            {"expected", evidence.answer().text()},
            {"args", evidence.args},
            {"files", files_json(evidence, engine::Pane::Role::kGivenFile)},
            {"expected_files", files_json(evidence, engine::Pane::Role::kExpectedFile)},
            {"written_files", files_json(evidence, engine::Pane::Role::kWrittenFile)},
            {"expected_status", found.status},
            {"stderr", evidence.error_output},
            {"message", found.message.in(locale)},
            {"verdict", problem::code_of(found.verdict)},
            {"minimal", found.is_minimal && !found.ran_out_of_time},
            {"inferred", found.is_inferred},
            {"out_of_time", found.ran_out_of_time},
            {"from_test", found.from_test.empty() ? Json() : Json(found.from_test)},
            {"picture", found.picture
                            ? Json{{"text", render_picture({.locale = locale}, *found.picture)},
                                   {"svg", found.picture->svg.in(locale)}}
                            : Json()}};
}

Json shortfall_json(explain::Shortfall shortfall, Locale locale) {
    return {{"id", shortfall == explain::Shortfall::kCutShort ? "cut_short" : "found_nothing"},
            {"message", sentence_of(shortfall).in(locale)}};
}

Json growth_json(const explain::Growth& growth, Locale locale) {
    Json points = Json::array();
    for (const explain::GrowthPoint& point : growth.points) {
        points.push_back({{"input_bytes", point.input_size},
                          {"cpu_ms", to_milliseconds(point.cpu)},
                          {"memory_kib", point.memory / kKiB},
                          {"over_limit", point.over_limit},
                          {"reference_cpu_ms", to_milliseconds(point.reference_cpu)},
                          {"reference_memory_kib", point.reference_memory / kKiB}});
    }
    return {{"class", explain::code_of(growth.kind)},
            {"measure", growth.measure == explain::Growth::Measure::kTime ? "time" : "memory"},
            {"points", points},
            {"message", growth.message.in(locale)}};
}

}  // namespace

Json number_json(double number) {
    const double rounded = std::round(number * 1e6) / 1e6;  // three thirds of 100 make 100
    return rounded == std::round(rounded) ? Json(std::llround(rounded)) : Json(rounded);
}

Json limits_json(const problem::ProblemLimits& limits) {
    const auto mebibytes = [](Bytes size) { return number_json(static_cast<double>(size) / kMiB); };
    return {
        {"time_limit_s", limits.time == Duration() ? Json() : number_json(to_seconds(limits.time))},
        {"memory_limit_mib", mebibytes(limits.memory)},
        {"output_limit_mib", mebibytes(limits.output)}};
}

Json test_json(const engine::TestResult& test, Locale locale) {
    return {{"name", test.name},
            {"verdict", problem::code_of(test.verdict)},
            {"cpu_ms", to_milliseconds(test.cpu)},
            {"wall_ms", to_milliseconds(test.wall)},
            {"memory_kib", test.memory / kKiB},
            {"message", test.message.in(locale)},
            {"runs", test.runs},
            {"reused", test.reused}};
}

Json result_json(const Result& result, Locale locale) {
    Json groups = Json::array();
    for (const engine::GroupResult& group : result.groups) {
        groups.push_back({{"name", group.group.name},
                          {"passed", group.passed},
                          {"score", number_json(group.score)},
                          {"max_score", number_json(group.group.points)}});
    }
    Json tests = Json::array();
    for (const engine::TestResult& test : result.tests) {
        tests.push_back(test_json(test, locale));
    }
    return {{"schema", kReportSchema},
            {"problem", result.problem},
            {"source", result.source_name},
            {"verdict", problem::code_of(result.verdict)},
            {"message", result.message.in(locale)},
            {"score", number_json(result.score)},
            {"max_score", number_json(result.max_score)},
            {"isolation", sandbox::name_of(result.isolation)},
            {"compile", {{"message", result.diagnostics}}},
            {"groups", std::move(groups)},
            {"tests", std::move(tests)},
            {"record", record_json(result.record)}};
}

Json suspects_json(std::span<const explain::Suspect> suspects, Locale locale) {
    Json list = Json::array();
    for (const explain::Suspect& suspect : suspects) {
        list.push_back({{"file", suspect.file},
                        {"line", suspect.line},
                        {"kind", code_of(suspect.kind)},
                        {"source_line", suspect.source_line},
                        {"message", suspect.message.in(locale)},
                        {"partial", suspect.is_partial}});
        if (!suspect.edit.empty()) {
            list.back()["edit"] = suspect.edit;
        }
    }
    return list;
}

Json hints_json(std::span<const explain::Hint> hints, Locale locale) {
    Json list = Json::array();
    for (const explain::Hint& hint : hints) {
        list.push_back({{"id", hint.id}, {"message", hint.message.in(locale)}});
        if (hint.step) {
            list.back()["step"] = *hint.step;
        }
    }
    return list;
}

Json crash_json(const std::optional<explain::Crash>& crash, Locale locale) {
    return crash ? Json{{"id", crash->id},
                        {"line", crash->line == 0 ? Json() : Json(crash->line)},
                        {"source_line", crash->source_line},
                        {"message", crash->message.in(locale)},
                        {"file", crash->file}}
                 : Json();
}

Json explanation_json(const term::ResultView& view, Locale locale) {
    const auto& [result, explanation] = *view;
    const auto or_null = [&](const auto& part, auto to_json) {
        return part ? to_json(*part, locale) : Json();
    };
    Json json = result_json(result, locale);
    json["counterexample"] = or_null(explanation.counterexample, counterexample_json);
    json["crash"] = crash_json(explanation.crash, locale);
    if (explanation.crash && explanation.crash->file.empty()) {
        json["crash"]["file"] = result.source_name;
    }
    json["suspects"] = suspects_json(explanation.suspects, locale);
    json["shortfall"] = or_null(explanation.shortfall, shortfall_json);
    json["provisional"] = explanation.is_provisional;
    json["growth"] = or_null(explanation.growth, growth_json);
    json["note"] = explanation.note.in(locale);
    json["hints"] = hints_json(explanation.hints, locale);
    return json;
}

Json error_json(const Text& message, Locale locale) {
    return {{"schema", kReportSchema}, {"error", message.in(locale)}};
}

Json verification_json(const engine::Verification& verification, bool strict, Locale locale) {
    const Tally tally = tally_of(verification, strict);
    Json json{{"schema", kReportSchema},
              {"ok", tally.ok()},
              {"message", conclusion_of(tally).in(locale)},
              {"results", tally.results},
              {"reused", tally.reused},
              {"problems", Json::array()},
              {"solutions", Json::array()}};
    for (const engine::ProblemCheck& problem : verification.problems) {
        json["problems"].push_back(problem_check_json(problem, locale));
    }
    for (const engine::SolutionCheck& check : verification.solutions) {
        json["solutions"].push_back(solution_json(check, strict, locale));
    }
    return json;
}

}  // namespace judge::report
