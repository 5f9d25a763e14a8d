#pragma once

#include <string>
#include <vector>

namespace judge::net {

// Any HTTP or HTTPS address that can be fetched.
bool is_web_address(const std::string& url);
// "https://example.org:8443", without the default port. Empty unless it is a plain HTTP or HTTPS
// address, with no user in it.
std::string origin_of(const std::string& url);
bool is_loopback(const std::string& url);
// HTTPS, or HTTP that stays on this machine.
bool is_secure(const std::string& url);

// For a part of a path or of a query.
std::string escaped(const std::string& text);

using Fields = std::vector<std::pair<std::string, std::string>>;
// Without the fields that are empty.
std::string form_encoded(const Fields& fields);
std::string with_query(const std::string& url, const Fields& fields);

// From the value of Link headers. Empty on the last page.
std::string next_page_in(std::string_view links);

}  // namespace judge::net
