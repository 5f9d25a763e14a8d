#include "engine/stored_fields.hpp"
#include "explain/explanation.hpp"

namespace judge::stored {

constexpr auto names(Tag<Growth::Class> /*type*/) {
    return list_of("exponential", "quadratic", "linear", "stuck", "unclear");
}

constexpr auto names(Tag<Growth::Measure> /*type*/) {
    return list_of("time", "memory");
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
    field.version();
    field("counterexample", explanation.counterexample)("note", explanation.note);
    field("hints", explanation.hints)("crash", explanation.crash)("growth", explanation.growth);
}

}  // namespace judge::stored

namespace judge {

template Json stored_form(const Explanation&, Bytes);
template Explanation from_stored_form(const Json&);

}  // namespace judge
