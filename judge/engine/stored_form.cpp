#include "engine/stored_fields.hpp"

namespace judge::engine::stored {

void fields(auto& field, GroupResult& result) {
    problem::Group& group = result.group;
    field("name", group.name)("points", group.points)("hidden", group.hidden);
    field("every_test", group.runs_every_test)("each", group.scores_each);
    field("passed", result.passed)("score", result.score)("blocked_by", result.blocked_by);
}

void fields(auto& field, Record& record) {
    field("judge_version", record.judge_version)("language", record.language);
    field("source_hash", record.source_hash)("tests_hash", record.tests_hash);
    field("revision", record.revision)("compiler", record.compiler)("flags", record.flags);
    field("time", record.limits.time)("memory", record.limits.memory);
    field("output", record.limits.output)("test_limits", record.has_test_limits);
}

void fields(auto& field, Result& result) {
    field.version();
    field("problem", result.problem)("source_name", result.source_name);
    field("verdict", result.verdict)("message", result.message)("score", result.score);
    field("max_score", result.max_score)("isolation", result.isolation);
    field("diagnostics", result.diagnostics)("groups", result.groups)("tests", result.tests);
    field("first_failure", result.first_failure)("evidence", result.evidence);
    field("record", result.record)("visible_evidence", result.visible_evidence);
    field.require(!result.first_failure || *result.first_failure < result.tests.size());
    field.require(std::ranges::all_of(
        result.tests, [&](const TestResult& test) { return test.group < result.groups.size(); }));
}

}  // namespace judge::engine::stored

namespace judge::engine {

template Json stored_form(const Result&, Bytes);
template Json stored_form(const TestResult&, Bytes);
template Json stored_form(const Evidence&, Bytes);
template Result from_stored_form(const Json&);
template TestResult from_stored_form(const Json&);
template Evidence from_stored_form(const Json&);

}  // namespace judge::engine
