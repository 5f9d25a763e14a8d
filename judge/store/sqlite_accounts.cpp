#include "store/sqlite_store.hpp"

namespace judge {
namespace {

template <typename... Values>
std::vector<User> select_users(Database& database, const std::string& rest,
                               const Values&... values) {
    Statement row =
        database.query("SELECT id, login, name, role, password_hash FROM users " + rest, values...);
    std::vector<User> users;
    while (row.next_row()) {
        users.push_back({row.integer(0), row.bytes(1), row.bytes(2),
                         static_cast<Role>(row.integer(3)), row.bytes(4)});
    }
    return users;
}

std::optional<User> only_user(const std::vector<User>& users) {
    return users.empty() ? std::nullopt : std::optional(users.front());
}

}  // namespace

std::vector<User> SqliteStore::add_users(std::vector<User> users) {
    Transaction db = writing();
    for (User& added : users) {
        if (db->number("SELECT count(*) FROM users WHERE login = ?", added.login) != 0) {
            throw UserError(say("store.login_taken", added.login));
        }
        added.id =
            db->insert("INSERT INTO users (login, name, role, password_hash) VALUES (?, ?, ?, ?)",
                       added.login, added.name, added.role, added.password_hash);
    }
    db.commit();
    return users;
}

void SqliteStore::rename_user(Id user, const std::string& name) {
    Transaction db = writing();
    db->run("UPDATE users SET name = ? WHERE id = ?", name, user);
    db.commit();
}

void SqliteStore::set_password_hash(Id user, const std::string& hash) {
    Transaction db = writing();
    db->run("UPDATE users SET password_hash = ? WHERE id = ?", hash, user);
    db->run("DELETE FROM credentials WHERE user = ?", user);
    db.commit();
}

std::optional<User> SqliteStore::user(Id id) {
    return only_user(select_users(*reading(), "WHERE id = ?", id));
}

std::optional<User> SqliteStore::user_with_login(const std::string& login) {
    return only_user(select_users(*reading(), "WHERE login = ?", login));
}

std::vector<User> SqliteStore::users() {
    return select_users(*reading(), "ORDER BY login");
}

void SqliteStore::add_credential(const Credential& credential) {
    Transaction db = writing();
    db->run("DELETE FROM credentials WHERE expires <= ?", time_now());
    if (credential.kind == Credential::Kind::kToken) {
        db->run("DELETE FROM credentials WHERE user = ? AND kind = ?", credential.user,
                credential.kind);
    }
    db->run("INSERT INTO credentials VALUES (?, ?, ?, ?)", credential.hash, credential.kind,
            credential.user, credential.expires);
    db.commit();
}

void SqliteStore::remove_credential(const Digest& hash) {
    Transaction db = writing();
    db->run("DELETE FROM credentials WHERE hash = ?", hash);
    db.commit();
}

std::optional<User> SqliteStore::holder_of(Credential::Kind kind, const Digest& hash) {
    return only_user(select_users(
        *reading(),
        "WHERE id = (SELECT user FROM credentials WHERE hash = ? AND kind = ? AND expires > ?)",
        hash, kind, time_now()));
}

}  // namespace judge
