// Giving all that one person or one problem has to another.

#include "store/drafts.hpp"
#include "store/selection.hpp"

namespace judge::store {
namespace {

// From one prefix to another. A key that is taken keeps both values.
void move_drafts(Database& database, const std::string& from, const std::string& to) {
    std::map<std::string, std::string> moved;
    for (const Statement row = database.query(
             "DELETE FROM keyed WHERE name >= ?1 AND name < ?2 RETURNING name, value", from,
             from.substr(0, from.size() - 1) + "0");  // the character after the slash
         row->next();) {
        moved[to + row->bytes(0).substr(from.size())] = row->view(1);
    }
    for (auto& [key, value] : moved) {
        if (const Statement kept =
                database.query("DELETE FROM keyed WHERE name = ? RETURNING value", key);
            kept->next()) {
            value = merged_draft_value(key, kept->view(0), value);
        }
        database.run("INSERT INTO keyed VALUES (?, ?, ?)", key, Timestamp::max(), RawBytes{value});
    }
}

}  // namespace

void Store::merge_users(Id from, Id into) {
    Transaction db = writing();
    // Where both have one, the later start stays, and the marks on the later work.
    db->run(R"(DELETE FROM sittings WHERE user IN (?1, ?2) AND EXISTS (SELECT * FROM sittings o
        WHERE o.user IN (?1, ?2) AND o.exam = sittings.exam
          AND (o.started, o.user) > (sittings.started, sittings.user)))",
            from, into);
    db->run(R"(DELETE FROM reviews WHERE user IN (?1, ?2) AND EXISTS (SELECT * FROM reviews o
        WHERE o.user IN (?1, ?2) AND o.problem = reviews.problem
          AND o.submission > reviews.submission))",
            from, into);
    db->run("DELETE FROM jobs WHERE user = ? AND kind = ?", from, Job::Kind::kDelivery);
    for (const std::string table :
         {"submissions", "jobs", "runs", "decisions", "extensions", "sittings", "extra_time",
          "reviews", "identities", "deliveries"}) {
        db->run("UPDATE " + table + " SET user = ? WHERE user = ?", into, from);
    }
    queue_deliveries(*db);
    move_drafts(*db, drafts_prefix(from), drafts_prefix(into));
    db->run("UPDATE users SET active = 0 WHERE id = ?", from);
    db->run("DELETE FROM credentials WHERE user = ?", from);
    db.commit();
}

void Store::move_problem(const std::string& from, const std::string& to) {
    Transaction db = writing();
    if (db->number("SELECT count(*) FROM submissions WHERE problem = ?", to) != 0) {
        db->run("DELETE FROM rejudges WHERE problem IN (?, ?)", from, to);  // each lacks some
    }
    db->run("DELETE FROM rejudges WHERE problem = ?", to);
    db->run(R"(DELETE FROM reviews WHERE problem IN (?1, ?2) AND EXISTS (SELECT * FROM reviews o
        WHERE o.problem IN (?1, ?2) AND o.user = reviews.user
          AND o.submission > reviews.submission))",
            from, to);
    db->run(
        "UPDATE keyed SET name = ?2 WHERE name = ?1 AND NOT EXISTS (SELECT * FROM keyed WHERE name "
        "= ?2)",
        hidden_names_key(from), hidden_names_key(to));
    for (const std::string table :
         {"submissions", "runs", "rejudges", "decisions", "reviews", "saved_comments"}) {
        db->run("UPDATE " + table + " SET problem = ? WHERE problem = ?", to, from);
    }
    db->run("UPDATE extensions SET subject = ? WHERE subject = ?", term::subject_of_problem(to),
            term::subject_of_problem(from));
    std::vector<Id> users;
    for (const Statement row = db->query("SELECT id FROM users"); row->next();) {
        users.push_back(row->integer(0));
    }
    for (const Id user : users) {
        move_drafts(*db, drafts_prefix(user, from), drafts_prefix(user, to));
    }
    db.commit();
}

}  // namespace judge::store
