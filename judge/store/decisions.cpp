// What the staff decide, and the log of it.

#include "base/json.hpp"
#include "store/store.hpp"

namespace judge::store {

namespace {

template <typename... Values>
std::vector<LogEntry> select_log(Database& database, const std::string& rest,
                                 const Values&... values) {
    std::vector<LogEntry> all;
    for (const Statement row = database.query(
             "SELECT id, time, author, words, notice, moves IS NOT NULL FROM log " + rest,
             values...);
         row->next();) {
        all.push_back({row->integer(0), row->time(1), row->bytes(2),
                       unpack_json(row->view(3)).get<Text>(), row->integer(4) != 0,
                       row->integer(5) != 0});
    }
    return all;
}

}  // namespace

void Store::atomically(const std::function<bool(Store&)>& work) {
    Transaction db = writing();
    if (Store within(connections_, db); work(within)) {
        db.commit();
    }
}

void Store::add_extension(const term::Extension& extension) {
    const auto& [id, subject, user, section, due] = extension;
    Transaction db = writing();
    db->run("UPDATE extensions SET withdrawn = 1 WHERE subject = ? AND user = ? AND section = ?",
            subject, user, section);
    db->run("INSERT INTO extensions (subject, user, section, due) VALUES (?, ?, ?, ?)", subject,
            user, section, due);
    db.commit();
}

void Store::withdraw_extension(Id id) {
    write("UPDATE extensions SET withdrawn = 1 WHERE id = ?", id);
}

void Store::shift_extension(Id id, Timestamp due) {
    write("UPDATE extensions SET due = ? WHERE id = ?", due, id);
}

std::vector<term::Extension> Store::extensions() {
    const Transaction db = reading();
    std::vector<term::Extension> all;
    for (const Statement row =
             db->query("SELECT * FROM extensions WHERE withdrawn = 0 ORDER BY id");
         row->next();) {
        all.push_back(
            {row->integer(0), row->bytes(1), row->integer(2), row->bytes(3), row->time(4)});
    }
    return all;
}

void Store::add_decision(const term::Decision& decision) {
    write(R"(INSERT INTO decisions (user, problem, kind, points, reason, submission, author)
               VALUES (?, ?, ?, ?, ?, ?, ?))",
          decision.user, decision.problem, decision.kind, decision.points, decision.reason,
          decision.submission, decision.author);
}

void Store::withdraw_decision(Id id) {
    write("UPDATE decisions SET withdrawn = 1 WHERE id = ?", id);
}

size_t Store::change_maximum(const std::string& problem, double before, double after) {
    Transaction db = writing();
    const size_t count = db->run(R"(UPDATE decisions SET old_maximum = ?
        WHERE problem = ? AND submission = 0 AND withdrawn = 0 AND old_maximum = 0)",
                                 before, problem);
    db->run("UPDATE decisions SET old_maximum = 0 WHERE problem = ? AND old_maximum = ?", problem,
            after);
    db.commit();
    return count;
}

std::vector<term::Decision> Store::ledger(std::optional<Id> user) {
    const Transaction db = reading();
    const Statement row =
        user ? db->query("SELECT * FROM decisions WHERE user = ? ORDER BY id", *user)
             : db->query("SELECT * FROM decisions ORDER BY id");
    std::vector<term::Decision> all;
    while (row->next()) {
        all.push_back({row->integer(0), row->integer(1), row->bytes(2),
                       static_cast<term::Decision::Kind>(row->integer(3)), row->real(4),
                       row->bytes(5), row->integer(6), row->integer(7), row->integer(8) != 0,
                       row->real(9)});
    }
    return all;
}

void Store::log(const std::string& author, const Text& words,
                const std::vector<term::MarkMove>& moves, bool is_notice) {
    const auto side = [](std::optional<double> mark) { return mark ? Json(*mark) : Json(); };
    Json rows = Json::array();
    for (const term::MarkMove& move : moves) {
        rows.push_back({move.user, move.problem, side(move.before), side(move.after)});
    }
    Transaction db = writing();
    const Id id =
        db->insert("INSERT INTO log (time, author, words, notice) VALUES (now_ms(), ?, ?, ?)",
                   author, RawBytes{pack_json(words)}, is_notice);
    if (!moves.empty()) {
        db->run("UPDATE log SET moves = ? WHERE id = ?", RawBytes{pack_json(rows)}, id);
    }
    db.commit();
}

std::vector<LogEntry> Store::log_entries(std::optional<Id> before, size_t limit) {
    return select_log(*reading(), "WHERE id < ? ORDER BY id DESC LIMIT ?", before.value_or(kAll),
                      limit);
}

std::vector<LogEntry> Store::notices_after(Id entry) {
    return select_log(*reading(), "WHERE notice = 1 AND id > ? ORDER BY id", entry);
}

std::vector<term::MarkMove> Store::moves_logged(Id entry) {
    const auto side = [](const Json& mark) {
        return mark.is_null() ? std::nullopt : std::optional(mark.get<double>());
    };
    const Transaction db = reading();
    const Statement found =
        db->query("SELECT moves FROM log WHERE id = ? AND moves IS NOT NULL", entry);
    std::vector<term::MarkMove> moves;
    for (const Json& row : found->next() ? unpack_json(found->view(0)) : Json::array()) {
        moves.push_back({row.at(0), row.at(1), side(row.at(2)), side(row.at(3))});
    }
    return moves;
}

}  // namespace judge::store
