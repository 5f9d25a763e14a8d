#include "explain/trace/trace.hpp"

#include <algorithm>

#include "base/json.hpp"
#include "base/strings.hpp"
#include "engine/pattern.hpp"

namespace judge::explain {
namespace {

constexpr size_t kMaxStepsRead = 100'000;

struct Senseless {};

void require_sense(bool holds) {
    if (!holds) {
        throw Senseless();
    }
}

template <typename Enum>
Enum enumerator_named(const Json& name, std::initializer_list<std::string_view> names) {
    const auto* found = std::ranges::find(names, name.get_ref<const std::string&>());
    require_sense(found != names.end());
    return static_cast<Enum>(found - names.begin());
}

Value value_from(const Json& json) {
    const auto& word = json.get_ref<const std::string&>();
    require_sense(!word.empty() && contains("nscbzuopx", word.substr(0, 1)));
    Value value{static_cast<Value::Kind>(word.front()), word.substr(1)};
    if (value.kind == Value::Kind::kObject) {
        value.object = engine::line_number(std::exchange(value.text, ""));
    }
    return value;
}

// Each part of a record is checked before any is used, and JSON's own errors count as nonsense.
class RecordReader {
public:
    explicit RecordReader(Trace& trace) : trace_(trace) {
        for (const TracedFile& file : trace.files) {
            line_counts_.push_back(split_lines(file.text).size());
        }
    }

    // Whether it came to the record that ends them.
    bool read(std::string_view records) try {
        for (const std::string_view line : split_lines(records)) {
            // No record is deeper, and a deep one would be slow to refuse.
            const auto is_shallow = [](int depth, Json::parse_event_t /*event*/, Json& /*part*/) {
                require_sense(depth <= 2);
                return true;
            };
            const Json record = Json::parse(line, is_shallow);
            if (record.at(0) == "end") {
                trace_.counts.steps = record.at(1);
                trace_.was_stopped = record.at(2);
                trace_.reaches_end = last_step_ == trace_.counts.steps;
                return true;
            }
            take(record.at(0).get_ref<const std::string&>(), record);
        }
        return false;
    } catch (const Senseless&) {
        return false;
    } catch (const Json::exception&) {
        return false;
    }

private:
    SourceLine place_in(const Json& record) const {
        const SourceLine place{record.at(1), record.at(2)};
        require_sense(place.file < line_counts_.size() && place.line >= 1 &&
                      place.line <= line_counts_[place.file]);
        return place;
    }

    void open_call(const Json& record) {
        require_sense(open_.size() <= kMaxCallDepth && trace_.calls.size() < kMaxStepsRead);
        const SourceLine place = place_in(record);
        trace_.calls.push_back({record.at(3),
                                open_.empty() ? std::nullopt : std::optional(open_.back().call),
                                open_.size(), place});
        open_.push_back({trace_.calls.size() - 1, place});
    }

    void start_step(Step::Kind kind) {
        require_sense(!open_.empty() && trace_.steps.size() < kMaxStepsRead);
        Step step{.kind = kind, .place = open_.back().place, .call = open_.back().call};
        if (!trace_.steps.empty()) {
            step.input_read = trace_.steps.back().input_read;
            step.output_written = trace_.steps.back().output_written;
        }
        last_step_ += kind == Step::Kind::kCall || kind == Step::Kind::kLine ? 1 : 0;
        step.skipped = std::exchange(skipped_, 0);
        trace_.steps.push_back(std::move(step));
        has_returned_ = false;
    }

    // The one that a record belongs to.
    Step& current_step() {
        if (skipped_ != 0 && !open_.empty()) {
            start_step(Step::Kind::kGap);
        } else if (has_returned_ && !open_.empty()) {
            start_step(Step::Kind::kResume);
        }
        require_sense(!trace_.steps.empty());
        return trace_.steps.back();
    }

    void take_step(std::string_view name, const Json& record) {
        if (skipped_ != 0 && !open_.empty()) {
            start_step(Step::Kind::kGap);
        }
        if (name == "call") {
            open_call(record);
        } else {
            require_sense(!open_.empty());
            open_.back().place = place_in(record);
        }
        start_step(name == "call" ? Step::Kind::kCall : Step::Kind::kLine);
    }

