#pragma once

#include <algorithm>
#include <array>

#include "base/error.hpp"
#include "engine/clipping.hpp"
#include "engine/stored_form.hpp"

// How the stored form is made. A type takes part through `fields(field, value)`, which names each
// key and member once, for writing and for reading alike. A member that is zero or empty is left
// out, so one that old data lacks reads as zero or empty too.

namespace judge::engine::stored {

constexpr int kVersion = 1;

// An enumerator is stored by name, so that data outlives a change to its enumeration.
// `names(Tag<Enum>())` lists them in the order of the enumerators.
template <typename Enum>
struct Tag {};

[[noreturn]] inline void refuse() {
    throw JudgeError(say("store.unreadable"));
}

template <typename Value>
concept Plain =
    std::is_arithmetic_v<Value> || std::same_as<Value, std::string> || std::same_as<Value, Text>;

class Writer {
public:
    explicit Writer(Bytes longest_whole) : longest_whole_(longest_whole) {}

    template <typename Value>
    Writer& operator()(const char* key, const Value& value) {
        if constexpr (Plain<Value> || std::same_as<Value, Duration>) {
            if (value == Value()) {
                return *this;
            }
        }
        if (Json json = write(value); !json.is_null()) {
            object_[key] = std::move(json);
        }
        return *this;
    }

    void text(const char* key, const Blob& text, check::Place mark, bool /*is_cut*/) {
        (*this)(key, clip(text, mark, longest_whole_));
    }
    void version() { object_["version"] = kVersion; }
    void require(bool /*is_sound*/) {}

    template <typename Value>
    Json write(const Value& value) const {
        if constexpr (Plain<Value>) {
            return value;
        } else if constexpr (std::same_as<Value, Duration>) {
            return value.count();
        } else if constexpr (std::is_enum_v<Value>) {
            return names(Tag<Value>()).at(static_cast<size_t>(value));
        } else {
            Writer writer(longest_whole_);
            fields(writer, const_cast<Value&>(value));  // a Writer changes nothing
            return std::move(writer.object_);
        }
    }

    template <typename Value>
    Json write(const std::optional<Value>& value) const {
        return value ? write(*value) : Json();
    }

    template <typename Value>
    Json write(const std::vector<Value>& values) const {
        Json array;
        for (const Value& value : values) {
            array.push_back(write(value));
        }
        return array;
    }

private:
    Bytes longest_whole_;
    Json object_ = Json::object();
};

class Reader {
public:
    explicit Reader(const Json& object) : object_(object) { require(object.is_object()); }

    template <typename Value>
    Reader& operator()(const char* key, Value& value) {
        if (const auto found = object_.find(key); found != object_.end() && !found->is_null()) {
            read(*found, value);
        } else {
            require(!std::is_enum_v<Value>);
            value = Value();
        }
        return *this;
    }

    void text(const char* key, Blob& text, check::Place& mark, bool& is_cut) {
        Clipping clipping;
        (*this)(key, clipping);
        require(clipping.lines_before <= problem::kMaxTestFileSize);
        text = clipping.restored();
        mark = clipping.mark;
        is_cut |= clipping.is_cut;
    }
    bool has(const char* key) const { return object_.contains(key); }
    void version() const { require(object_.at("version") == kVersion); }

    static void require(bool is_sound) {
        if (!is_sound) {
            refuse();
        }
    }

    template <typename Value>
    static void read(const Json& json, Value& value) {
        if constexpr (Plain<Value>) {
            value = json.get<Value>();
        } else if constexpr (std::same_as<Value, Duration>) {
            value = Duration(json.get<Duration::rep>());
        } else if constexpr (std::is_enum_v<Value>) {
            const auto known = names(Tag<Value>());
            const auto found = std::ranges::find(known, json.get_ref<const std::string&>());
            require(found != known.end());
            value = static_cast<Value>(found - known.begin());
        } else {
            Reader reader(json);
            fields(reader, value);
        }
    }

    template <typename Value>
    static void read(const Json& json, std::optional<Value>& value) {
        read(json, value.emplace(Value()));
    }

