#include "author/run_list.hpp"

#include "base/error.hpp"
#include "base/strings.hpp"

namespace judge::author {
namespace {

constexpr size_t kMostListedRuns = 200;

// Takes one word off the front, with a shell's quotes and backslashes.
std::string take_word(std::string_view& rest, const std::string& place) {
    std::string word;
    char quote = '\0';
    for (; !rest.empty() && (quote != '\0' || !is_blank(rest.front())); rest.remove_prefix(1)) {
        const char c = rest.front();
        const std::string_view special = quote == '\0' ? "$`<>|&;()*?\\" : quote == '"' ? "$`" : "";
        if (c == '\\' && rest.size() > 1 &&
            (quote == '\0' || (quote == '"' && contains("$`\"\\", rest.substr(1, 1))))) {
            rest.remove_prefix(1);
            word += rest.front();
        } else if (quote == '\0' ? c == '\'' || c == '"' : c == quote) {
            quote = quote == '\0' ? c : '\0';
        } else if (contains(special, {&c, 1})) {
            throw UserError(say("record.runs.shell", place, std::string(1, c)));
        } else {
            word += c;
        }
    }
    if (quote != '\0') {
        throw UserError(say("record.runs.quote", place));
    }
    return word;
}

ListedRun parse_command(std::string_view line, const std::string& place) {
    ListedRun run{.place = place};
    std::string_view rest = trim(line);
    if (!take_word(rest, place).starts_with("./")) {
        throw UserError(say("record.runs.start", place));
    }
    for (rest = trim(rest); !rest.empty() && rest.front() != '#'; rest = trim(rest)) {
        run.args.push_back(take_word(rest, place));
    }
    run.title = trim(rest.substr(rest.empty() ? 0 : 1));
    return run;
}

}  // namespace

std::vector<ListedRun> parse_run_list(std::string_view text, const std::string& name) {
    std::vector<ListedRun> runs;
    size_t number = 0;
    size_t empty_lines = 0;  // those at the end of a run only part it from the next
    for (const std::string_view line : split_lines(text)) {
        const std::string place = name + ":" + std::to_string(++number);
        if (line.starts_with("$ ") || line.starts_with("$./")) {
            if (runs.size() == kMostListedRuns) {
                throw UserError(say("record.runs.many", name, kMostListedRuns));
            }
            runs.push_back(parse_command(line.substr(1), place));
            empty_lines = 0;
        } else if (line.empty()) {
            ++empty_lines;
        } else if (!runs.empty()) {
            runs.back().input.append(std::exchange(empty_lines, 0), '\n').append(line) += '\n';
        } else if (!line.starts_with('#')) {
            throw UserError(say("record.runs.start", place));
        }
    }
    if (runs.empty()) {
        throw UserError(say("record.runs.start", name));
    }
    return runs;
}

}  // namespace judge::author
