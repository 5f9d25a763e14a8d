// Comments and marks by hand.

#include "base/json.hpp"
#include "store/store.hpp"

namespace judge::store {
namespace {

// A condition on the columns `user` and `problem`, with its values.
struct Whose {
    Whose(const std::optional<Id>& user, const std::optional<std::string>& problem,
          const std::string& table) {
        if (user) {
            sql += " AND " + table + ".user = ?";
            values.emplace_back(*user);
        }
        if (problem) {
            sql += " AND " + table + ".problem = ?";
            values.emplace_back(*problem);
        }
    }

    std::string sql = " WHERE TRUE";
    std::vector<SqlValue> values;
};

}  // namespace

bool Store::add_comment(const term::Comment& comment) {
    Transaction db = writing();
    const size_t added = db->run(R"(
        INSERT INTO comments (submission, file, line, words, author, user, private, saved)
        SELECT ?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8 WHERE NOT EXISTS (SELECT * FROM comments
          WHERE submission = ?1 AND file = ?2 AND line = ?3 AND words = ?4 AND saved = ?8))",
                                 comment.submission, comment.file, comment.line, comment.words,
                                 comment.author, comment.user, comment.is_private, comment.saved);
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

std::vector<term::Comment> Store::comments(Id submission) {
    const Transaction db = reading();
    std::vector<term::Comment> all;
    std::set<Id> counted;
    for (const Statement row = db->query(R"(
        SELECT c.id, file, line, c.words, c.author, user, private, saved, item, points
        FROM comments c LEFT JOIN saved_comments s ON s.id = saved
        WHERE submission = ? ORDER BY file, line, c.id)",
                                         submission);
         row->next();) {
        all.push_back({row->integer(0), submission, row->bytes(1), row->integer(2), row->bytes(3),
                       row->bytes(4), row->integer(5), row->integer(6) != 0, row->integer(7),
                       row->bytes(8), row->real(9)});
        all.back().points = counted.insert(all.back().saved).second ? all.back().points : 0;
    }
    return all;
}

Id Store::save_comment(const term::SavedComment& comment) {
    Transaction db = writing();
    const Id id = comment.id != 0 ? comment.id
                                  : db->insert(R"(
        INSERT INTO saved_comments (problem, words, item, points, author)
        VALUES (?, '', '', 0, ?))",
                                               comment.problem, comment.author);
    db->run("UPDATE saved_comments SET words = ?, item = ?, points = ? WHERE id = ?", comment.words,
            comment.item, comment.points, id);
    db->run("UPDATE comments SET words = ? WHERE saved = ?", comment.words, id);
    db->run(R"(INSERT INTO unread SELECT DISTINCT submission FROM comments
               WHERE saved = ? AND private = 0 ON CONFLICT DO NOTHING)",
            id);
    db.commit();
    return id;
}

void Store::remove_saved_comment(Id id) {
    Transaction db = writing();
    db->run("DELETE FROM comments WHERE saved = ?", id);
    db->run("DELETE FROM saved_comments WHERE id = ?", id);
    db.commit();
}

std::vector<term::SavedComment> Store::saved_comments(const std::string& problem) {
    const Transaction db = reading();
    std::vector<term::SavedComment> all;
    for (const Statement row = db->query(R"(
        SELECT id, words, item, points, author,
          (SELECT count(DISTINCT submission) FROM comments WHERE saved = s.id)
        FROM saved_comments s WHERE problem = ? ORDER BY id)",
                                         problem);
         row->next();) {
        all.push_back({row->integer(0), problem, row->bytes(1), row->bytes(2), row->real(3),
                       row->integer(4), static_cast<size_t>(row->integer(5))});
    }
    return all;
}

std::set<Id> Store::users_of_saved_comment(Id id) {
    const Transaction db = reading();
    std::set<Id> users;
    for (const Statement row = db->query(
             "SELECT s.user FROM comments JOIN submissions s ON s.id = submission WHERE saved = ?",
             id);
         row->next();) {
        users.insert(row->integer(0));
    }
    return users;
}

