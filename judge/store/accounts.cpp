#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/strings.hpp"
#include "store/selection.hpp"
#include "store/store.hpp"

namespace judge::store {
namespace {

template <typename... Values>
std::vector<term::User> select_users(Database& database, const std::string& rest,
                                     const Values&... values) {
    const Statement row = database.query(
        "SELECT id, login, name, role, password_hash, sections, active FROM users " + rest,
        values...);
    std::vector<term::User> users;
    while (row->next()) {
        const std::vector<std::string_view> sections = split_lines(row->view(5));
        users.push_back({row->integer(0), row->bytes(1), row->bytes(2),
                         static_cast<term::Role>(row->integer(3)), row->bytes(4),
                         std::set<std::string>(sections.begin(), sections.end()),
                         row->integer(6) != 0});
    }
    return users;
}

std::optional<term::User> only_user(const std::vector<term::User>& users) {
    return users.empty() ? std::nullopt : std::optional(users.front());
}

}  // namespace

std::vector<term::User> Store::save_users(std::vector<term::User> users) {
    Transaction db = writing();
    for (term::User& user : users) {
        if (db->number("SELECT count(*) FROM users WHERE lower(login) = ? AND id != ?",
                       to_lower(user.login), user.id) != 0) {
            throw UserError(say("store.login_taken", user.login));
        }
        if (user.id == 0) {
            user.id = db->insert(
                "INSERT INTO users (login, name, role, password_hash) VALUES (?, '', 0, ?)",
                user.login, user.password_hash);
        }
        db->run(
            "UPDATE users SET login = ?, name = ?, role = ?, sections = ?, active = ? WHERE id = ?",
            user.login, user.name, user.role, fmt::to_string(fmt::join(user.sections, "\n")),
            user.is_active, user.id);
        if (!user.is_active) {
            db->run("DELETE FROM credentials WHERE user = ?", user.id);
        }
    }
    db.commit();
    return users;
}

void Store::set_password_hashes(const std::map<Id, std::string>& hashes) {
    Transaction db = writing();
    for (const auto& [user, hash] : hashes) {
        db->run("UPDATE users SET password_hash = ? WHERE id = ?", hash, user);
        db->run("DELETE FROM credentials WHERE user = ?", user);
    }
    db.commit();
}

std::optional<term::User> Store::user(Id id) {
    return only_user(select_users(*reading(), "WHERE id = ?", id));
}

std::optional<term::User> Store::user_with_login(const std::string& login) {
    return only_user(select_users(*reading(), "WHERE lower(login) = ?", to_lower(login)));
}

std::vector<term::User> Store::users() {
    return select_users(*reading(), "ORDER BY lower(login)");
}

void Store::add_credential(const Credential& credential) {
    Transaction db = writing(Database::Mode::kBeside);
    lock_user(*db, credential.user);
    if (credential.kind == Credential::Kind::kToken) {
        db->run("DELETE FROM credentials WHERE user = ? AND kind = ?", credential.user,
                credential.kind);
    }
    db->run("INSERT INTO credentials VALUES (?, ?, ?, ?)", credential.hash, credential.kind,
            credential.user, credential.expires);
    db->run(R"(DELETE FROM credentials WHERE hash IN
               (SELECT hash FROM credentials WHERE expires <= ? FOR UPDATE SKIP LOCKED))",
            time_now());
    db.commit();
}

void Store::remove_credential(const Digest& hash) {
    Transaction db = writing(Database::Mode::kBeside);
    db->run("DELETE FROM credentials WHERE hash = ?", hash);
    db.commit();
}

std::optional<term::User> Store::holder_of(Credential::Kind kind, const Digest& hash) {
    return only_user(select_users(*reading(), R"(WHERE active = 1 AND
        id = (SELECT user FROM credentials WHERE hash = ? AND kind = ? AND expires > ?))",
                                  hash, kind, time_now()));
}

}  // namespace judge::store
