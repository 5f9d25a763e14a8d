#pragma once

#include <functional>
#include <span>

#include "term/terms.hpp"

// The marking policy, as pure functions of what the store holds.

namespace judge::term {

// What a user has on a problem. Of the submissions that are judged, in time and not JE, it rests on
// the latest that earns the most; or, where the last counts, on the latest that compiles. A stale
// one goes on counting.
struct Mark {
    Id submission = 0;  // 0 if none counts
    Standing standing;  // of that one
    int days_late = 0;
    double percent_off = 0;
    std::shared_ptr<const Override> decision;
    Id too_late = 0;        // the latest that came after the last late day
    Id unjudged = 0;        // the latest that may come to count: it waits, or met JE
    bool is_stale = false;  // a rejudge could change it
    bool has_stale_rival = false;

    double earned() const { return standing.score * (100 - percent_off) / 100; }
    // Absent if nothing counts, and the staff have decided nothing.
    std::optional<double> score() const;
    // How it came about, such as "90, less 20% for 2 days". Empty if it is simply the score.
    Text reckoning() const;
};

using IsStale = std::function<bool(const StoredSubmission&)>;

// Submissions may come in any order.
class Marks {
public:
    explicit Marks(const MarkingPolicy& policy, IsStale is_stale = {})
        : policy_(policy), is_stale_(std::move(is_stale)) {}

    void add(const StoredSubmission& submission);
    void add(const Override& decision);
    template <typename Item>
    Marks& add_all(const std::vector<Item>& items) {
        std::ranges::for_each(items, [this](const Item& item) { add(item); });
        return *this;
    }

    // One with no score if there is none.
    const Mark& of(Id user, const std::string& problem) const;

private:
    Mark& slot(Id user, const std::string& problem);

    const MarkingPolicy& policy_;
    IsStale is_stale_;
    std::unordered_map<std::string, std::unordered_map<Id, Mark>> marks_;
};

// CE and JE use none. One that still waits does, until it turns out to be either.
size_t attempts_used(std::span<const StoredSubmission> submissions);

struct RejudgePreview {
    struct Change {
        Id user = 0;
        std::optional<Standing> before;  // of the mark, with its final score
        std::optional<Standing> after;
    };

    size_t faults = 0;   // JE this time: those submissions keep their results
    size_t changed = 0;  // submissions with another verdict or score
    std::vector<Change> changes;
};

// Both lists are of one problem.
RejudgePreview preview_rejudge(std::span<const StoredSubmission> present,
                               std::span<const StoredSubmission> rejudged,
                               const MarkingPolicy& policy,
                               const std::vector<Override>& overrides = {});

}  // namespace judge::term
