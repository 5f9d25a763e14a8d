#include "store/findings.hpp"

#include "base/error.hpp"
#include "base/json.hpp"
#include "store/fields.hpp"

namespace judge {
namespace {

constexpr int kDataVersion = 1;
constexpr Bytes kLargestWholeEvidence = 64 * kKiB;

template <typename Value>
using Names = std::vector<std::pair<Value, std::string_view>>;

// By name, so that stored data outlives a change to an enumeration.
Names<Verdict> stored_names(Verdict /*type*/) {
    Names<Verdict> names;
    for (int number = 0; number <= static_cast<int>(Verdict::kSkip); ++number) {
        names.emplace_back(Verdict(number), code_of(Verdict(number)));
    }
    return names;
}

Names<Isolation> stored_names(Isolation /*type*/) {
    using enum Isolation;
    return {{kFull, "full"}, {kReduced, "reduced"}, {kNone, "none"}};
}

Names<Growth::Class> stored_names(Growth::Class /*type*/) {
    using enum Growth::Class;
    return {{kExponential, "exponential"},
            {kQuadratic, "quadratic"},
            {kLinear, "linear"},
            {kStuck, "stuck"},
            {kUnclear, "unclear"}};
}

Names<Growth::Measure> stored_names(Growth::Measure /*type*/) {
    return {{Growth::Measure::kTime, "time"}, {Growth::Measure::kMemory, "memory"}};
}

template <typename Value>
concept PlainValue =
    std::is_arithmetic_v<Value> || std::same_as<Value, std::string> || std::same_as<Value, Text>;

class FieldWriter {
public:
    template <typename Value>
    FieldWriter& operator()(const char* key, Value& value) {
        object_[key] = write(value);
        return *this;
    }

    void clipped(const char* key, const Blob& text, Place mark) {
        Clipping clipping = clip(text, mark, kLargestWholeEvidence);
        (*this)(key, clipping);
    }

    template <typename Value>
    static Json write(Value& value) {
        if constexpr (PlainValue<Value>) {
            return value;
        } else if constexpr (std::same_as<Value, Duration>) {
            return value.count();
        } else if constexpr (std::is_enum_v<Value>) {
            for (const auto& [known, name] : stored_names(value)) {
                if (known == value) {
                    return name;
                }
            }
            throw std::logic_error("an enumerator has no stored name");
        } else {
            FieldWriter writer;
            stored::fields(writer, value);
            return std::move(writer.object_);
        }
    }

    template <typename Value>
    static Json write(std::optional<Value>& value) {
        return value ? write(*value) : Json();
    }

    template <typename Value>
    static Json write(std::vector<Value>& values) {
        Json array = Json::array();
        for (Value& value : values) {
            array.push_back(write(value));
        }
        return array;
    }

private:
    Json object_;
};

class FieldReader {
public:
    FieldReader(const Json& object, bool& any_cut) : object_(object), any_cut_(any_cut) {}

    template <typename Value>
    FieldReader& operator()(const char* key, Value& value) {
        if (const auto found = object_.find(key); found != object_.end() && !found->is_null()) {
            read(*found, value);
        }
        return *this;
    }

    void clipped(const char* key, Blob& text, Place& mark) {
        Clipping clipping;
        (*this)(key, clipping);
        text = clipping.restored();
        mark = clipping.mark;
        any_cut_ |= clipping.is_cut;
    }

private:
    template <typename Value>
    void read(const Json& json, Value& value) {
        if constexpr (PlainValue<Value>) {
            value = json.get<Value>();
        } else if constexpr (std::same_as<Value, Duration>) {
            value = Duration(json.get<Duration::rep>());
        } else if constexpr (std::is_enum_v<Value>) {
            for (const auto& [known, name] : stored_names(value)) {
                if (name == json.get<std::string>()) {
                    value = known;
                    return;
                }
            }
            throw JudgeError(say("store.unreadable"));
        } else {
            FieldReader reader(json, any_cut_);
            stored::fields(reader, value);
        }
    }

    template <typename Value>
    void read(const Json& json, std::optional<Value>& value) {
        read(json, value.emplace(Value()));
    }

    template <typename Value>
    void read(const Json& json, std::vector<Value>& values) {
        for (const Json& item : json) {
            read(item, values.emplace_back());
        }
    }

    const Json& object_;
    bool& any_cut_;
};

template <typename Value>
Json versioned_data(Value value) {
    Json data = FieldWriter::write(value);
    data["version"] = kDataVersion;
    return data;
}

// Returns whether any evidence in it was cut.
template <typename Value>
bool read_versioned_data(const Json& data, Value& value) {
    if (data.at("version") != kDataVersion) {
        throw JudgeError(say("store.unreadable"));
    }
    bool any_cut = false;
    FieldReader reader(data, any_cut);
    stored::fields(reader, value);
    return any_cut;
}

}  // namespace

Json data_of(const Result& result) {
    return versioned_data(result);
}

Json data_of(const Explanation& explanation) {
    return versioned_data(explanation);
}

Findings findings_from(const Json& result, const Json& explanation) try {
    Findings findings;
    findings.evidence_cut = read_versioned_data(result, findings.result);
    if (!explanation.is_null()) {
        read_versioned_data(explanation, findings.explanation);
    }
    return findings;
} catch (const Json::exception&) {
    throw JudgeError(say("store.unreadable"));
}

}  // namespace judge
