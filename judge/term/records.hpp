#pragma once

// People, their work and what the staff decided, as plain values.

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

// "Li Wei (lw42)"
inline std::string name_and_login(const User& user) {
    return user.name == user.login ? user.login : user.name + " (" + user.login + ")";
}

// Another due date on an assignment or a problem. For a person or a section it only adds time.
struct Extension {
    Id id = 0;
    std::string subject;
    Id user = 0;          // or else
    std::string section;  // all of these
    Timestamp due;

    // A problem's deadline from database schema 4, which stands in for its assignment's date.
    bool is_for_everyone() const { return user == 0 && section.empty(); }
};

// An assignment's subject is its id, which has no slash.
inline std::string subject_of_problem(const std::string& problem) {
    return "/" + problem;
}

// One entry in the ledger of what the staff decided on a person's mark for a problem. Entries apply
// in order. None is ever erased, and each can be withdrawn.
struct Decision {
    enum class Kind {
        kSet,
        kAdd,
        kAdmit,  // the submission is an attempt like any other, though it is practice
        kCount,  // the same, and it counts even past the attempts
    };

    Id id = 0;
    Id user = 0;
    std::string problem;
    Kind kind = Kind::kSet;
    double points = 0;
    std::string reason;
    Id submission = 0;
    Id author = 0;  // 0 if an earlier judge stored it
    bool is_withdrawn = false;
    double old_maximum = 0;  // that the points were given out of, if the problem now has another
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
    bool is_practice = false;  // it came once held results had been shown, or a clock had stopped
    bool is_spared = false;    // it was CE or JE before a rejudge, so it uses no attempt
};

}  // namespace judge::term
