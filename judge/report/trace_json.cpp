#include "report/trace_json.hpp"

#include "explain/trace/replay.hpp"
#include "report/json_report.hpp"

namespace judge::report {
namespace {

// These have room of their own.
constexpr size_t kLastStepsInJson = 20;

// A table that changes on every step is written whole on each. Once the room is used up, an object
// is only counted; and once twice the room is, nothing is written.
class ChangeWriter {
public:
    explicit ChangeWriter(Bytes room) : room_(room) {}

    Json changes_of(const explain::Replay& replay) {
        const explain::Trace& trace = replay.trace();
        used_ = replay.number() + kLastStepsInJson == trace.steps.size() ? 0 : used_;
        Json changes = Json::object();
        for (const explain::Replay::Variable* variable : replay.changes()) {
            const explain::Object* object = replay.object(variable->value);
            const bool is_counted = object != nullptr && used_ >= room_;
            is_cut_ |= is_counted || used_ >= 2 * room_;
            if (used_ >= 2 * room_) {
                break;
            }
            Json value =
                is_counted ? Json{{"more", object->size}} : replay.json_of(variable->value);
            const std::string name =
                variable->call && changes.contains(variable->name)
                    ? trace.calls[*variable->call].function + "." + variable->name
                    : variable->name;
            used_ += name.size() + dump_json(value).size();
            changes[name] = std::move(value);
        }
        return changes;
    }

    bool is_cut() const { return is_cut_; }

private:
    Bytes room_;
    Bytes used_ = 0;
    bool is_cut_ = false;
};

Json step_json(const explain::Replay& replay, Json changes) {
    constexpr const char* kKinds[] = {"call", "line", "resume", "gap"};
    const explain::Trace& trace = replay.trace();
    const explain::Step& step = replay.step();
    const explain::Call& call = trace.calls[step.call];
    Json json{{"kind", kKinds[static_cast<size_t>(step.kind)]},
              {"file", trace.files[step.place.file].name},
              {"line", step.place.line},
              {"function", call.function},
              {"depth", call.depth},
              {"output", trace.output_of(replay.number())},
              {"input_read", step.input_read},
              {"changes", std::move(changes)}};
    if (step.skipped != 0) {
        json["skipped"] = step.skipped;
    }
    if (!step.unset_reads.empty()) {
        json["unset_reads"] = step.unset_reads;
    }
    return json;
}

template <typename Value>
Json value_or_null(const std::optional<Value>& value) {
    return value ? Json(*value) : Json();
}

}  // namespace

Json trace_json(const term::TraceView& view, const std::string& problem, Locale locale,
                Bytes room) {
    constexpr const char* kOrigins[] = {"test", "counterexample", "own"};
    const explain::Trace& trace = view->trace;
    Json json{{"schema", kReportSchema},
              {"problem", problem},
              {"language", trace.language},
              {"origin", kOrigins[static_cast<size_t>(view->origin)]},
              {"test", view->test.empty() ? Json() : Json(view->test)},
              {"input", trace.input},
              {"args", view->args},
              {"output", trace.output},
              {"expected", value_or_null(view->expected)},
              {"verdict", view->verdict ? Json(problem::code_of(*view->verdict)) : Json()},
              {"message", (view->message.empty() ? trace.ending : view->message).in(locale)},
              {"differs", trace.differs},
              {"first_wrong", nullptr},
              {"hints", hints_json(view->clues, locale)},
              {"steps", Json::array()}};
    if (const std::optional<Bytes> at = view->first_wrong) {
        json["first_wrong"] = {{"offset", *at},
                               {"step", value_or_null(trace.step_that_printed(*at))}};
    }
    ChangeWriter writer(room);
    for (explain::Replay replay(trace); replay.next();) {
        json["steps"].push_back(step_json(replay, writer.changes_of(replay)));
    }
    json["truncated"] = trace.is_truncated() || writer.is_cut();
    return json;
}

}  // namespace judge::report
