#include "report/html/trace_data.hpp"

#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "explain/trace/replay.hpp"
#include "report/terminal/step_changes.hpp"
#include "report/trace_board.hpp"

namespace judge::report {
namespace {

constexpr size_t kWidthOfEvent = 60;
constexpr size_t kMostConditionsTold = 4;

constexpr const char* kPlayerWords[] = {
    "player.callers",     "player.cells",       "player.rejected",     "player.repeats",
    "player.corner",      "player.empty",       "player.front",        "player.globals",
    "player.grid",        "player.line",        "player.more",         "player.named",
    "player.next_change", "player.next_run",    "player.no_variables", "player.nodes",
    "player.none_after",  "player.none_before", "player.pause",        "player.play",
    "player.same_as",     "player.step_of",     "player.top",          "player.unset",
    "player.wrong_letter"};

// A program's bytes as the page shows them, and where each is in a string of JavaScript.
class ShownStream {
public:
    explicit ShownStream(std::string_view bytes) {
        size_t units = 0;
        while (!bytes.empty()) {
            const Character next = first_character(bytes);
            const std::string shown = bytes.starts_with("\r\n") ? "" : printable(next.bytes);
            offsets_.insert(offsets_.end(), next.bytes.size(), units);
            units += shown != next.bytes ? shown.size() : next.code_point > 0xFFFF ? 2 : 1;
            text_ += shown;
            bytes.remove_prefix(next.bytes.size());
        }
        offsets_.push_back(units);
    }

