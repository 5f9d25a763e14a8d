#include "report/terminal/step_changes.hpp"

#include <algorithm>

#include "base/strings.hpp"
#include "base/unicode.hpp"

namespace judge::report {
namespace {

using explain::Object;
using explain::Replay;

constexpr size_t kMostPathsTold = 3;  // to one object
constexpr size_t kLongestPath = 60;
constexpr size_t kMostCellsTold = 3;  // of one object
constexpr size_t kMostChangesTold = 6;
constexpr size_t kWidthOfIndex = 12;

bool is_part_of(std::string_view path, std::string_view whole) {
    return path.size() > whole.size() && path.starts_with(whole) &&
           (path[whole.size()] == '[' || path[whole.size()] == '.');
}

class ChangeTeller {
public:
    ChangeTeller(const Replay& replay, std::string_view code, size_t width)
        : replay_(replay), width_(width), changed_(replay.changes()) {
        std::vector<const Replay::Variable*> roots = replay.visible();
        std::stable_partition(roots.begin(), roots.end(), [&](const Replay::Variable* variable) {
            return contains(code, variable->name);
        });
        if (std::ranges::any_of(changed_, [&](const Replay::Variable* variable) {
                return replay.object(variable->value) != nullptr;
            })) {
            find_paths(roots);
        }
    }

    std::vector<Text> tell() {
        for (const Replay::Variable* variable : changed_) {
            if (is_written(*variable)) {
                tell_variable(*variable);
            }
        }
        const size_t of_variables = told_.size();
        for (const explain::Value& value : reached_) {
            if (const Object* former = replay_.former(value.object);
                former != nullptr && !is_told(paths_[value.object])) {
                tell_object(value, *former);
            }
        }
        // The change may lie too deep to have a path.
        for (const Replay::Variable* variable : changed_) {
            if (!is_written(*variable) && told_.size() == of_variables && wholes_.empty()) {
                told_.push_back(assignment(variable->name, variable->value));
            }
        }
        if (const size_t count = told_.size(); count > kMostChangesTold + 1) {
            told_.resize(kMostChangesTold);
            told_.push_back(say("step.more_changes", count - kMostChangesTold));
        }
        return std::move(told_);
    }

private:
    std::string path_to(const std::string& path, const Object& object, size_t item) const {
        if (object.kind == Object::Kind::kRecord) {
            return path + "." + object.names[item];
        }
        return path + "[" +
               (object.kind == Object::Kind::kMap
                    ? replay_.text_of(object.items[item - 1], kWidthOfIndex)
                    : std::to_string(item)) +
               "]";
    }

    static bool has_path(const Object& object, size_t item) {
        return object.kind != Object::Kind::kSet &&
               (object.kind != Object::Kind::kMap || item % 2 == 1);
    }

    // The shortest first.
    void find_paths(const std::vector<const Replay::Variable*>& roots) {
        std::vector<std::pair<explain::Value, std::string>> queue;
        const auto reach = [&](const explain::Value& value, const std::string& path) {
            std::vector<std::string>& known = paths_[value.object];
            if (known.size() < kMostPathsTold && path.size() <= kLongestPath &&
                std::ranges::none_of(known, [&](auto& own) { return is_part_of(path, own); })) {
                if (known.empty()) {
                    reached_.push_back(value);
                }
                known.push_back(path);
                queue.emplace_back(value, path);
            }
        };
        for (const Replay::Variable* root : roots) {
            if (replay_.object(root->value) != nullptr) {
                reach(root->value, root->name);
            }
        }
        for (size_t next = 0; next < queue.size();) {  // it grows meanwhile
            const auto [value, path] = queue[next++];
            const Object& object = *replay_.object(value);
            for (size_t item = 0; item < object.items.size(); ++item) {
                if (replay_.object(object.items[item]) != nullptr && has_path(object, item)) {
                    reach(object.items[item], path_to(path, object, item));
                }
            }
        }
    }

    // A tracer may call it written when only a part of its object was.
    bool is_written(const Replay::Variable& variable) const {
        const auto write_in = [&](const explain::Step& step) -> const explain::Step::Write* {
            const auto found = std::ranges::find_if(step.writes, [&](const auto& write) {
                return write.call == variable.call && write.name == variable.name;
            });
            return found != step.writes.end() ? &*found : nullptr;
        };
        if (write_in(replay_.step()) == nullptr) {
            return false;
        }
        const std::vector<explain::Step>& steps = replay_.trace().steps;
        for (size_t at = replay_.number();
             replay_.object(variable.value) != nullptr && at != 0 && steps[at].skipped == 0; --at) {
            if (const explain::Step::Write* earlier = write_in(steps[at - 1])) {
                return earlier->value != variable.value;
            }
        }
        return true;
    }

