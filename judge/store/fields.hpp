#pragma once

// The stored form of each part of a Result and an Explanation. `field` is called with each key and
// member, to write it or to read it. A key that old data lacks leaves its member at its default.

#include "explain/explanation.hpp"
#include "store/clipping.hpp"

namespace judge::stored {

void fields(auto& field, Place& place) {
    field("line", place.line)("column", place.column);
}

void fields(auto& field, Clipping& text) {
    field("before", text.lines_before)("kept", text.kept)("after", text.lines_after);
    field("mark", text.mark)("cut", text.is_cut);
}

void fields(auto& field, Score& score) {
    field("value", score.value)("multiplier", score.is_multiplier);
}

void fields(auto& field, TestResult& test) {
    field("name", test.name)("group", test.group)("verdict", test.verdict);
    field("message", test.message)("cpu", test.cpu)("wall", test.wall)("memory", test.memory);
    field("runs", test.runs)("reused", test.reused)("score", test.score);
    field("staff_message", test.staff_message);
}

void fields(auto& field, GroupResult& result) {
    Group& group = result.group;
    field("name", group.name)("points", group.points)("hidden", group.hidden);
    field("every_test", group.runs_every_test);
    field("passed", result.passed)("score", result.score);
}

void fields(auto& field, Record& record) {
    field("judge_version", record.judge_version)("language", record.language);
    field("source_hash", record.source_hash)("tests_hash", record.tests_hash);
    field("compiler", record.compiler)("flags", record.flags)("time", record.limits.time);
    field("memory", record.limits.memory)("output", record.limits.output);
}

void fields(auto& field, Evidence& evidence) {
    Place start;
    field.clipped("input", evidence.input, start);
    field.clipped("answer", evidence.answer, evidence.in_answer);
    field.clipped("output", evidence.output, evidence.in_output);
    field("error_output", evidence.error_output)("dialogue", evidence.is_dialogue);
}

void fields(auto& field, Result& result) {
    field("problem", result.problem)("source_name", result.source_name);
    field("verdict", result.verdict)("message", result.message)("score", result.score);
    field("max_score", result.max_score)("isolation", result.isolation);
    field("diagnostics", result.diagnostics)("groups", result.groups)("tests", result.tests);
    field("first_failure", result.first_failure)("evidence", result.evidence);
    field("record", result.record);
}

void fields(auto& field, Picture& picture) {
    field("text", picture.text)("svg", picture.svg);
}

void fields(auto& field, Hint& hint) {
    field("id", hint.id)("message", hint.message);
}

void fields(auto& field, Counterexample& found) {
    field("verdict", found.verdict)("message", found.message)("evidence", found.evidence);
    field("from_test", found.from_test)("minimal", found.is_minimal)("picture", found.picture);
}

void fields(auto& field, Crash& crash) {
    field("id", crash.id)("line", crash.line)("source_line", crash.source_line);
    field("message", crash.message);
}

void fields(auto& field, GrowthPoint& point) {
    field("input_size", point.input_size)("cpu", point.cpu)("memory", point.memory);
    field("over_limit", point.over_limit)("reference_cpu", point.reference_cpu);
    field("reference_memory", point.reference_memory);
}

void fields(auto& field, Growth& growth) {
    field("class", growth.kind)("measure", growth.measure)("points", growth.points);
    field("message", growth.message);
}

void fields(auto& field, Explanation& explanation) {
    field("counterexample", explanation.counterexample)("note", explanation.note);
    field("hints", explanation.hints)("crash", explanation.crash)("growth", explanation.growth);
}

}  // namespace judge::stored
