#include "store/sql_text.hpp"

#include <algorithm>

namespace judge::store {

std::string respell_sql(std::string_view sql,
                        const std::function<std::string(std::string_view)>& respell) {
    std::string spelt;
    while (true) {
        size_t start = sql.find_first_of("'\"");
        start = std::min(start, sql.substr(0, start).find("--"));
        spelt += respell(sql.substr(0, start));
        if (start == std::string_view::npos) {
            return spelt;
        }
        // A doubled quote reads as two literals with nothing between them.
        const size_t last = sql.find(sql[start] == '-' ? '\n' : sql[start], start + 1);
        const size_t end = std::min(last, sql.size() - 1) + 1;
        spelt += sql.substr(start, end - start);
        sql.remove_prefix(end);
    }
}

}  // namespace judge::store