    void take_return(const Json& record) {
        require_sense(!open_.empty() && !trace_.steps.empty());
        Call& call = trace_.calls[open_.back().call];
        call.ending = enumerator_named<Call::Ending>(
            record.at(1), {"open", "value", "nothing", "void", "thrown"});
        call.result = record.size() > 2 ? std::optional(value_from(record[2])) : std::nullopt;
        (skipped_ != 0 ? current_step() : trace_.steps.back())
            .ended_calls.push_back(open_.back().call);
        open_.pop_back();
        has_returned_ = true;
    }

    void take_write(const Json& record, bool has_value) {
        const size_t frame = record.at(1);
        require_sense(frame <= open_.size());
        Step::Write write{frame == 0 ? std::nullopt : std::optional(open_[frame - 1].call),
                          record.at(2),
                          has_value ? std::optional(value_from(record.at(3))) : std::nullopt};
        current_step().writes.push_back(std::move(write));
    }

    void take_object(const Json& record) {
        Object object{
            enumerator_named<Object::Kind>(
                record.at(2), {"list", "tuple", "queue", "stack", "set", "map", "record"}),
            record.at(3), record.at(4)};
        std::ranges::transform(record.at(5), std::back_inserter(object.items), value_from);
        if (object.kind == Object::Kind::kRecord) {
            record.at(6).get_to(object.names);
            require_sense(object.names.size() == object.items.size());
        }
        const size_t width = object.kind == Object::Kind::kMap ? 2 : 1;
        require_sense(object.items.size() % width == 0 &&
                      object.items.size() / width <= object.size);
        current_step().objects.emplace_back(record.at(1), std::move(object));
    }

    void take_streams(const Json& record) {
        Step& step = current_step();
        step.input_read = std::min(record.at(1).get<Bytes>(), trace_.input.size());
        step.output_written =
            std::clamp(record.at(2).get<Bytes>(), step.output_written, trace_.output.size());
    }

    void take(std::string_view name, const Json& record) {
        if (name == "call" || name == "line") {
            take_step(name, record);
        } else if (name == "return") {
            take_return(record);
        } else if (name == "skip") {
            skipped_ = record.at(1);
            last_step_ += skipped_;
            open_.clear();
        } else if (name == "frame") {
            require_sense(skipped_ != 0);
            open_call(record);
        } else if (name == "set" || name == "drop") {
            take_write(record, name == "set");
        } else if (name == "object") {
            take_object(record);
        } else if (name == "io") {
            take_streams(record);
        } else if (name == "test") {
            current_step().conditions.push_back(record.at(1));
        } else if (name == "unset") {
            current_step().unset_reads.push_back(record.at(1));
        } else if (name == "runs") {
            trace_.counts.runs[place_in(record)] += record.at(3).get<size_t>();
        } else {
            require_sense(name == "tests");
            trace_.counts.conditions.push_back({place_in(record), record.at(3), record.at(4)});
        }
    }

    struct Frame {
        size_t call;
        SourceLine place;
    };

    Trace& trace_;
    std::vector<size_t> line_counts_;
    std::vector<Frame> open_;
    bool has_returned_ = false;
    size_t skipped_ = 0;    // and not yet told by a step
    size_t last_step_ = 0;  // as the tracer counts
};

}  // namespace

std::optional<size_t> Trace::fatal_step() const {
    return !ending.empty() && !steps.empty() && reaches_end && !was_stopped &&
                   calls[steps.back().call].ending == Call::Ending::kOpen
               ? std::optional(steps.size() - 1)
               : std::nullopt;
}

bool Trace::is_truncated() const {
    return was_stopped || !reaches_end ||
           std::ranges::any_of(steps, [](const Step& step) { return step.skipped != 0; });
}

std::string_view Trace::output_of(size_t step) const {
    const Bytes begin = step == 0 ? 0 : steps[step - 1].output_written;
    return std::string_view(output).substr(begin, steps[step].output_written - begin);
}

std::optional<size_t> Trace::step_that_printed(Bytes offset) const {
    const auto found = std::ranges::upper_bound(steps, offset, {}, &Step::output_written);
    return found == steps.end() || found->kind == Step::Kind::kGap
               ? std::nullopt
               : std::optional<size_t>(found - steps.begin());
}

Trace trace_of(Recording recording) {
    Trace trace{std::move(recording)};
    // A program's strings may hold any bytes, and the parser takes only UTF-8.
    const std::string records = Json::parse(dump_json(trace.records));
    if (!RecordReader(trace).read(records)) {
        trace.counts = {};
        trace.was_stopped = true;
    }
    return trace;
}

}  // namespace judge::explain
