#include "base/json.hpp"
#include "engine/stored_form.hpp"
#include "store/sqlite_store.hpp"

namespace judge {
namespace {

// `results` is the table that their standings come from.
std::vector<StoredSubmission> select_submissions(Database& database, const SubmissionFilter& filter,
                                                 const std::string& results) {
    // A condition is left out when it is not wanted, so that SQLite picks the right index.
    std::string sql = R"(
        SELECT id, user, problem, file_name, time, verdict, score, max_score, revision,
               EXISTS (SELECT * FROM jobs WHERE submission = s.id AND kind = ?1)
        FROM submissions s LEFT JOIN )" +
                      results + " r ON r.submission = s.id WHERE TRUE";
    sql += filter.user ? " AND user = ?2" : "";
    sql += filter.problem ? " AND problem = ?3" : "";
    sql += filter.verdict ? " AND verdict = ?4" : "";
    sql += filter.only_unjudged ? " AND verdict IS NULL" : "";
    sql += filter.before ? " AND id < ?5" : "";
    Statement row =
        database.query(sql + " ORDER BY id DESC LIMIT ?6", Job::Kind::kExplanation, filter.user,
                       filter.problem, code_of(filter.verdict.value_or(Verdict::kJE)),
                       filter.before, static_cast<std::int64_t>(filter.limit));
    std::vector<StoredSubmission> found;
    while (row.next_row()) {
        const Standing standing{parse_verdict(row.bytes(5)).value_or(Verdict::kJE), row.real(6),
                                row.real(7)};
        found.push_back({row.integer(0), row.integer(1), row.bytes(2), row.bytes(3), row.time(4),
                         row.is_null(5) ? std::nullopt : std::optional(standing), row.bytes(8),
                         row.integer(9) != 0});
    }
    return found;
}

template <typename Value>
Value read_row(const std::string& data, Id submission) try {
    return from_stored_form<Value>(unpack_json(data));
} catch (const std::exception&) {
    throw DamagedRow(submission);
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

Deadlines SqliteStore::deadlines() {
    const Transaction db = reading();
    Deadlines all;
    for (Statement row = db->query("SELECT problem, time FROM deadlines"); row.next_row();) {
        all[row.bytes(0)] = row.time(1);
    }
    return all;
}

std::optional<StoredSubmission> SqliteStore::submission(Id id) {
    if (id == std::numeric_limits<Id>::max()) {
        return std::nullopt;
    }
    const std::vector<StoredSubmission> found = submissions({.before = id + 1, .limit = 1});
    return found.empty() || found.front().id != id ? std::nullopt : std::optional(found.front());
}

std::vector<StoredSubmission> SqliteStore::submissions(const SubmissionFilter& filter) {
    return select_submissions(*reading(), filter, "results");
}

Submission SqliteStore::files(Id submission) {
    const Transaction db = reading();
    Submission found;
    for (Statement row = db->query(R"(
            SELECT name, bytes, encoding FROM files JOIN submissions ON id = submission
            WHERE id = ? ORDER BY place)",
                                   submission);
         row.next_row();) {
        found.files.push_back({row.bytes(0), row.bytes(1)});
        found.encoding = row.bytes(2);
    }
    if (found.files.empty()) {
        throw DamagedRow(submission);
    }
    return found;
}

std::optional<ExplainedResult> SqliteStore::result(Id submission) {
    std::string problem;
    std::string result;
    std::string explanation;
    std::string verdict;
    {
        const Transaction db = reading();
        Statement row = db->query(R"(
            SELECT problem, r.data, e.data, verdict
            FROM submissions JOIN results r ON id = r.submission
            LEFT JOIN explanations e ON id = e.submission WHERE id = ?)",
                                  submission);
        if (!row.next_row()) {
            return std::nullopt;
        }
        problem = row.bytes(0);
        result = row.bytes(1);
        explanation = row.bytes(2);
        verdict = row.bytes(3);
    }
    ExplainedResult found{
        read_row<Result>(result, submission),
        explanation.empty() ? Explanation() : read_row<Explanation>(explanation, submission)};
    if (verdict != code_of(found.result.verdict)) {  // lists go by the one, and pages by the other
        throw DamagedRow(submission);
    }
    found.result.problem = problem;  // it may have been moved
    return found;
}

void SqliteStore::move_submissions(const std::string& from, const std::string& to) {
    Transaction db = writing();
    db->run("DELETE FROM rejudges WHERE problem IN (?, ?)", from, to);
    db->run("UPDATE submissions SET problem = ? WHERE problem = ?", to, from);
    db->run(
        "INSERT INTO deadlines SELECT ?, time FROM deadlines WHERE problem = ? ON CONFLICT DO "
        "NOTHING",
        to, from);
    db->run("DELETE FROM deadlines WHERE problem = ?", from);
    db.commit();
}

std::optional<Rejudge> SqliteStore::rejudge_of(const std::string& problem) {
    const Transaction db = reading();
    const Id id = db->number("SELECT id FROM rejudges WHERE problem = ?", problem);
    if (id == 0) {
        return std::nullopt;
    }
    Rejudge rejudge{
        id, problem, select_submissions(*db, {.problem = problem, .limit = kAll}, "staged_results"),
        static_cast<size_t>(db->number("SELECT count(*) FROM jobs WHERE rejudge = ?", id))};
    std::erase_if(rejudge.done, [](const StoredSubmission& row) { return !row.standing; });
    if (Statement fault = db->query(
            "SELECT data, submission FROM staged_results WHERE rejudge = ? AND verdict = 'JE'", id);
        fault.next_row()) {
        try {
            rejudge.first_fault = read_row<Result>(fault.bytes(0), fault.integer(1)).message;
        } catch (const DamagedRow& damage) {
            rejudge.first_fault = damage.text();
        }
    }
    return rejudge;
}

}  // namespace judge
