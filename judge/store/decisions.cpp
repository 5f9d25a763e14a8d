// What the staff decide, and the log of it.

#include "base/json.hpp"
#include "store/store.hpp"

namespace judge::store {

void Store::set_deadline(const std::string& problem, std::optional<Timestamp> time) {
    Transaction db = writing();
    db->run("DELETE FROM deadlines WHERE problem = ?", problem);
    if (time) {
        db->run("INSERT INTO deadlines VALUES (?, ?)", problem, *time);
    }
    db.commit();
}

term::Deadlines Store::deadlines() {
    const Transaction db = reading();
    term::Deadlines all;
    for (const Statement row = db->query("SELECT problem, time FROM deadlines"); row->next();) {
        all[row->bytes(0)] = row->time(1);
    }
    return all;
}

void Store::add_extension(const term::Extension& extension) {
    const auto& [id, subject, user, section, due] = extension;
    Transaction db = writing();
    db->run("DELETE FROM extensions WHERE subject = ? AND user = ? AND section = ?", subject, user,
            section);
    db->run("INSERT INTO extensions (subject, user, section, due) VALUES (?, ?, ?, ?)", subject,
            user, section, due);
    db.commit();
}

void Store::remove_extension(Id id) {
    Transaction db = writing();
    db->run("DELETE FROM extensions WHERE id = ?", id);
    db.commit();
}

std::vector<term::Extension> Store::extensions() {
    const Transaction db = reading();
    std::vector<term::Extension> all;
    for (const Statement row = db->query("SELECT * FROM extensions ORDER BY id"); row->next();) {
        all.push_back(
            {row->integer(0), row->bytes(1), row->integer(2), row->bytes(3), row->time(4)});
    }
    return all;
}

void Store::set_override(const term::Override& decision) {
    Transaction db = writing();
    db->run("DELETE FROM overrides WHERE user = ? AND problem = ?", decision.user,
            decision.problem);
    db->run("INSERT INTO overrides VALUES (?, ?, ?, ?, ?)", decision.user, decision.problem,
            decision.kind, decision.points, decision.reason);
    db.commit();
}

void Store::remove_override(Id user, const std::string& problem) {
    Transaction db = writing();
    db->run("DELETE FROM overrides WHERE user = ? AND problem = ?", user, problem);
    db.commit();
}

std::vector<term::Override> Store::overrides(std::optional<Id> user) {
    const Transaction db = reading();
    const Statement row = user ? db->query("SELECT * FROM overrides WHERE user = ?", *user)
                               : db->query("SELECT * FROM overrides");
    std::vector<term::Override> all;
    while (row->next()) {
        all.push_back({row->integer(0), row->bytes(1),
                       static_cast<term::Override::Kind>(row->integer(2)), row->real(3),
                       row->bytes(4)});
    }
    return all;
}

bool Store::add_comment(const Comment& comment) {
    Transaction db = writing();
    const size_t added =
        db->run(R"(
        INSERT INTO comments (submission, file, line, words, author) SELECT ?1, ?2, ?3, ?4, ?5
        WHERE NOT EXISTS (SELECT * FROM comments
                          WHERE submission = ?1 AND file = ?2 AND line = ?3 AND words = ?4))",
                comment.submission, comment.file, comment.line, comment.words, comment.author);
    db.commit();
    return added != 0;
}

bool Store::remove_comment(Id submission, Id id) {
    Transaction db = writing();
    const size_t removed =
        db->run("DELETE FROM comments WHERE submission = ? AND id = ?", submission, id);
    db.commit();
    return removed != 0;
}

std::vector<Comment> Store::comments(Id submission) {
    const Transaction db = reading();
    std::vector<Comment> all;
    for (const Statement row = db->query(
             "SELECT * FROM comments WHERE submission = ? ORDER BY file, line, id", submission);
         row->next();) {
        all.push_back({row->integer(0), submission, row->bytes(2), row->integer(3), row->bytes(4),
                       row->bytes(5)});
    }
    return all;
}

void Store::log(const std::string& author, const Text& words) {
    Transaction db = writing();
    db->run("INSERT INTO log (time, author, words) VALUES (now_ms(), ?, ?)", author,
            RawBytes{pack_json(words)});
    db.commit();
}

std::vector<LogEntry> Store::log_entries(std::optional<Id> before, size_t limit) {
    const Transaction db = reading();
    std::vector<LogEntry> all;
    for (const Statement row = db->query("SELECT * FROM log WHERE id < ? ORDER BY id DESC LIMIT ?",
                                         before.value_or(kAll), limit);
         row->next();) {
        all.push_back(
            {row->integer(0), row->time(1), row->bytes(2), unpack_json(row->view(3)).get<Text>()});
    }
    return all;
}

}  // namespace judge::store
