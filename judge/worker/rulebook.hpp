#pragma once

// Keeps the rules in force in step with the course's folder. Any number of threads may use it.

#include "store/change.hpp"
#include "worker/revisions.hpp"

namespace judge::worker {

class Rulebook {
public:
    // All must outlive it.
    Rulebook(Store& store, const Course& course, Revisions& revisions)
        : store_(store), course_(course), revisions_(revisions) {}

    // First it takes up any edit on disk, and logs that with its effects.
    std::shared_ptr<const term::Rules> current();
    // Without that.
    std::shared_ptr<const term::Rules> stored();
    // What the instructor must mend before the rules follow the folder. Empty if they do.
    Text doubt();
    // After a problem was reloaded, so that current() does not wait to notice.
    void look_again();

    // `edit` gets the file in force and its calendar. Nobody else writes the file while the change
    // exists.
    using Edit = std::function<store::Deed(term::CourseJson&, const term::Calendar&)>;
    store::Change course_edit(Edit edit);
    // What adopting this revision does to the rules.
    static store::Change reload(const Problem& successor, const Text& words);

private:
    // These three need `following_`.
    term::CourseState read_folder(bool reads_problems);
    void take_up(const term::CourseState& state);
    void follow_folder();

    Store& store_;
    const Course& course_;
    Revisions& revisions_;

    std::mutex following_;
    std::optional<term::CourseState> seen_;  // and taken up
    std::string file_in_force_;              // just after that
    std::chrono::steady_clock::time_point problems_read_;

    std::mutex unpacking_;
    std::string packed_;
    std::shared_ptr<const term::Rules> rules_;  // of `packed_`
};

}  // namespace judge::worker
