#include "problem/source_rules.hpp"

#include <algorithm>

#include "base/json.hpp"
#include "base/strings.hpp"
#include "syntax/lexer.hpp"

namespace judge::problem {
namespace {

constexpr size_t kMaxNamesInRule = 200;
// Instructors may well try these, and no library has them.
constexpr std::string_view kKeywords[] = {
    "auto", "break", "class",  "continue", "do",       "else",   "for",
    "goto", "if",    "import", "global",   "lambda",   "new",    "return",
    "try",  "while", "static", "struct",   "template", "switch", "yield"};

bool is_qualified_name(const std::string& name) {
    return std::ranges::all_of(parts_of_name(name), [](const std::string& part) {
        return !part.empty() && !is_digit(part.front()) &&
               std::ranges::all_of(part, syntax::is_word_byte);
    });
}

bool is_header_name(std::string_view name) {
    return name.size() > 2 && name.starts_with('<') && name.ends_with('>') &&
           std::ranges::all_of(name.substr(1, name.size() - 2), [](char c) {
               return syntax::is_word_byte(c) || contains("./+-", std::string_view(&c, 1));
           });
}

std::vector<std::string> read_rule(const Settings& rules, const std::string& key) {
    const auto typed = rules.get_or<std::vector<std::string>>(key.c_str(), {});
    if (typed.size() > kMaxNamesInRule) {
        rules.fail('"' + key + "\" may list " + std::to_string(kMaxNamesInRule) + " names at most");
    }
    std::vector<std::string> names;
    for (const std::string& one : typed) {
        const std::string name(trim(one));
        const auto refuse = [&](const char* reason) {
            rules.fail(std::string("\"").append(key).append("\" lists \"").append(name) + reason);
        };
        if (std::ranges::count(kKeywords, name) != 0) {
            refuse(R"(", which is a keyword and no name; for loops there is "no_loops")");
        } else if (key != "forbid" && !is_qualified_name(name)) {
            refuse(R"(", which is no function's name such as "power" or "Tree.height")");
        } else if (!is_qualified_name(name) && !is_header_name(name)) {
            refuse(R"(", which is no name such as "sort", "std::sort", "math.pow" or "<regex>")");
        } else if (name.ends_with(".h")) {
            refuse(R"("; a header is written as in "<math.h>")");
        } else if (std::ranges::count(names, name) == 0) {
            names.push_back(name);
        }
    }
    return names;
}

}  // namespace

SourceRules read_source_rules(const Settings& manifest) {
    if (!manifest.has("rules")) {
        return {};
    }
    const Settings rules = manifest.object("rules");
    rules.allow_only({"forbid", "recursive", "no_loops"});
    return {read_rule(rules, "forbid"), read_rule(rules, "recursive"),
            read_rule(rules, "no_loops")};
}

std::vector<std::string> parts_of_name(const std::string& name) {
    std::vector<std::string> parts(1);
    for (const char c : replace_all(name, "::", ".")) {
        if (c == '.') {
            parts.emplace_back();
        } else {
            parts.back() += c;
        }
    }
    return parts;
}

}  // namespace judge::problem
