#include "engine/stored_fields.hpp"
#include "explain/stored_causes.hpp"
#include "term/traced_run.hpp"

namespace judge::engine::stored {

constexpr auto names(Tag<term::TracedRun::Origin> /*type*/) {
    return list_of("test", "counterexample", "own");
}

void fields(auto& field, explain::TracedFile& file) {
    field("name", file.name)("text", file.text);
}

void fields(auto& field, explain::Recording& recording) {
    field("language", recording.language)("files", recording.files)("input", recording.input);
    field("output", recording.output)("records", recording.records);
    field("ending", recording.ending)("differs", recording.differs);
}

void fields(auto& field, term::TracedRun& run) {
    field.version();
    explain::Recording& recording = run.trace;
    field("recording", recording)("origin", run.origin)("test", run.test)("args", run.args);
    field("visible", run.is_of_visible_tests)("unit_tests", run.unit_tests);
    field("verdict", run.verdict)("message", run.message)("expected", run.expected);
    field("others", run.takes_others);
    field("first_wrong", run.first_wrong)("clues", run.clues)("fault", run.fault);
    if constexpr (std::same_as<decltype(field), Reader&>) {
        run.trace = explain::trace_of(std::move(recording));
    }
}

}  // namespace judge::engine::stored

namespace judge::engine {

template Json stored_form(const term::TracedRun&, Bytes);
template term::TracedRun from_stored_form(const Json&);

}  // namespace judge::engine
