// Who people are to an LMS or a sign-in provider, and the marks on their way to its gradebook.

#include "base/json.hpp"
#include "store/selection.hpp"
#include "store/store.hpp"

namespace judge::store {

void queue_deliveries(Database& database) {
    database.run(R"(INSERT INTO jobs (kind, user, language, queued)
        SELECT ?, user, '', now_ms() FROM deliveries WHERE wanted NOT IN (sent, '') GROUP BY user
        ON CONFLICT DO NOTHING)",
                 Job::Kind::kDelivery);
}

std::optional<term::User> Store::user_with_identity(const Identity& identity) {
    const Id id = reading()->number("SELECT user FROM identities WHERE issuer = ? AND subject = ?",
                                    identity.issuer, identity.subject);
    return user(id);
}

std::vector<Identity> Store::identities(Id user) {
    const Transaction db = reading();
    std::vector<Identity> all;
    for (const Statement row =
             db->query("SELECT issuer, subject FROM identities WHERE user = ? ORDER BY 1, 2", user);
         row->next();) {
        all.push_back({row->bytes(0), row->bytes(1)});
    }
    return all;
}

void Store::remove_identities(Id user) {
    Transaction db = writing();
    db->run(
        "DELETE FROM members WHERE (issuer, subject) IN (SELECT issuer, subject FROM identities "
        "WHERE user = ?)",
        user);
    for (const std::string table : {"identities", "credentials"}) {
        db->run("DELETE FROM " + table + " WHERE user = ?", user);
    }
    db.commit();
}

void Store::add_identity(const Identity& identity, Id user) {
    write("INSERT INTO identities VALUES (?, ?, ?)", identity.issuer, identity.subject, user);
}

std::vector<Member> Store::members(std::optional<Id> user) {
    const Transaction db = reading();
    const std::string all =
        "SELECT course, issuer, subject, role, has_left, user FROM members JOIN identities USING "
        "(issuer, subject)";
    std::vector<Member> members;
    for (const Statement row = user ? db->query(all + " WHERE user = ?", *user)
                                    : db->query(all + " ORDER BY 1, 2, 3");
         row->next();) {
        members.push_back({row->bytes(0),
                           {row->bytes(1), row->bytes(2)},
                           static_cast<term::Role>(row->integer(3)),
                           row->integer(4) != 0,
                           row->integer(5)});
    }
    return members;
}

void Store::save_member(const Member& member) {
    write(R"(INSERT INTO members VALUES (?, ?, ?, ?, ?) ON CONFLICT (issuer, subject, course)
        DO UPDATE SET role = excluded.role, has_left = excluded.has_left)",
          member.course, member.identity.issuer, member.identity.subject, member.role,
          member.has_left);
}

void Store::forget_lms_course(const std::string& course) {
    Transaction db = writing();
    db->run("DELETE FROM line_items WHERE course = ?", course);
    db->run("DELETE FROM members WHERE course = ?", course);
    db.commit();
}

std::vector<LineItem> Store::line_items() {
    const Transaction db = reading();
    std::vector<LineItem> items;
    for (const Statement row = db->query("SELECT * FROM line_items ORDER BY id"); row->next();) {
        items.push_back(
            {row->integer(0), row->bytes(1), row->bytes(2), row->bytes(3), row->bytes(4)});
    }
    return items;
}

void Store::save_line_item(const LineItem& item) {
    write(R"(INSERT INTO line_items (course, url, subject, tagged) VALUES (?, ?, ?, ?)
        ON CONFLICT (course, url) DO UPDATE SET subject = excluded.subject, tagged = excluded.tagged)",
          item.course, item.url, item.subject, item.tagged);
}

void Store::remove_line_item(Id id) {
    write("DELETE FROM line_items WHERE id = ?", id);
}

std::vector<Delivery> Store::deliveries(std::optional<Id> user) {
    const Transaction db = reading();
    std::vector<Delivery> all;
    for (const Statement row =
             user ? db->query("SELECT * FROM deliveries WHERE user = ? ORDER BY item", *user)
                  : db->query("SELECT * FROM deliveries ORDER BY item, user");
         row->next();) {
        all.push_back({row->integer(0), row->bytes(1), row->integer(2), row->bytes(3),
                       row->bytes(4),
                       row->is_null(5) ? Text() : unpack_json(row->view(5)).get<Text>()});
    }
    return all;
}

void Store::want_delivered(const std::vector<Delivery>& wanted) {
    Transaction db = writing();
    for (const Delivery& one : wanted) {
        db->run(R"(INSERT INTO deliveries VALUES (?, ?, ?, ?, '', NULL) ON CONFLICT (item, person)
            DO UPDATE SET user = excluded.user, wanted = excluded.wanted)",
                one.item, one.person, one.user, one.wanted);
        db->run("UPDATE jobs SET queued = now_ms() WHERE kind = ? AND user = ?",
                Job::Kind::kDelivery, one.user);
    }
    queue_deliveries(*db);
    db.commit();
}

void Store::deliver_again(bool even_if_arrived) {
    Transaction db = writing();
    if (even_if_arrived) {
        db->run("UPDATE deliveries SET sent = ''");
    }
    db->run("UPDATE jobs SET queued = now_ms() WHERE kind = ?", Job::Kind::kDelivery);
    queue_deliveries(*db);
    db.commit();
}

std::optional<Job> Store::claim_delivery(Duration lease) {
    const std::string ready =
        "SELECT id FROM jobs WHERE kind = ?1 AND lease <= now_ms() AND queued <= now_ms()";
    if (reading()->number(ready, Job::Kind::kDelivery) == 0) {
        return std::nullopt;  // with no wait for the writer
    }
    Transaction db = writing(Database::Mode::kPassing);
    Statement row = db->query(
        "UPDATE jobs SET lease = now_ms() + ?2, claims = claims + 1 WHERE id = (" + ready +
            " ORDER BY queued, id LIMIT 1 FOR UPDATE SKIP LOCKED) RETURNING id, user, claims",
        Job::Kind::kDelivery, lease / 1ms);
    if (!row->next()) {
        return std::nullopt;
    }
    const Job job{.id = row->integer(0),
                  .kind = Job::Kind::kDelivery,
                  .user = row->integer(1),
                  .claim = row->integer(2)};
    row.reset();
    db.commit();
    return job;
}

void Store::note_delivery(const Delivery& delivery) {
    Transaction db = writing(Database::Mode::kBeside);
    db->run("UPDATE deliveries SET sent = ?, fault = ? WHERE item = ? AND person = ?",
            delivery.sent, RawBytes{pack_json(delivery.fault)}, delivery.item, delivery.person);
    db.commit();
}

void Store::finish_delivery(const Job& job, Duration pause) {
    Transaction db = writing();
    db->run(R"(DELETE FROM jobs WHERE id = ? AND claims = ? AND NOT EXISTS
        (SELECT * FROM deliveries d WHERE d.user = jobs.user AND wanted NOT IN (sent, '')))",
            job.id, job.claim);
    db->run("UPDATE jobs SET lease = 0, queued = now_ms() + ? WHERE id = ? AND claims = ?",
            pause / 1ms, job.id, job.claim);
    db.commit();
}

}  // namespace judge::store