void Store::save_review(const term::Review& review) {
    Json given = Json::array();
    for (const auto& [item, mark] : review.given) {
        given.push_back({item, mark.points, mark.out_of});
    }
    Transaction db = writing();
    db->run("DELETE FROM reviews WHERE user = ? AND problem = ?", review.user, review.problem);
    db->run("INSERT INTO reviews VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", review.user,
            review.problem, review.submission, review.latest, RawBytes{pack_json(given)},
            review.summary, review.marker, review.version, review.is_done, review.is_released);
    db.commit();
}

std::vector<term::Review> Store::reviews(std::optional<Id> user,
                                         const std::optional<std::string>& problem) {
    const Transaction db = reading();
    const Whose whose(user, problem, "r");
    std::vector<term::Review> all;
    std::map<Id, size_t> places;  // by submission
    for (const Statement row = db->execute("SELECT * FROM reviews r" + whose.sql, whose.values);
         row->next();) {
        places[row->integer(2)] = all.size();
        all.push_back({row->integer(0),
                       row->bytes(1),
                       row->integer(2),
                       row->integer(3),
                       {},
                       row->bytes(5),
                       row->integer(6),
                       row->integer(7),
                       row->integer(8) != 0,
                       row->integer(9) != 0});
        for (const Json& given : unpack_json(row->view(4))) {
            all.back().given[given.at(0)] = {given.at(1), given.at(2)};
        }
    }
    if (all.empty()) {
        return all;
    }
    for (const Statement row = db->execute(R"(
        SELECT DISTINCT r.submission, s.id, item, points FROM reviews r
        JOIN comments c ON c.submission = r.submission JOIN saved_comments s ON s.id = saved)" +
                                               whose.sql + " ORDER BY s.id",
                                           whose.values);
         row->next();) {
        all[places.at(row->integer(0))].adjustments[row->bytes(2)] += row->real(3);
    }
    return all;
}

void Store::release_review(Id user, const std::string& problem) {
    const std::string hidden = R"( WHERE private = 1 AND submission IN
        (SELECT id FROM submissions WHERE user = ?1 AND problem = ?2))";
    Transaction db = writing();
    db->run(
        "INSERT INTO unread SELECT submission FROM reviews WHERE user = ?1 AND problem = ?2 UNION "
        "SELECT submission FROM comments" +
            hidden + " ON CONFLICT DO NOTHING",
        user, problem);
    db->run("UPDATE comments SET private = 0" + hidden, user, problem);
    db->run("UPDATE reviews SET released = 1 WHERE user = ? AND problem = ?", user, problem);
    db.commit();
}

void Store::ask_for_second_look(const term::SecondLook& request) {
    write("INSERT INTO second_looks (submission, subject, words, answer) VALUES (?, ?, ?, '')",
          request.submission, request.subject, request.words);
}

void Store::answer_second_look(Id id, const std::string& answer) {
    write("UPDATE second_looks SET answer = ? WHERE id = ?", answer, id);
}

std::map<Id, std::vector<term::SecondLook>> Store::second_looks(const std::string& problem,
                                                                std::optional<Id> user) {
    const Transaction db = reading();
    const std::optional<std::string> only = problem;
    const Whose whose(user, only, "s");
    std::map<Id, std::vector<term::SecondLook>> all;
    for (const Statement row = db->execute(R"(
        SELECT s.user, l.id, submission, subject, words, answer
        FROM second_looks l JOIN submissions s ON s.id = submission)" +
                                               whose.sql + " ORDER BY l.id",
                                           whose.values);
         row->next();) {
        all[row->integer(0)].push_back(
            {row->integer(1), row->integer(2), row->bytes(3), row->bytes(4), row->bytes(5)});
    }
    return all;
}

void Store::set_unread(Id submission, bool is_unread) {
    Transaction db = writing(Database::Mode::kBeside);
    db->run(is_unread ? "INSERT INTO unread VALUES (?) ON CONFLICT DO NOTHING"
                      : "DELETE FROM unread WHERE submission = ?",
            submission);
    db.commit();
}

std::vector<Id> Store::unread(Id user) {
    const Transaction db = reading();
    std::vector<Id> ids;
    for (const Statement row = db->query(
             "SELECT id FROM unread JOIN submissions ON id = submission WHERE user = ? ORDER BY id",
             user);
         row->next();) {
        ids.push_back(row->integer(0));
    }
    return ids;
}

}  // namespace judge::store
