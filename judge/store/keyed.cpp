#include "store/store.hpp"

namespace judge::store {
namespace {

// Of the names that start with ?1, which are ASCII.
constexpr std::string_view kUnderPrefix = " WHERE name >= ?1 AND name < ?1 || '~'";

}  // namespace

std::optional<std::string> Store::get(const std::string& key) {
    const Transaction db = reading();
    const Statement row =
        db->query("SELECT value FROM keyed WHERE name = ? AND expires > now_ms()", key);
    return row->next() ? std::optional(row->bytes(0)) : std::nullopt;
}

std::map<std::string, std::string> Store::get_under(const std::string& prefix) {
    const Transaction db = reading();
    std::map<std::string, std::string> values;
    for (const Statement row = db->query("SELECT name, value FROM keyed" +
                                             std::string(kUnderPrefix) + " AND expires > now_ms()",
                                         prefix);
         row->next();) {
        values[row->bytes(0).substr(prefix.size())] = row->view(1);
    }
    return values;
}

void Store::put(const std::string& key, std::string_view value, Timestamp expires) {
    change(
        key, [&](std::string& kept, Timestamp) { kept = value; }, expires);
}

void Store::expire_under(const std::string& prefix, Timestamp expires) {
    write("UPDATE keyed SET expires = ?2" + std::string(kUnderPrefix), prefix, expires);
}

std::string Store::change(const std::string& key,
                          const std::function<void(std::string&, Timestamp)>& edit,
                          Timestamp expires) {
    Transaction db =
        writing(key.starts_with("passing/") ? Database::Mode::kPassing : Database::Mode::kBeside);
    // This locks the row, even if it is new.
    Statement row = db->query(R"(INSERT INTO keyed VALUES (?, 0, ?) ON CONFLICT (name)
        DO UPDATE SET expires = keyed.expires RETURNING value, expires, now_ms())",
                              key, RawBytes());
    row->next();
    const Timestamp now = row->time(2);
    std::string value = row->time(1) > now ? row->bytes(0) : "";
    row.reset();
    edit(value, now);
    db->run("UPDATE keyed SET value = ?, expires = ? WHERE name = ?", RawBytes{value}, expires,
            key);
    db->run(
        "DELETE FROM keyed WHERE name IN (SELECT name FROM keyed WHERE expires <= ? FOR UPDATE "
        "SKIP LOCKED)",
        now);
    db.commit();
    return value;
}

}  // namespace judge::store
