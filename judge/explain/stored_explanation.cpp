#include "explain/stored_causes.hpp"

namespace judge::engine::stored {

constexpr auto names(Tag<explain::Growth::Class> /*type*/) {
    return list_of("exponential", "quadratic", "linear", "stuck", "unclear");
}

constexpr auto names(Tag<explain::Growth::Measure> /*type*/) {
    return list_of("time", "memory");
}

constexpr auto names(Tag<explain::Shortfall> /*type*/) {
    return list_of("found_nothing", "cut_short");
}

constexpr auto names(Tag<FaultKind> /*type*/) {
    return mutate::kFaultCodes;
}

void fields(auto& field, explain::Picture& picture) {
    field("text", picture.text)("svg", picture.svg);
}

void fields(auto& field, explain::Counterexample& found) {
    field("verdict", found.verdict)("message", found.message)("evidence", found.evidence);
    field("from_test", found.from_test)("minimal", found.is_minimal)("picture", found.picture);
    field("inferred", found.is_inferred)("out_of_time", found.ran_out_of_time);
    field("status", found.status);
}

void fields(auto& field, explain::Suspect& suspect) {
    field("file", suspect.file)("line", suspect.line)("kind", suspect.kind);
    field("source_line", suspect.source_line)("message", suspect.message)("edit", suspect.edit);
    field("partial", suspect.is_partial);
}

void fields(auto& field, explain::GrowthPoint& point) {
    field("input_size", point.input_size)("cpu", point.cpu)("memory", point.memory);
    field("over_limit", point.over_limit)("reference_cpu", point.reference_cpu);
    field("reference_memory", point.reference_memory)("input_values", point.input_values);
}

void fields(auto& field, explain::Growth& growth) {
    field("class", growth.kind)("measure", growth.measure)("points", growth.points);
    field("message", growth.message);
}

void fields(auto& field, Explanation& explanation) {
    field.version();
    field("counterexample", explanation.counterexample)("note", explanation.note);
    field("hints", explanation.hints)("crash", explanation.crash)("growth", explanation.growth);
    field("suspects", explanation.suspects)("provisional", explanation.is_provisional);
    field("shortfall", explanation.shortfall);
}

}  // namespace judge::engine::stored

namespace judge::engine {

template Json engine::stored_form(const Explanation&, Bytes);
template Explanation engine::from_stored_form(const Json&);

}  // namespace judge::engine
