// A value as JSON and as text.

#include <algorithm>

#include "base/strings.hpp"
#include "explain/trace/replay.hpp"

namespace judge::explain {
namespace {

// Objects may share their parts, so a few of them can unfold into very many.
constexpr size_t kMaxValuesInJson = 5000;
constexpr size_t kMaxValueDepth = 100;
constexpr size_t kWidthOfKey = 200;
// So many equal items at the end of a list are written once: a C array is seldom full.
constexpr size_t kLeastRunToFold = 8;

class JsonForm {
public:
    explicit JsonForm(const Replay& replay) : replay_(replay) {}

    Json of(const Value& value) {
        using enum Value::Kind;
        room_ -= std::min<size_t>(room_, 1);
        switch (value.kind) {
            case kNumber:
                return of_number(value.text);
            case kTruth:
                return value.text == "true";
            case kNull:
                return nullptr;
            case kUnset:
                return {{"unset", true}};
            case kPointer:
                return {{"points_to", value.text}};
            case kObject:
                return of_object(value);
            default:
                return value.text;
        }
    }

private:
    // An integer that 64 bits cannot hold stays text, and so keeps its digits.
    static Json of_number(const std::string& text) {
        const bool is_plain = text.find_first_not_of("0123456789+-.eE") == std::string::npos;
        const Json number = is_plain ? Json::parse(text, nullptr, false) : Json();
        const bool is_whole = text.find_first_of(".eE") == std::string::npos;
        return number.is_number() && is_whole == number.is_number_integer() ? number : Json(text);
    }

    Json of_object(const Value& value) {
        const Object* object = replay_.object(value);
        if (std::ranges::count(path_, value.object) != 0) {
            return {{"cycle", true}};
        }
        if (object == nullptr || path_.size() == kMaxValueDepth) {
            return {{"more", 1}};
        }
        path_.push_back(value.object);
        const bool is_map = object->kind == Object::Kind::kMap;
        Json json =
            is_map || object->kind == Object::Kind::kRecord ? Json::object() : Json::array();
        size_t shown = 0;
        for (size_t at = 0; at < object->items.size() && room_ != 0; ++at, ++shown) {
            if (is_map) {
                const Value& key = object->items[at++];
                const bool is_text =
                    key.kind == Value::Kind::kText || key.kind == Value::Kind::kCharacter;
                json[is_text ? key.text : replay_.text_of(key, kWidthOfKey)] =
                    of(object->items[at]);
            } else if (json.is_object()) {
                json[object->names[at]] = of(object->items[at]);
            } else {
                json.push_back(of(object->items[at]));
            }
        }
        if (shown < object->size && json.is_object()) {
            json["..."] = {{"more", object->size - shown}};
        } else if (shown < object->size) {
            json.push_back({{"more", object->size - shown}});
        }
        path_.pop_back();
        return json;
    }

    const Replay& replay_;
    std::vector<ObjectId> path_;
    size_t room_ = kMaxValuesInJson;
};

class TextForm {
public:
    TextForm(const Replay& replay, size_t width)
        : replay_(replay), width_(width), is_python_(replay.trace().language == "python") {}

    std::string of(const Value& value) {
        add(value);
        return std::move(text_);
    }

private:
    void add_quoted(const std::string& text, char quote) {
        size_t end = std::min(text.size(), width_);
        while (end < text.size() && (text[end] & 0xC0) == 0x80) {
            ++end;
        }
        const std::string shown = replace_all(text.substr(0, end), "\n", "\\n");
        text_ += quote + replace_all(shown, std::string(1, '\0'), "\\0");
        text_ += (end < text.size() ? "…" : "") + std::string(1, quote);
    }

    void add(const Value& value) {
        using enum Value::Kind;
        if (value.kind == kText || value.kind == kCharacter) {
            add_quoted(value.text, value.kind == kText && !is_python_ ? '"' : '\'');
        } else if (value.kind == kTruth && is_python_) {
            text_ += value.text == "true" ? "True" : "False";
        } else if (value.kind == kNull) {
            text_ += is_python_ ? "None" : replay_.trace().language == "java" ? "null" : "NULL";
        } else if (value.kind == kObject) {
            add_object(value);
        } else {
            text_ += value.kind == kUnset ? "?" : (value.kind == kPointer ? "→" : "") + value.text;
        }
    }

    static size_t items_before_run(const Object& object) {
        size_t count = object.items.size();
        while (count > 1 && object.items[count - 2] == object.items.back()) {
            --count;
        }
        const bool folds =
            object.kind == Object::Kind::kList && object.items.size() - count >= kLeastRunToFold;
        return folds ? count : object.items.size();
    }

    void add_object(const Value& value) {
        using enum Object::Kind;
        const Object* object = replay_.object(value);
        if (object == nullptr || std::ranges::count(path_, value.object) != 0 ||
            path_.size() == kMaxValueDepth) {
            text_ += object == nullptr ? "…" : "↺";
            return;
        }
        const Object::Kind kind = object->kind;
        if (is_python_ && kind == kSet && object->size == 0) {
            text_ += "set()";
            return;
        }
        path_.push_back(value.object);
        const std::string_view brackets = kind == kTuple                                    ? "()"
                                          : kind == kSet || kind == kMap || kind == kRecord ? "{}"
                                                                                            : "[]";
        text_ += brackets.front();
        const size_t count = items_before_run(*object);
        size_t at = 0;
        for (; at < count && (text_.size() < width_ || (kind == kMap && at % 2 == 1)); ++at) {
            text_ += at == 0 ? "" : kind == kMap && at % 2 == 1 ? ": " : ", ";
            text_ += kind == kRecord ? object->names[at] + ": " : "";
            add(object->items[at]);
        }
        if (at == count && count < object->items.size()) {
            text_ += " ×" + std::to_string(object->items.size() - count + 1);
        }
        if (at < count || !object->is_whole()) {
            text_ += at == 0 ? "…" : ", …";
        }
        text_ += is_python_ && kind == kTuple && object->size == 1 && at == 1 ? "," : "";
        text_ += brackets.back();
        path_.pop_back();
    }

    const Replay& replay_;
    size_t width_;
    bool is_python_;
    std::string text_;
    std::vector<ObjectId> path_;
};

}  // namespace

Json Replay::json_of(const Value& value) const {
    return JsonForm(*this).of(value);
}

std::string Replay::text_of(const Value& value, size_t width) const {
    return TextForm(*this, width).of(value);
}

}  // namespace judge::explain
