#pragma once

// Marks go back. Nothing has to announce a change: what each gradebook should show is worked out
// from the term, and compared with what it was last sent.

#include "lms/registry.hpp"
#include "term/rules.hpp"

namespace judge::lms {

// What a column's subject stands for now.
struct Column {
    std::vector<std::string> problems;  // none if it is gone
    double max_score = 0;
    bool is_open = false;
};
Column column_for(const term::Rules& rules, const std::string& subject);

// One student's, in one column, as the student may see it.
struct ShownMark {
    store::Delivery delivery;  // with `wanted`
    bool is_held = false;
};
std::vector<ShownMark> shown_marks(Store& store, std::optional<Id> user = {});
bool has_score(const store::Delivery& delivery);
// "40 / 100", or "no mark"
Text wanted_in_words(const store::Delivery& delivery);

// As a launch tells of it. A link may have no column, or no subject.
void note_column(Store& store, store::LineItem item);
// Learns of links that nobody has opened yet, and of those that were removed. Unless it is
// `urgent`, each course is asked only now and then.
void look_for_columns(Store& store, bool is_urgent = false);
// An instructor is adding a link, so the course is asked more often for a while.
void expect_columns(Store& store, const std::string& course);
// Why that last failed for the course. Empty if it did not.
Text fault_in_looking(Store& store, const std::string& course);

// Queues a job for each student whose marks have changed.
void queue_changed_marks(Store& store);
// False if no job is ready.
bool deliver_next(Store& store);

}  // namespace judge::lms
