#include "explain/trace/replay.hpp"

#include <algorithm>

namespace judge::explain {

bool Replay::next() {
    if (taken_ == trace_.steps.size()) {
        return false;
    }
    if (taken_ != 0) {
        for (const size_t call : step().ended_calls) {
            variables_.erase(call);
        }
    }
    ++taken_;
    if (step().skipped != 0) {
        variables_.clear();
        objects_.clear();
    }
    former_.clear();
    for (const auto& [id, object] : step().objects) {
        if (const Object* before = std::exchange(objects_[id], &object)) {
            former_.try_emplace(id, before);
        }
    }
    for (const Step::Write& write : step().writes) {
        std::vector<Variable>& frame = variables_[write.call];
        const auto known = std::ranges::find(frame, write.name, &Variable::name);
        if (known == frame.end() && write.value) {
            frame.push_back({write.call, write.name, *write.value});
        } else if (write.value) {
            known->value = *write.value;
        } else if (known != frame.end()) {
            frame.erase(known);
        }
    }
    return true;
}

std::vector<size_t> Replay::stack() const {
    std::vector<size_t> calls;
    for (std::optional<size_t> call = step().call; call; call = trace_.calls[*call].caller) {
        calls.push_back(*call);
    }
    std::ranges::reverse(calls);
    return calls;
}

const std::vector<Replay::Variable>& Replay::variables(std::optional<size_t> call) const {
    static const std::vector<Variable> none;
    const auto found = variables_.find(call);
    return found != variables_.end() ? found->second : none;
}

std::vector<const Replay::Variable*> Replay::visible() const {
    const std::vector<Variable>& own = variables(step().call);
    std::vector<const Variable*> found;
    found.reserve(own.size());
    for (const Variable& variable : own) {
        found.push_back(&variable);
    }
    for (const Variable& global : variables(std::nullopt)) {
        if (std::ranges::count(own, global.name, &Variable::name) == 0) {
            found.push_back(&global);
        }
    }
    return found;
}

const Object* Replay::object(const Value& value) const {
    const auto found = objects_.find(value.object);
    return value.kind == Value::Kind::kObject && found != objects_.end() ? found->second : nullptr;
}

const Object* Replay::former(ObjectId object) const {
    const auto found = former_.find(object);
    return found != former_.end() ? found->second : nullptr;
}

bool Replay::reaches_change(const Value& value, std::set<ObjectId>& seen) const {
    for (std::vector<const Value*> open{&value}; !open.empty();) {
        const Value& next = *open.back();
        open.pop_back();
        if (const Object* found = object(next);
            found != nullptr && seen.insert(next.object).second) {
            if (former_.contains(next.object)) {
                return true;
            }
            for (const Value& item : found->items) {
                open.push_back(&item);
            }
        }
    }
    return false;
}

std::vector<const Replay::Variable*> Replay::changes() const {
    const auto is_written = [&](const Variable& variable) {
        return std::ranges::any_of(step().writes, [&](const Step::Write& write) {
            return write.call == variable.call && write.name == variable.name;
        });
    };
    std::vector<const Variable*> found = visible();
    std::erase_if(found, [&](const Variable* variable) {
        std::set<ObjectId> seen;
        return !is_written(*variable) &&
               (former_.empty() || !reaches_change(variable->value, seen));
    });
    // A caller's, through a pointer or a closure.
    for (const Step::Write& write : step().writes) {
        if (write.call && write.call != step().call && step().kind != Step::Kind::kGap) {
            for (const Variable& variable : variables(write.call)) {
                if (variable.name == write.name && std::ranges::count(found, &variable) == 0) {
                    found.push_back(&variable);
                }
            }
        }
    }
    return found;
}

}  // namespace judge::explain
