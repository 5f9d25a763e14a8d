#pragma once

// Marking by hand: what the staff wrote on a student's work, and the points that come of it.

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "term/records.hpp"

namespace judge::term {

// The points of each item, by its id.
using Rubric = std::map<std::string, double>;

// On a line of a submission.
struct Comment {
    Id id = 0;
    Id submission = 0;
    std::string file;
    std::int64_t line = 0;
    std::string words;
    std::string author;       // the name, as it then was
    Id user = 0;              // 0 if it is not known who wrote it
    bool is_private = false;  // until the student's review is released
    Id saved = 0;             // the saved comment whose words, item and points it has
    std::string item;
    double points = 0;  // 0 where it is repeated, since it counts once
};

// One that can be put on many submissions to a problem.
struct SavedComment {
    Id id = 0;
    std::string problem;
    std::string words;
    std::string item;   // of the rubric, to which its points go; empty if it has none
    double points = 0;  // below 0 to take some off
    Id author = 0;
    size_t uses = 0;  // submissions
};

// A student has one on a problem.
struct Review {
    struct Given {
        double points = 0;
        double out_of = 0;

        bool operator==(const Given&) const = default;
    };

    Id user = 0;
    std::string problem;
    Id submission = 0;
    Id latest = 0;                       // of the submissions that could count, when it was marked
    std::map<std::string, Given> given;  // by item
    std::string summary;
    Id marker = 0;
    std::int64_t version = 0;
    bool is_done = false;
    bool is_released = false;
    // By item: the points of the saved comments on the submission, each of them once.
    std::map<std::string, double> adjustments;

    // From 0 to the item's points. Absent if it is not marked.
    std::optional<double> points_on(const std::string& item, double most) const;
};

// A student's request, on a mark or a comment.
struct SecondLook {
    Id id = 0;
    Id submission = 0;
    std::string subject;
    std::string words;
    std::string answer;  // empty while it is open
};

// What the marking function takes from a review.
struct HandMark {
    Id user = 0;
    std::string problem;
    Id submission = 0;
    Id latest = 0;
    std::optional<double> points;  // absent if no item is marked
    bool is_done = false;
    bool fits_rubric = false;  // every item is marked, out of the points that it has now
    bool is_released = false;
};

HandMark hand_mark_of(const Review& review, const Rubric& rubric);

}  // namespace judge::term