    bool is_told(const std::vector<std::string>& paths) const {
        return std::ranges::any_of(wholes_, [&](const std::string& whole) {
            return paths.front() == whole || is_part_of(paths.front(), whole);
        });
    }

    Text assignment(const std::string& path, const explain::Value& value) const {
        const std::string text = replay_.text_of(value, width_ - std::min(width_ / 2, path.size()));
        return path + " = " + text;
    }

    // Nothing can change a tuple, so it does not matter who shares one.
    void tell_other_names(const explain::Value& value, const std::string& name) {
        const Object* object = replay_.object(value);
        if (object == nullptr || object->kind == Object::Kind::kTuple) {
            return;
        }
        for (const std::string& path : paths_[value.object]) {
            if (path != name && !is_part_of(path, name)) {
                told_.push_back(say("step.same_object", name, path));
                return;
            }
        }
    }

    void tell_variable(const Replay::Variable& variable) {
        const bool is_own = !variable.call || variable.call == replay_.step().call;
        if (!is_own) {
            told_.push_back(say("step.in_caller", assignment(variable.name, variable.value),
                                replay_.trace().calls[*variable.call].function));
            return;
        }
        told_.push_back(assignment(variable.name, variable.value));
        wholes_.push_back(variable.name);
        const size_t count = told_.size();
        tell_other_names(variable.value, variable.name);
        // As after `[[0] * 3] * 2`.
        if (const Object* object = replay_.object(variable.value);
            object != nullptr && told_.size() == count && !object->items.empty() &&
            object->kind == Object::Kind::kList &&
            std::ranges::count(object->items, object->items.front()) > 1) {
            tell_other_names(object->items.front(), path_to(variable.name, *object, 0));
        }
    }

    // The items that are new or have new values. None if any has gone, or they have no places.
    static std::optional<std::vector<size_t>> changed_cells(const Object& now,
                                                            const Object& former) {
        using enum Object::Kind;
        std::vector<size_t> cells;
        if (now.kind != former.kind || now.kind == kSet || now.kind == kQueue ||
            now.kind == kStack || now.items.size() < former.items.size() ||
            (now.kind != kMap && (now.size != former.size || now.names != former.names))) {
            return std::nullopt;
        }
        size_t old = 0;
        for (size_t at = 0; at < now.items.size(); ++at) {
            const bool is_there = old < former.items.size();
            if (now.kind != kMap) {
                if (!is_there || now.items[at] != former.items[old++]) {
                    cells.push_back(at);
                }
            } else if (!is_there || now.items[at] != former.items[old]) {
                cells.push_back(++at);
            } else if (old += 2; now.items[++at] != former.items[old - 1]) {
                cells.push_back(at);
            }
        }
        return old == former.items.size() ? std::optional(cells) : std::nullopt;
    }

    // The one item that `longer` has beside those of `shorter`.
    static const explain::Value* extra_item(const Object& longer, const Object& shorter) {
        if (longer.items.size() != shorter.items.size() + 1) {
            return nullptr;
        }
        const auto [extra, rest] = std::ranges::mismatch(longer.items, shorter.items);
        return std::equal(rest, shorter.items.end(), extra + 1) ? &*extra : nullptr;
    }

    void tell_object(const explain::Value& value, const Object& former) {
        const Object& now = *replay_.object(value);
        const std::vector<std::string>& paths = paths_[value.object];
        const std::string& path = paths.front();
        const size_t count = told_.size();
        const Text whole = assignment(path, value);
        const bool fits = display_width(printable_line(whole.english())) <= width_;
        if (const auto cells = changed_cells(now, former);
            cells && cells->size() <= kMostCellsTold) {
            for (const size_t cell : *cells) {
                wholes_.push_back(path_to(path, now, cell));
                told_.push_back(assignment(wholes_.back(), now.items[cell]));
            }
        } else if (const explain::Value* gained = extra_item(now, former); gained && !fits) {
            told_.push_back(say("step.gains", path, replay_.text_of(*gained, width_ / 2)));
        } else if (const explain::Value* lost = extra_item(former, now); lost && !fits) {
            told_.push_back(say("step.loses", path, replay_.text_of(*lost, width_ / 2)));
        } else {
            wholes_.push_back(path);
            told_.push_back(whole);
        }
        if (told_.size() != count) {
            tell_other_names(value, path);
        }
    }

    const Replay& replay_;
    size_t width_;
    std::vector<const Replay::Variable*> changed_;
    std::map<explain::ObjectId, std::vector<std::string>> paths_;
    std::vector<explain::Value> reached_;
    std::vector<std::string> wholes_;  // the paths whose values have been told
    std::vector<Text> told_;
};

}  // namespace

std::vector<Text> changes_in_words(const Replay& replay, std::string_view code, size_t width) {
    return ChangeTeller(replay, code, width).tell();
}

}  // namespace judge::report
