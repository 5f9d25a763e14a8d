#pragma once

// A command is plain data and one function. The parser and the help pages are made from the data.

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/text.hpp"

namespace judge::cli {

class Context;

constexpr int kExitSuccess = 0;     // accepted, or all as expected
constexpr int kExitFailure = 1;     // not accepted, or something not as expected
constexpr int kExitUserError = 2;   // the call or a file that the user gave is wrong
constexpr int kExitJudgeError = 3;  // the judge or the problem is at fault

// kAfterDashes takes all that follows "--", and nothing else. Arguments then has "--" too.
enum class Count { kOne, kOptional, kAny, kAfterDashes };

struct PositionalSpec {
    std::string name;  // "PROBLEM"
    Text help;
    Count count = Count::kOne;
};

struct OptionSpec {
    std::string name;   // "--group"
    std::string value;  // "GROUP", as the help page calls it
    Text help;
    std::vector<std::string> choices;  // if empty, any value
    bool required = false;
    bool repeats = false;
};

struct FlagSpec {
    std::string name;  // "--strict"
    Text help;
};

// What the user typed, under the names in the spec: "PROBLEM", "--group", "--strict".
class Arguments {
public:
    void add(const std::string& name, std::string value) {
        values_[name].push_back(std::move(value));
    }

    bool has(const std::string& name) const { return values_.contains(name); }
    // For what is required.
    const std::string& get(const std::string& name) const { return values_.at(name).back(); }
    std::optional<std::string> find(const std::string& name) const {
        return has(name) ? std::optional(get(name)) : std::nullopt;
    }
    std::vector<std::string> all(const std::string& name) const {
        return has(name) ? values_.at(name) : std::vector<std::string>();
    }

private:
    std::map<std::string, std::vector<std::string>> values_;
};

struct CommandSpec {
    std::string name;
    Text help;  // one line
    std::vector<PositionalSpec> positionals;
    std::vector<OptionSpec> options;
    std::vector<FlagSpec> flags;
    std::vector<CommandSpec> subcommands;
    // Returns the exit status, or throws. Null if a subcommand must follow.
    int (*run)(Context&, const Arguments&) = nullptr;
    // For the judge's own scripts: it is left out of help pages and completion.
    bool internal = false;
    std::string heading = "help.commands";  // the message that it is listed under
};

// A whole number within bounds. Throws a UserError that names the option.
size_t parse_count(const std::string& option, const std::string& typed, size_t least, size_t most);

// A UserError if one of them was given. The message `key` takes its name.
void refuse_options(const Arguments& arguments, std::initializer_list<const char*> names,
                    const char* key);

}  // namespace judge::cli
