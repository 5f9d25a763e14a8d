#include "store/postgres_url.hpp"

#include <libpq-fe.h>

#include <map>
#include <memory>

#include "base/error.hpp"
#include "base/strings.hpp"

namespace judge::store {
namespace {

// libpq ends the password at the first "@" or "/". It would take the rest for a host, a port or a
// database, which its errors quote.
bool cuts_password_short(std::string_view url) {
    std::string_view rest = url.substr(url.find("://") + 3);
    if (const size_t end = rest.find_first_of("@/");
        end != std::string_view::npos && rest[end] == '@') {
        if (contains(rest.substr(0, end), "password=")) {
            return true;
        }
        rest.remove_prefix(end + 1);
    }
    return contains(rest.substr(0, rest.find('?')), "@");
}

std::map<std::string, std::string> settings_in(const std::string& url) {
    // libpq's own complaint is not asked for, as it quotes the URL.
    const std::unique_ptr<PQconninfoOption, void (*)(PQconninfoOption*)> options(
        PQconninfoParse(url.c_str(), nullptr), PQconninfoFree);
    if ((!url.starts_with("postgresql://") && !url.starts_with("postgres://")) || !options ||
        cuts_password_short(url)) {
        throw UserError(say("store.bad_url"));
    }
    std::map<std::string, std::string> settings;
    for (const PQconninfoOption* option = options.get(); option->keyword != nullptr; ++option) {
        settings[option->keyword] = option->val != nullptr ? option->val : "";
    }
    return settings;
}

}  // namespace

bool mentions_postgres_url(std::string_view text) {
    return contains(text, "postgresql://") || contains(text, "postgres://");
}

void require_postgres_url(const std::string& url) {
    settings_in(url);
}

std::string postgres_address(const std::string& url) {
    std::map<std::string, std::string> settings = settings_in(url);
    const auto part = [&](const char* before, const char* key, const char* after) {
        return settings[key].empty() ? "" : before + settings[key] + after;
    };
    return "postgresql://" + part("", "user", "@") + settings["host"] + part(":", "port", "") +
           part("/", "dbname", "");
}

}  // namespace judge::store