    template <typename Value>
    static void read(const Json& json, std::vector<Value>& values) {
        require(json.is_array());
        for (const Json& item : json) {
            read(item, values.emplace_back());
        }
    }

private:
    const Json& object_;
};

template <typename... Names>
constexpr auto list_of(Names... names) {
    return std::array{std::string_view(names)...};
}

// What results, explanations and runs have in common.

constexpr auto names(Tag<Verdict> /*type*/) {
    return list_of("AC", "WA", "TLE", "MLE", "OLE", "RE", "CE", "JE", "SKIP");
}

constexpr auto names(Tag<sandbox::Isolation> /*type*/) {
    return list_of("full", "reduced", "none");
}

void fields(auto& field, check::Score& score) {
    field("value", score.value)("multiplier", score.is_multiplier);
}

void fields(auto& field, TestResult& test) {
    field("name", test.name)("group", test.group)("verdict", test.verdict);
    field("message", test.message)("cpu", test.cpu)("wall", test.wall)("memory", test.memory);
    field("runs", test.runs)("reused", test.reused)("score", test.score);
    field("staff_message", test.staff_message)("withheld", test.is_withheld)("title", test.title);
}

void fields(auto& field, check::Place& place) {
    field("line", place.line)("column", place.column);
}

void fields(auto& field, Clipping& text) {
    field("before", text.lines_before)("kept", text.kept)("after", text.lines_after);
    field("mark", text.mark)("cut", text.is_cut);
}

constexpr auto names(Tag<Pane::Role> /*type*/) {
    return list_of("command", "given_file", "input", "interactor_input", "expected_output",
                   "prompted_output", "output", "expected_file", "written_file", "test_source",
                   "expected_value", "actual_value");
}

struct StoredPane {
    Pane pane;
    bool is_cut = false;
};

void fields(auto& field, StoredPane& stored) {
    Pane& pane = stored.pane;
    field("role", pane.role)("name", pane.name)("bytes", pane.is_bytes)("pattern", pane.is_pattern);
    field("lines_before", pane.lines_before);
    field.text("text", pane.text, pane.mark, stored.is_cut);
}

inline void fields(Writer& field, Evidence& evidence) {
    std::vector<StoredPane> panes;
    for (const Pane& pane : evidence.panes) {
        panes.push_back({pane});
    }
    field("error_output", evidence.error_output)("cut", evidence.is_cut);
    field("args", evidence.args)("panes", panes);
}

inline void fields(Reader& field, Evidence& evidence) {
    std::vector<StoredPane> panes;
    field("error_output", evidence.error_output)("cut", evidence.is_cut);
    field("args", evidence.args)("panes", panes);
    // Databases hold results that have three fixed texts in place of the panes.
    if (field.has("output")) {
        bool is_dialogue = false;
        bool is_unit_test = false;
        field("dialogue", is_dialogue)("unit_test", is_unit_test);
        const auto add = [&](const char* key, Pane::Role role) {
            StoredPane& stored = panes.emplace_back(StoredPane{{role}});
            field.text(key, stored.pane.text, stored.pane.mark, stored.is_cut);
        };
        if (!is_unit_test) {
            add("input", is_dialogue ? Pane::Role::kInteractorInput : Pane::Role::kInput);
        }
        if (!is_unit_test && !is_dialogue) {
            add("answer", Pane::Role::kExpectedOutput);
        }
        add("output", Pane::Role::kOutput);
    }
    for (StoredPane& stored : panes) {
        evidence.is_cut |= stored.is_cut;
        evidence.panes.push_back(std::move(stored.pane));
    }
}

}  // namespace judge::engine::stored

namespace judge::engine {

template <typename Value>
Json stored_form(const Value& value, Bytes longest_whole) {
    return stored::Writer(longest_whole).write(value);
}

template <typename Value>
Value from_stored_form(const Json& data) try {
    Value value;
    stored::Reader::read(data, value);
    return value;
} catch (const Json::exception&) {
    stored::refuse();
}

}  // namespace judge::engine
