#include "base/interrupt.hpp"
#include "store/store.hpp"

namespace judge::store {
namespace {

struct CopiedTable {
    std::string name;
    bool has_ids = false;
    std::string which;
};

}  // namespace

void Store::copy_to(Store& target) {
    // Each after those that it refers to.
    const CopiedTable tables[] = {{"users", true},
                                  {"credentials"},
                                  {"submissions", true},
                                  {"files"},
                                  {"results"},
                                  {"explanations"},
                                  {"rejudges", true},
                                  {"staged_results"},
                                  {"runs", true},
                                  {"jobs", true},
                                  {"extensions", true},
                                  {"decisions", true},
                                  {"comments", true},
                                  {"saved_comments", true},
                                  {"reviews"},
                                  {"second_looks", true},
                                  {"unread"},
                                  {"sittings"},
                                  {"extra_time", true},
                                  {"outages"},
                                  {"identities"},
                                  {"members"},
                                  {"line_items", true},
                                  {"deliveries"},
                                  {"log", true},
                                  {"keyed", false, " WHERE name NOT LIKE 'passing/%'"}};
    const Transaction from = reading();
    Transaction to = target.writing();
    if (to->number("SELECT count(*) FROM users") != 0) {
        throw UserError(say("store.not_empty"));
    }
    to->run("DELETE FROM keyed");
    for (const CopiedTable& table : tables) {
        from->each_row(table.name + table.which, [&](const Rows& row) {
            throw_if_interrupted();
            std::vector<SqlValue> values;
            std::string sql = "INSERT INTO " + table.name + " VALUES (";
            for (int column = 0; column < row.columns(); ++column) {
                values.push_back(row.value(column));
                sql += column == 0 ? "?" : ", ?";
            }
            to->execute(sql + ")", values)->next();
        });
        if (table.has_ids) {
            to->continue_ids(table.name);
        }
    }
    to->run("UPDATE jobs SET lease = 0");
    to.commit();
}

}  // namespace judge::store
