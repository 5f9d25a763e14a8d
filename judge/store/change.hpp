#pragma once

// The one gate for what can move a mark or open something. A change is tried in a transaction, and
// its effects are read from the term before and after, so a preview cannot differ from the deed.

#include "store/store.hpp"
#include "term/view.hpp"

namespace judge::store {

// What a change did.
struct Deed {
    Text words;               // for the log; empty if there was nothing to do
    std::vector<Text> notes;  // effects that the rules and the marks do not show
};

// Whose submissions to read. Leaving a part out is always right, and only slower.
struct Scope {
    std::optional<Id> user;
    std::optional<std::vector<std::string>> problems;
};

struct Change {
    // It may only be a trial, so it changes nothing but the store that it gets. A UserError
    // refuses.
    std::function<Deed(Store&)> apply;
    Scope scope;
    // The last step before the commit, such as writing a file. If it throws, nothing is changed.
    std::function<void()> finish;
};

struct Outcome {
    Deed deed;
    term::Effects effects;
    bool is_applied = false;

    // Another change of the same meaning and effects has the same one.
    Digest fingerprint() const;
};

// Says whether to go ahead, and may write to the store.
using Confirm = std::function<bool(Store&, const Outcome&)>;

// The change and its log entry are one transaction.
Outcome try_change(Store& store, const Change& change, const std::string& author,
                   const Confirm& confirm);
// For what has happened already, such as an edit on disk. Instructors are shown its effects.
Outcome record_change(Store& store, const Change& change, const std::string& author);

// Null until a server has first started.
std::shared_ptr<const term::Rules> rules_in_force(Store& store);
// The same, as Rules::packed() gave them. Empty if there are none.
std::string packed_rules(Store& store);
// Of a SQLite file, which a server may be using. False if it cannot be read.
bool has_assignments(const fs::path& file);
// Part of a change. Work follows a renamed problem, extensions follow the zone and the dates, and
// decisions go stale with a new maximum. Returns notes on what followed.
std::vector<Text> put_in_force(Store& store, const term::Rules& rules);

// For students, without the marks by hand that are not released yet.
term::Ledger read_ledger(Store& store, const term::Rules& rules, std::optional<Id> user = {},
                         term::Audience audience = term::Audience::kStaff);
// Empty, and for no query, unless the course has an exam.
term::ExamRecords read_exams(Store& store, const term::Calendar& calendar,
                             std::optional<Id> user = {});
// With the marks of the submissions in the scope.
std::unique_ptr<term::TermState> read_term(Store& store, std::shared_ptr<const term::Rules> rules,
                                           const Scope& scope = {},
                                           term::Audience audience = term::Audience::kStaff);

}  // namespace judge::store
