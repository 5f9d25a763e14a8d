#include "base/json.hpp"
#include "store/findings.hpp"
#include "store/sqlite_store.hpp"

namespace judge {
namespace {

// From a verdict, a score and a maximum, side by side.
Standing standing_at(const Statement& row, int column) {
    return {parse_verdict(row.bytes(column)).value_or(Verdict::kJE), row.real(column + 1),
            row.real(column + 2)};
}

std::vector<Entry> select_entries(Database& database, const EntryFilter& filter) {
    // A condition is left out when it is not wanted, so that SQLite picks the right index.
    std::string sql = R"(
        SELECT s.id, user, problem, file_name, s.time, s.time > d.time, verdict, score, max_score,
            EXISTS (SELECT * FROM jobs WHERE submission = s.id AND kind = ?1)
        FROM submissions s LEFT JOIN deadlines d USING (problem)
            LEFT JOIN results r ON r.submission = s.id WHERE TRUE)";
    sql += filter.user ? " AND user = ?2" : "";
    sql += filter.problem ? " AND problem = ?3" : "";
    sql += filter.verdict ? " AND verdict = ?4" : "";
    sql += filter.only_unjudged ? " AND verdict IS NULL" : "";
    sql += filter.before ? " AND s.id < ?5" : "";
    Statement row =
        database.query(sql + " ORDER BY s.id DESC LIMIT ?6", Job::Kind::kExplanation, filter.user,
                       filter.problem, code_of(filter.verdict.value_or(Verdict::kJE)),
                       filter.before, static_cast<std::int64_t>(filter.limit));
    std::vector<Entry> entries;
    while (row.next_row()) {
        entries.push_back({row.integer(0), row.integer(1), row.bytes(2), row.bytes(3), row.time(4),
                           row.integer(5) != 0,
                           row.is_null(6) ? std::nullopt : std::optional(standing_at(row, 6)),
                           row.integer(9) != 0});
    }
    return entries;
}

constexpr size_t kNoLimit = std::numeric_limits<std::int64_t>::max();

std::vector<Best> best_of(const std::vector<Entry>& newest_first) {
    std::map<std::pair<Id, std::string>, Best> found;
    for (const Entry& entry : newest_first) {
        if (entry.standing && entry.standing->verdict != Verdict::kJE && !entry.late) {
            const Best candidate{entry.user, entry.problem, entry.id, *entry.standing};
            Best& best = found.try_emplace({entry.user, entry.problem}, candidate).first->second;
            if (candidate.standing.score > best.standing.score) {
                best = candidate;
            }
        }
    }
    std::vector<Best> all;
    all.reserve(found.size());
    for (auto& [key, best] : found) {
        all.push_back(std::move(best));
    }
    return all;
}

// Both lists are of one problem.
std::vector<ScoreChange> score_changes(const std::vector<Entry>& before,
                                       const std::vector<Entry>& after) {
    std::map<Id, ScoreChange> by_user;
    for (const Best& best : best_of(before)) {
        by_user[best.user].before = best.standing;
    }
    for (const Best& best : best_of(after)) {
        by_user[best.user].after = best.standing;
    }
    std::vector<ScoreChange> changes;
    for (const auto& [user, change] : by_user) {
        if (change.before != change.after) {
            changes.push_back({user, change.before, change.after});
        }
    }
    return changes;
}

std::map<Id, Standing> staged_standings(Database& database, Id rejudge) {
    Statement row = database.query(
        "SELECT submission, verdict, score, max_score FROM staged_results WHERE rejudge = ?",
        rejudge);
    std::map<Id, Standing> staged;
    while (row.next_row()) {
        staged[row.integer(0)] = standing_at(row, 1);
    }
    return staged;
}

}  // namespace

void SqliteStore::set_deadline(const std::string& problem, std::optional<Timestamp> time) {
    Transaction db = writing();
    db->run("DELETE FROM deadlines WHERE problem = ?", problem);
    if (time) {
        db->run("INSERT INTO deadlines VALUES (?, ?)", problem, *time);
    }
    db.commit();
}

std::map<std::string, Timestamp> SqliteStore::deadlines() {
    const Transaction db = reading();
    std::map<std::string, Timestamp> all;
    for (Statement row = db->query("SELECT problem, time FROM deadlines"); row.next_row();) {
        all[row.bytes(0)] = row.time(1);
    }
    return all;
}

std::optional<Entry> SqliteStore::entry(Id submission) {
    if (submission == std::numeric_limits<Id>::max()) {
        return std::nullopt;
    }
    const std::vector<Entry> found = entries({.before = submission + 1, .limit = 1});
    return found.empty() || found.front().id != submission ? std::nullopt
                                                           : std::optional(found.front());
}

std::vector<Entry> SqliteStore::entries(const EntryFilter& filter) {
    return select_entries(*reading(), filter);
}

std::string SqliteStore::source(Id submission) {
    const Transaction db = reading();
    Statement row = db->query("SELECT bytes FROM sources WHERE submission = ?", submission);
    return row.next_row() ? row.bytes(0) : "";
}

std::optional<Findings> SqliteStore::findings(Id submission) {
    std::string result;
    std::string explanation;
    {
        const Transaction db = reading();
        Statement row = db->query(R"(
            SELECT r.data, e.data FROM results r LEFT JOIN explanations e USING (submission)
            WHERE submission = ?)",
                                  submission);
        if (!row.next_row()) {
            return std::nullopt;
        }
        result = row.bytes(0);
        explanation = row.bytes(1);
    }
    return findings_from(unpack_json(result),
                         explanation.empty() ? Json() : unpack_json(explanation));
}

std::vector<Best> SqliteStore::best_scores(std::optional<Id> user) {
    return best_of(entries({.user = user, .limit = kNoLimit}));
}

std::optional<Rejudge> SqliteStore::rejudge_of(const std::string& problem) {
    const Transaction db = reading();
    const Id id = db->number("SELECT id FROM rejudges WHERE problem = ?", problem);
    if (id == 0) {
        return std::nullopt;
    }
    const std::map<Id, Standing> staged = staged_standings(*db, id);
    const auto left =
        static_cast<size_t>(db->number("SELECT count(*) FROM jobs WHERE rejudge = ?", id));
    Rejudge rejudge{id, problem, staged.size(), staged.size() + left};
    const std::vector<Entry> before = select_entries(*db, {.problem = problem, .limit = kNoLimit});
    std::vector<Entry> after = before;
    for (Entry& judged : after) {
        const auto found = staged.find(judged.id);
        if (found != staged.end() && found->second.verdict == Verdict::kJE) {
            ++rejudge.faults;
        } else if (found != staged.end() && judged.standing != found->second) {
            ++rejudge.changed;
            judged.standing = found->second;
        }
    }
    rejudge.changes = score_changes(before, after);
    return rejudge;
}

}  // namespace judge
