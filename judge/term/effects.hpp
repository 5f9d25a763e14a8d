#pragma once

// What a change does: whose marks move, and what opens to whom. It is found by comparing the term
// before and after, so no kind of change has to say.

#include "term/marks.hpp"
#include "term/rules.hpp"

namespace judge::term {

// The term at one moment. Its owner adds the submissions to `marks`.
struct TermState {
    TermState(std::shared_ptr<const Rules> in_force, std::vector<User> everyone,
              std::span<const Extension> extensions, const ExamRecords& exams,
              const Ledger& ledger);

    const std::shared_ptr<const Rules> rules;
    const std::vector<User> people;
    const MarkingPolicy policy;
    Marks marks;
};

// A side is absent if there is no mark, or the person is no active student.
struct MarkMove {
    Id user = 0;
    std::string problem;
    std::optional<double> before;
    std::optional<double> after;

    bool operator==(const MarkMove&) const = default;
};

struct Effects {
    std::vector<MarkMove> marks;
    std::vector<Text> notes;   // such as "Hidden results open to 31 students: exam."
    std::vector<Id> practice;  // submissions that are now in time, and count only if staff say so

    bool empty() const { return marks.empty() && notes.empty(); }
    // Sentences, of which the first is such as "2 marks change: 40 to 100, 100 to 0."
    std::vector<Text> summary() const;
};

Effects effects_between(const TermState& before, const TermState& after, Timestamp now);

// "40", or "no mark"
Text mark_in_words(std::optional<double> mark);

// An instructor oversees all, and an assistant the students of the same sections.
bool oversees(const User& staff, const User& person);

}  // namespace judge::term