    const std::string& text() const { return text_; }
    size_t offset(Bytes byte) const { return offsets_[std::min(byte, offsets_.size() - 1)]; }

private:
    std::string text_;
    std::vector<size_t> offsets_;
};

std::string player_text(std::string_view bytes) {
    return printable_line(
        replace_all(replace_all(bytes, "\n", "\\n"), std::string(1, '\0'), "\\0"));
}

std::string player_value(const explain::Value& value) {
    return static_cast<char>(value.kind) + (value.kind == explain::Value::Kind::kObject
                                                ? std::to_string(value.object)
                                                : player_text(value.text));
}

Json player_object(explain::ObjectId id, const explain::Object& object) {
    constexpr const char* kKinds[] = {"list", "tuple", "queue", "stack", "set", "map", "record"};
    Json items = Json::array();
    Json names = Json::array();
    std::ranges::transform(object.items, std::back_inserter(items), player_value);
    std::ranges::transform(object.names, std::back_inserter(names), printable_line);
    return {
        {"id", "o" + std::to_string(id)},      {"kind", kKinds[static_cast<size_t>(object.kind)]},
        {"type", printable_line(object.type)}, {"size", object.size},
        {"items", std::move(items)},           {"names", std::move(names)}};
}

long call_or_none(std::optional<size_t> call) {
    return call ? static_cast<long>(*call) : -1;
}

Text ending_in_words(const explain::Replay& replay, const explain::Call& call) {
    using enum explain::Call::Ending;
    if (call.ending == kValue && call.result) {
        return say("player.returns", call.function, replay.text_of(*call.result, kWidthOfEvent));
    }
    return say(call.ending == kThrown    ? "player.throws"
               : call.ending == kNothing ? "player.returns_nothing"
                                         : "player.ends",
               call.function);
}

// What the step did, in words.
Json player_events(const explain::Replay& replay, std::string_view code, Locale locale) {
    const explain::Step& step = replay.step();
    const explain::Trace& trace = replay.trace();
    Json events = Json::array();
    const auto add = [&](const char* look, const Text& text) {
        events.push_back({look, printable_line(text.in(locale))});
    };
    if (step.skipped != 0) {
        add("warning", say("player.gap", step.skipped));
    }
    if (step.kind == explain::Step::Kind::kCall) {
        const std::string& function = trace.calls[step.call].function;
        add("dim",
            function == "<module>" ? say("step.file_starts") : say("player.starts", function));
    } else if (step.kind == explain::Step::Kind::kResume) {
        add("dim", say("player.resumes"));
    }
    for (const std::string& name : std::set(step.unset_reads.begin(), step.unset_reads.end())) {
        add("warning", say("step.reads_unset", name));
    }
    for (const Text& change : changes_in_words(replay, code, kWidthOfEvent)) {
        add("change", change);
    }
    const size_t count = step.conditions.size();
    // A loop over a collection has no condition that the student wrote.
    const bool is_loop = count == 1 && !contains(code, "if") &&
                         (trim(code).starts_with("for ") || trim(code).starts_with("for("));
    for (size_t at = count - std::min(count, kMostConditionsTold); at < count; ++at) {
        const bool holds = step.conditions[at];
        add(holds ? "true" : "false", say(is_loop ? (holds ? "player.goes_on" : "player.loop_ends")
                                                  : (holds ? "player.true" : "player.false")));
    }
    if (const std::string_view output = trace.output_of(replay.number()); !output.empty()) {
        const std::string shown = printable_line(replace_all(output.substr(0, kKiB), "\n", "↵"));
        add("change", say("step.prints") + " " + cut_to_width(shown, kWidthOfEvent));
    }
    for (size_t at = 0; at < std::min(step.ended_calls.size(), kMostConditionsTold); ++at) {
        add("", ending_in_words(replay, trace.calls[step.ended_calls[at]]));
    }
    if (replay.number() == trace.fatal_step()) {
        add("warning", say("player.stops"));
    }
    return events;
}

Json player_step(const explain::Step& step) {
    Json json{{"file", step.place.file}, {"line", step.place.line}, {"call", step.call}};
    for (const explain::Step::Write& write : step.writes) {
        json["writes"].push_back({call_or_none(write.call), printable_line(write.name),
                                  write.value ? Json(player_value(*write.value)) : Json()});
    }
    for (const auto& [id, object] : step.objects) {
        json["objects"].push_back(player_object(id, object));
    }
    if (!step.ended_calls.empty()) {
        json["ended"] = step.ended_calls;
    }
    if (!step.conditions.empty()) {
        json["conditions"] = step.conditions;
    }
    if (step.skipped != 0) {
        json["follows_gap"] = true;
    }
    return json;
}

Json player_layer(const Layer& layer) {
    constexpr const char* kKinds[] = {"table", "set", "queue", "stack", "list", "calls", "cell"};
    Json changes = Json::array();
    for (const Layer::Change& change : layer.changes) {
        Json entries = Json::array();
        for (const auto& [cell, text] : change.entries) {
            entries.push_back({{"cell", cell == Layer::kOffGrid ? Json(-1) : Json(cell)}});
            if (!text.empty()) {
                entries.back()["text"] = player_text(text);
            }
        }
        changes.push_back(
            {{"step", change.step}, {"kept", change.kept}, {"entries", std::move(entries)}});
    }
    return {{"kind", kKinds[static_cast<size_t>(layer.kind)]},
            {"name", printable_line(layer.name)},
            {"changes", std::move(changes)}};
}

Json player_board(const explain::Trace& trace) {
    const std::optional<Board> board = find_board(trace);
    if (!board || board->layers.empty()) {
        return nullptr;
    }
    Json json{{"rows", board->grid.rows}, {"cols", board->grid.cols}, {"origin", board->origin}};
    std::ranges::transform(board->grid.cells, std::back_inserter(json["cells"]), printable_line);
    std::ranges::transform(board->layers, std::back_inserter(json["layers"]), player_layer);
    return json;
}

}  // namespace

Json player_data(const term::TracedRun& run, Locale locale) {
    const explain::Trace& trace = run.trace;
    const ShownStream input(trace.input);
    const ShownStream output(trace.output);
    Json data{{"language", trace.language},
              {"input", input.text()},
              {"output", output.text()},
              {"first_wrong", run.first_wrong ? Json(output.offset(*run.first_wrong)) : Json()},
              {"is_line_wrong", run.takes_others},
              {"board", player_board(trace)}};
    for (const explain::TracedFile& file : trace.files) {
        Json lines = Json::array();
        for (std::string_view line : split_lines(file.text)) {
            line = without_byte_order_mark(line);
            lines.push_back(
                printable(line.substr(0, line.size() - (line.ends_with('\r') ? 1 : 0))));
        }
        data["files"].push_back({{"name", printable_line(file.name)}, {"lines", std::move(lines)}});
    }
    for (const explain::Call& call : trace.calls) {
        data["calls"].push_back({{"name", printable_line(call.function)},
                                 {"caller", call_or_none(call.caller)},
                                 {"file", call.place.file},
                                 {"line", call.place.line}});
    }
    for (explain::Replay replay(trace); replay.next();) {
        Json& step = data["steps"].emplace_back(player_step(replay.step()));
        step["read"] = input.offset(replay.step().input_read);
        step["written"] = output.offset(replay.step().output_written);
        const auto [file, line] = replay.step().place;
        const auto& code = data["files"][file]["lines"][line - 1].get_ref<const std::string&>();
        step["events"] = player_events(replay, code, locale);
    }
    for (const std::string_view key : kPlayerWords) {
        data["words"][std::string(key.substr(key.find('.') + 1))] =
            say(key, "{0}", "{1}").in(locale);
    }
    return data;
}

}  // namespace judge::report
