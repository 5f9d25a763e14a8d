#pragma once

// People, their work and what the staff decided, as plain values.

#include <map>
#include <set>

#include "base/hash.hpp"
#include "problem/verdict.hpp"

namespace judge::term {

enum class Role { kStudent, kInstructor, kAssistant };

struct User {
    Id id = 0;
    std::string login;  // unique, whatever the case of its ASCII letters
    std::string name;
    Role role = Role::kStudent;
    std::string password_hash;
    std::set<std::string> sections;
    bool is_active = true;  // one who has left cannot sign in, and keeps all work
};

using Deadlines = std::map<std::string, Timestamp>;  // by problem

// A later time for an assignment, or for a problem that is in none.
struct Extension {
    Id id = 0;
    std::string subject;
    Id user = 0;          // or else
    std::string section;  // all of these
    Timestamp due;
};

// An assignment's subject is its id, which has no slash.
inline std::string subject_of_problem(const std::string& problem) {
    return "/" + problem;
}

// What the staff decided on one person's mark for one problem.
struct Override {
    enum class Kind { kScore, kAdjustment };

    Id user = 0;
    std::string problem;
    Kind kind = Kind::kScore;
    double points = 0;
    std::string reason;

    bool operator==(const Override&) const = default;
};

struct Standing {
    Verdict verdict = Verdict::kJE;
    double score = 0;
    double max_score = 0;

    bool operator==(const Standing&) const = default;
};

// A submission without its bulky parts.
struct StoredSubmission {
    Id id = 0;
    Id user = 0;
    std::string problem;
    std::string file_name;  // of its main file
    Timestamp time;
    std::optional<Standing> standing;  // absent until it is judged
    Digest revision;                   // revision_of() its result
    bool explaining = false;           // an explanation is still to come
    std::string language;              // its id; empty if an earlier judge stored it
    std::string worker;                // that judged it
    std::optional<Timestamp> judged;
};

}  // namespace judge::term
