#include "explain/clues/history.hpp"

#include <algorithm>
#include <cstdlib>

#include "base/strings.hpp"
#include "explain/trace/replay.hpp"

namespace judge::explain::clues {
namespace {

constexpr size_t kContentDepth = 4;
constexpr size_t kLongestContent = 4000;
constexpr size_t kLongestPath = 4;
constexpr size_t kMostObjectsSearched = 2000;
constexpr size_t kValueWidth = 40;

template <typename Held>
const Held* version_at(const std::vector<std::pair<size_t, const Held*>>& versions, Moment moment) {
    const auto later =
        std::ranges::lower_bound(versions, moment, {}, &std::pair<size_t, const Held*>::first);
    return later == versions.begin() ? nullptr : std::prev(later)->second;
}

}  // namespace

History::History(const Trace& trace) : trace_(trace), calls_(trace.calls.size()) {
    for (; size_ < trace.steps.size() && trace.steps[size_].skipped == 0; ++size_) {
        const Step& step = trace.steps[size_];
        Lifetime& call = calls_[step.call];
        if (const auto caller = trace.calls[step.call].caller;
            caller && call.steps.empty() && !calls_[*caller].steps.empty()) {
            calls_[*caller].callees.push_back(step.call);
            call.called_at = line_starts_[calls_[*caller].steps.back()];
        }
        const bool resumes = step.kind == Step::Kind::kResume && !call.steps.empty();
        line_starts_.push_back(resumes ? line_starts_[call.steps.back()] : size_);
        call.steps.push_back(size_);
        for (const size_t ended : step.ended_calls) {
            calls_[ended].last_step = size_;
        }
        for (const Step::Write& write : step.writes) {
            frames_[write.call][write.name].emplace_back(size_,
                                                         write.value ? &*write.value : nullptr);
        }
        for (const auto& [id, object] : step.objects) {
            objects_[id].emplace_back(size_, &object);
        }
    }
}

const Value* History::variable(std::optional<size_t> call, std::string_view name,
                               Moment moment) const {
    const auto frame = frames_.find(call);
    if (frame == frames_.end()) {
        return nullptr;
    }
    const auto found = frame->second.find(name);
    return found == frame->second.end() ? nullptr : version_at(found->second, moment);
}

const Value* History::visible(size_t call, std::string_view name, Moment moment) const {
    if (const Value* own = variable(call, name, moment)) {
        return own;
    }
    const Value* self = variable(call, "this", moment);
    if (const Object* record = self != nullptr ? object(*self, moment) : nullptr) {
        const auto member = std::ranges::find(record->names, name);
        if (member != record->names.end()) {
            return &record->items[static_cast<size_t>(member - record->names.begin())];
        }
    }
    return variable(std::nullopt, name, moment);
}

const Object* History::object(ObjectId id, Moment moment) const {
    const auto found = objects_.find(id);
    return found == objects_.end() ? nullptr : version_at(found->second, moment);
}

const Object* History::object(const Value& value, Moment moment) const {
    return value.kind == Value::Kind::kObject ? object(value.object, moment) : nullptr;
}

void History::add_content(std::string& text, const Value& value, Moment moment,
                          size_t depth) const {
    if (value.kind != Value::Kind::kObject) {
        const bool is_quoted =
            value.kind == Value::Kind::kText || value.kind == Value::Kind::kCharacter;
        text += is_quoted ? "'" + value.text + "'" : value.text;
        return;
    }
    const Object* found = object(value, moment);
    if (found == nullptr || depth == kContentDepth || text.size() > kLongestContent) {
        text += kUnknownPart;
        return;
    }
    text += found->kind == Object::Kind::kTuple ? '(' : '[';
    for (const Value& item : found->items) {
        add_content(text, item, moment, depth + 1);
        text += ',';
    }
    text += found->is_whole() ? ')' : kUnknownPart;
}

std::string History::content(const Value& value, Moment moment) const {
    std::string text;
    add_content(text, value, moment, 0);
    return text;
}

std::string History::suffix(const Object& object, size_t item, Moment moment) const {
    if (object.kind == Object::Kind::kRecord) {
        return "." + object.names[item];
    }
    if (object.kind != Object::Kind::kMap) {
        return "[" + std::to_string(item) + "]";
    }
    std::string key = content(object.items[item - item % 2], moment).substr(0, kValueWidth);
    std::erase(key, kUnknownPart);
    return "[" + replace_all(replace_all(replace_all(key, ",)", ")"), "[", "("), ",", ", ") + "]";
}

std::vector<History::Path> History::paths_to(ObjectId id, size_t call, Moment moment,
                                             size_t most) const {
    struct Node {
        ObjectId object;
        const std::string* variable;
        size_t length;
        size_t parent;
        size_t item;
    };
    std::vector<Node> nodes;
    std::vector<Path> paths;
    const auto reach = [&](const Node& node) {
        nodes.push_back(node);
        if (node.object != id) {
            return;
        }
        Path path{*node.variable, "", {id}};
        for (Node at = node; at.length > 1; at = nodes[at.parent]) {
            const ObjectId holder = nodes[at.parent].object;
            path.text.insert(0, suffix(*object(holder, moment), at.item, moment));
            path.objects.insert(path.objects.begin(), holder);
        }
        path.text.insert(0, path.variable);
        paths.push_back(std::move(path));
    };
    for (const std::optional<size_t> owner : {std::optional(call), std::optional<size_t>()}) {
        const auto frame = frames_.find(owner);
        if (frame == frames_.end()) {
            continue;
        }
        for (const auto& [name, versions] : frame->second) {
            const Value* value = version_at(versions, moment);
            if (value != nullptr && value->kind == Value::Kind::kObject &&
                (owner || variable(call, name, moment) == nullptr)) {
                reach({value->object, &name, 1, 0, 0});
            }
        }
    }
    for (size_t at = 0;
         at < nodes.size() && paths.size() < most && nodes.size() < kMostObjectsSearched; ++at) {
        const Node node = nodes[at];
        const Object* holder = node.length < kLongestPath ? object(node.object, moment) : nullptr;
        for (size_t item = 0; holder != nullptr && item < holder->items.size(); ++item) {
            if (holder->items[item].kind == Value::Kind::kObject) {
                reach({holder->items[item].object, node.variable, node.length + 1, at, item});
            }
        }
    }
    paths.resize(std::min(paths.size(), most));
    return paths;
}

std::string History::text(const Value& value, Moment moment) const {
    Replay replay(trace_);
    for (size_t taken = 0; value.kind == Value::Kind::kObject && taken < moment; ++taken) {
        replay.next();
    }
    return replay.text_of(value, kValueWidth);
}

std::optional<long double> number_in(const Value& value) {
    using enum Value::Kind;
    if (value.kind == kNumber) {
        return std::strtold(value.text.c_str(), nullptr);
    }
    if (value.kind == kCharacter && value.text.size() == 1) {
        return value.text.front();
    }
    return value.kind == kTruth ? std::optional<long double>(value.text == "true") : std::nullopt;
}

bool tells_of_success(const Value& result) {
    return result.kind != Value::Kind::kNull && number_in(result).value_or(1) > 0;
}

}  // namespace judge::explain::clues
