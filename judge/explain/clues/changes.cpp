#include "explain/clues/changes.hpp"

#include <algorithm>

namespace judge::explain::clues {
namespace {

constexpr size_t kMostChangesAtOnce = 4;

class Comparer {
public:
    Comparer(const History& history, size_t step, const Object& before, const Object& after)
        : history_(history), step_(step), before_(before), after_(after) {}

    std::vector<Change> changes() {
        using enum Object::Kind;
        if (before_.kind == kMap || before_.kind == kSet || before_.size != after_.size) {
            if (before_.is_whole() && after_.is_whole()) {
                compare_members();
            }
        } else {
            for (size_t at = 0; at < std::min(before_.items.size(), after_.items.size()); ++at) {
                compare_item(at, at);
            }
        }
        return found_.size() <= kMostChangesAtOnce ? std::move(found_) : std::vector<Change>();
    }

private:
    void add(Change::Kind kind, size_t item, Value before, Value after, std::string content) {
        found_.push_back({kind,
                          step_,
                          {},
                          after_.kind,
                          item,
                          before_.size,
                          std::move(before),
                          std::move(after),
                          std::move(content)});
    }

    void compare_item(size_t was, size_t is) {
        if (before_.items[was] != after_.items[is] &&
            history_.content(before_.items[was], step_) !=
                history_.content(after_.items[is], step_ + 1)) {
            add(Change::Kind::kSet, is, before_.items[was], after_.items[is], "");
        }
    }

    // C and C++ move their items, so there only the content tells which is which.
    bool is_same(size_t was, size_t is) const {
        const Value& old = before_.items[was];
        const Value& now = after_.items[is];
        const std::string& language = history_.trace().language;
        return old.kind == Value::Kind::kObject && language != "python" && language != "java"
                   ? history_.content(old, step_) == history_.content(now, step_ + 1)
                   : old == now;
    }

    void compare_members() {
        const size_t width = after_.kind == Object::Kind::kMap ? 2 : 1;
        size_t was = 0;
        size_t is = 0;
        while ((was < before_.items.size() || is < after_.items.size()) &&
               found_.size() <= kMostChangesAtOnce) {
            const size_t old_left = before_.items.size() - was;
            const size_t new_left = after_.items.size() - is;
            if (old_left != 0 && new_left != 0 && is_same(was, is)) {
                if (width == 2) {
                    compare_item(was + 1, is + 1);
                }
                was += width;
                is += width;
            } else if (old_left > new_left) {
                const Value& gone = before_.items[was];
                add(Change::Kind::kRemove, was, gone, {}, history_.content(gone, step_));
                was += width;
            } else {
                const Value& added = after_.items[is];
                add(Change::Kind::kAdd, is, {}, added, history_.content(added, step_ + 1));
                is += width;
            }
        }
        const auto count = [&](Change::Kind kind) {
            return std::ranges::count(found_, kind, &Change::kind);
        };
        if (found_.size() > kMostChangesAtOnce ||
            (count(Change::Kind::kAdd) != 0 && count(Change::Kind::kRemove) != 0)) {
            found_.clear();  // rearranged
            find_new_member(width);
        }
    }

    // A hash table or a heap may put its items in a new order whenever it grows.
    void find_new_member(size_t width) {
        for (size_t is = 0; after_.size == before_.size + 1 && is < after_.items.size();
             is += width) {
            const Value& added = after_.items[is];
            if (std::ranges::count(before_.items, added) == 0 &&
                (added.kind != Value::Kind::kObject || after_.kind == Object::Kind::kSet)) {
                add(Change::Kind::kAdd, is, {}, added, history_.content(added, step_ + 1));
            }
        }
        found_.resize(found_.size() == 1 ? 1 : 0);
    }

    const History& history_;
    size_t step_;
    const Object& before_;
    const Object& after_;
    std::vector<Change> found_;
};

// In C and C++ a new object may have the id of a dead one, and items move as their holder grows.
bool was_there_before(const History& history, const History::Path& path, size_t step) {
    const Value* root = history.visible(history[step].call, path.variable, step);
    if (root == nullptr || root->kind != Value::Kind::kObject ||
        root->object != path.objects.front()) {
        return false;
    }
    return std::all_of(path.objects.begin(), path.objects.end() - 1, [&](ObjectId holder) {
        const Object* before = history.object(holder, step);
        return before != nullptr && before->size == history.object(holder, step + 1)->size;
    });
}

}  // namespace

std::vector<Change> changes_in(const History& history) {
    std::vector<Change> all;
    for (size_t step = 0; step < history.size(); ++step) {
        if (history[step].kind == Step::Kind::kCall) {
            continue;
        }
        for (const auto& [id, after] : history[step].objects) {
            const Object* before = history.object(id, step);
            std::vector<Change> changes =
                before != nullptr && history.object(id, step + 1) == &after &&
                        before->kind == after.kind && before->type == after.type
                    ? Comparer(history, step, *before, after).changes()
                    : std::vector<Change>();
            const std::vector<History::Path> paths =
                changes.empty() ? std::vector<History::Path>()
                                : history.paths_to(id, history[step].call, step + 1, 1);
            if (!paths.empty() && was_there_before(history, paths.front(), step)) {
                for (Change& change : changes) {
                    change.path = paths.front();
                    all.push_back(std::move(change));
                }
            }
        }
    }
    return all;
}

}  // namespace judge::explain::clues
