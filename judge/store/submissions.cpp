#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/json.hpp"
#include "engine/stored_form.hpp"
#include "store/selection.hpp"
#include "store/store.hpp"

namespace judge::store {
namespace {

constexpr std::string_view kMarkColumns =
    "id, user, problem, file_name, time, language, verdict, score, max_score, revision, "
    "practice + 2 * spared";
constexpr size_t kRowsAtOnce = 5000;

Statement query_submissions(Database& database, const SubmissionFilter& filter,
                            std::string_view more_columns) {
    // A condition is left out when it is not wanted, so that the right index is picked.
    std::string sql =
        fmt::format("SELECT {}{} FROM submissions s WHERE TRUE", kMarkColumns, more_columns);
    std::vector<SqlValue> values;
    const auto add = [&](const char* condition, const auto& value) {
        if (value) {
            sql += condition;
            values.push_back(sql_value(*value));
        }
    };
    const std::optional<std::string_view> verdict =
        filter.verdict ? std::optional(problem::code_of(*filter.verdict)) : std::nullopt;
    add(" AND user = ?", filter.user);
    // One user's are the fewer, so the other index is kept out of it.
    add(filter.user ? " AND problem || '' = ?" : " AND problem = ?", filter.problem);
    add(" AND verdict = ?", verdict);
    add(" AND id < ?", filter.before);
    add(" AND id > ?", filter.after);
    sql += filter.only_unjudged ? " AND verdict IS NULL" : "";
    sql += filter.among ? fmt::format(" AND user + 0 IN (0{}{})", filter.among->empty() ? "" : ", ",
                                      fmt::join(*filter.among, ", "))
                        : "";
    values.push_back(sql_value(filter.limit));
    return database.execute(
        sql + (filter.after ? " ORDER BY id LIMIT ?" : " ORDER BY id DESC LIMIT ?"), values);
}

// Into strings that have their room already, since a term has many.
void read_mark_columns(const Rows& row, term::StoredSubmission& into) {
    into.id = row.integer(0);
    into.user = row.integer(1);
    into.problem = row.view(2);
    into.file_name = row.view(3);
    into.time = row.time(4);
    into.language = row.view(5);
    const std::string_view verdict = row.view(6);
    into.standing =
        verdict.empty()
            ? std::nullopt
            : std::optional(term::Standing{problem::parse_verdict(verdict).value_or(Verdict::kJE),
                                           row.real(7), row.real(8)});
    into.revision = row.view(9);
    const std::int64_t flags = row.integer(10);
    into.is_practice = flags % 2 != 0;
    into.is_spared = flags >= 2;
}

template <typename Value>
Value read_row(const std::string& data, Id submission) try {
    return engine::from_stored_form<Value>(unpack_json(data));
} catch (const std::exception&) {
    throw DamagedRow(submission);
}

}  // namespace

std::vector<term::StoredSubmission> select_submissions(Database& database,
                                                       const SubmissionFilter& filter) {
    const Statement row = query_submissions(
        database, filter,
        fmt::format(
            ", worker, judged, EXISTS (SELECT * FROM jobs WHERE submission = s.id AND kind = {})",
            static_cast<int>(Job::Kind::kExplanation)));
    std::vector<term::StoredSubmission> found;
    while (row->next()) {
        term::StoredSubmission& one = found.emplace_back();
        read_mark_columns(*row, one);
        one.worker = row->view(11);
        one.judged = row->is_null(12) ? std::nullopt : std::optional(row->time(12));
        one.explaining = row->integer(13) != 0;
    }
    return found;
}

std::optional<term::StoredSubmission> Store::submission(Id id) {
    if (id == std::numeric_limits<Id>::max()) {
        return std::nullopt;
    }
    const std::vector<term::StoredSubmission> found = submissions({.before = id + 1, .limit = 1});
    return found.empty() || found.front().id != id ? std::nullopt : std::optional(found.front());
}

std::vector<term::StoredSubmission> Store::submissions(const SubmissionFilter& filter) {
    return select_submissions(*reading(), filter);
}

void Store::each_submission(SubmissionFilter filter,
                            const std::function<void(const term::StoredSubmission&)>& visit) {
    const Transaction db = reading();
    term::StoredSubmission one;
    filter.limit = kRowsAtOnce;
    filter.after = 0;
    for (size_t count = kRowsAtOnce; std::exchange(count, 0) == kRowsAtOnce;
         filter.after = one.id) {
        for (const Statement row = query_submissions(*db, filter, ""); row->next(); ++count) {
            read_mark_columns(*row, one);
            visit(one);
        }
    }
}

Submission Store::files(Id submission) {
    const Transaction db = reading();
    Submission found;
    for (const Statement row = db->query(R"(
            SELECT name, bytes, encoding FROM files JOIN submissions ON id = submission
            WHERE id = ? ORDER BY place)",
                                         submission);
         row->next();) {
        found.files.push_back({row->bytes(0), row->bytes(1)});
        found.encoding = row->bytes(2);
    }
    if (found.files.empty()) {
        throw DamagedRow(submission);
    }
    return found;
}

std::optional<explain::ExplainedResult> Store::result(Id submission) {
    const Transaction db = reading();
    const Statement row = db->query(R"(
        SELECT problem, r.data, e.data, verdict FROM submissions JOIN results r ON id = r.submission
        LEFT JOIN explanations e ON id = e.submission WHERE id = ?)",
                                    submission);
    if (!row->next()) {
        return std::nullopt;
    }
    explain::ExplainedResult found{
        read_row<Result>(row->bytes(1), submission),
        row->is_null(2) ? Explanation() : read_row<Explanation>(row->bytes(2), submission)};
    if (row->view(3) !=
        problem::code_of(found.result.verdict)) {  // lists go by the one, and pages by the other
        throw DamagedRow(submission);
    }
    found.result.problem = row->view(0);  // it may have been moved
    return found;
}

void Store::mark_as_practice(Id submission) {
    write("UPDATE submissions SET practice = 1 WHERE id = ?", submission);
}

std::optional<Rejudge> Store::rejudge_of(const std::string& problem) {
    const Transaction db = reading();
    const Id id = db->number("SELECT id FROM rejudges WHERE problem = ?", problem);
    if (id == 0) {
        return std::nullopt;
    }
    Rejudge rejudge{
        id,
        problem,
        {},
        static_cast<size_t>(db->number("SELECT count(*) FROM jobs WHERE rejudge = ?", id))};
    for (const Statement row = db->query(R"(
            SELECT id, user, problem, file_name, time, language, r.verdict, r.score, r.max_score,
                r.revision, 0 FROM submissions JOIN staged_results r ON id = submission
            WHERE rejudge = ? ORDER BY id DESC)",
                                         id);
         row->next();) {
        read_mark_columns(*row, rejudge.done.emplace_back());
    }
    if (const Statement fault = db->query("SELECT data, submission FROM staged_results WHERE "
                                          "rejudge = ? AND verdict = 'JE' LIMIT 1",
                                          id);
        fault->next()) {
        try {
            rejudge.first_fault = read_row<Result>(fault->bytes(0), fault->integer(1)).message;
        } catch (const DamagedRow& damage) {
            rejudge.first_fault = damage.text();
        }
    }
    return rejudge;
}

}  // namespace judge::store
