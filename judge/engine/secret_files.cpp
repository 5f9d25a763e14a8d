#include "engine/secret_files.hpp"

#include <fnmatch.h>

#include "base/error.hpp"
#include "base/strings.hpp"

namespace judge::engine {
namespace {

constexpr Bytes kInputSearchedForNames = 4 * kKiB;

bool has_whole_name(std::string_view text, std::string_view name) {
    const auto continues_it = [&](size_t at) {
        const char c = at < text.size() ? to_lower(text[at]) : ' ';
        return is_digit(c) || (c >= 'a' && c <= 'z') || c == '_' || c == '.';
    };
    for (size_t at = text.find(name); at != text.npos; at = text.find(name, at + 1)) {
        if (!continues_it(at - 1) && !continues_it(at + name.size())) {
            return true;
        }
    }
    return false;
}

// "a/b/c.txt" gives itself, "a/b" and "a".
std::vector<std::string> path_and_folders(fs::path path) {
    std::vector<std::string> paths;
    for (path = path.lexically_normal(); path.has_filename(); path = path.parent_path()) {
        paths.push_back(path);
    }
    return paths;
}

bool names_file(const problem::Test& test, std::string_view input, const std::string& file) {
    const auto is_named_by = [&](const std::string& arg) {
        const std::string folder = (fs::path(arg) / "").lexically_normal();
        return has_whole_name(arg, file) || (!arg.empty() && file.starts_with(folder));
    };
    return !test.files.contains(file) &&
           (has_whole_name(input, file) || std::ranges::any_of(test.args, is_named_by));
}

// An argument may be a path, an option with one ("-fNAME", "--in=NAME"), or a list of them.
std::vector<std::string> paths_in_argument(const std::string& arg) {
    std::vector<std::string> paths{arg};
    if (arg.size() > 2 && arg.front() == '-') {
        paths.push_back(arg.substr(2));
    }
    for (size_t start = 0, end = 0; end != arg.npos; start = end + 1) {
        end = arg.find_first_of("=,:", start);
        if (end != start && start < arg.size()) {
            paths.push_back(arg.substr(start, end - start));
        }
    }
    return paths;
}

// A program may walk a folder, match a pattern, or add an ending.
bool may_lead_to(const std::string& typed, const std::vector<std::string>& secrets) {
    fs::path path = fs::path(typed).lexically_normal();
    path = path.has_filename() || path.is_absolute() ? path : path.parent_path();
    if (path.empty() || path.is_absolute() || path == "." || *path.begin() == ".." ||
        typed.starts_with('~')) {
        return true;
    }
    const std::string with_ending = path.string() + ".*";
    return std::ranges::any_of(secrets, [&](const std::string& secret) {
        return ::fnmatch(path.c_str(), secret.c_str(), 0) == 0 ||
               ::fnmatch(with_ending.c_str(), secret.c_str(), 0) == 0;
    });
}

bool deals_in_files(const Problem& problem) {
    return !problem.files.empty() ||
           std::ranges::any_of(problem.tests, [](const problem::Test& test) {
               return !test.files.empty() || !test.expected_files.empty();
           });
}

class Risks {
public:
    Risks(const Problem& problem, const compile::Program& reference)
        : language_(reference.language()), opens_files_(deals_in_files(problem)) {
        std::set<std::string> files = files_for_hidden_tests(problem);
        for (const NamedBlob& file : reference.request({}).files) {
            files.insert(file.name);
            std::ranges::copy(path_and_folders(file.name), std::inserter(own_, own_.end()));
        }
        for (const std::string& file : files) {
            std::ranges::copy(path_and_folders(file), std::back_inserter(paths_));
            words_.push_back(fs::path(file).filename());
        }
    }

    // Any text may hold the name of a file to open. Empty if this holds none that matters.
    std::string in_text(std::string_view text) const {
        const auto found = std::ranges::find_if(
            words_, [&](const std::string& word) { return contains(text, word); });
        return found == words_.end() ? "" : *found;
    }

    bool in_argument(const std::string& arg) const {
        const auto leads_there = [&](const std::string& path) { return may_lead_to(path, paths_); };
        return !in_text(arg).empty() ||
               (opens_files_ && std::ranges::any_of(paths_in_argument(arg), leads_there));
    }

    // An interpreter would take such a file for a module of the reference's, and run it.
    bool in_file_name(const std::string& name) const {
        const std::string ending = fs::path(name).extension();
        return own_.contains(name) ||
               (language_.interpreted && (ending == ".pyc" || ending == ".so" ||
                                          std::ranges::count(language_.extensions, ending) != 0));
    }

private:
    const Language& language_;
    bool opens_files_;
    std::set<std::string> own_;  // the reference's files and their folders
    std::vector<std::string> paths_;
    std::vector<std::string> words_{"/proc", "/dev/"};  // a program finds itself in both
};

}  // namespace

std::set<std::string> files_for_hidden_tests(const Problem& problem) {
    std::set<std::string> by_hidden;
    std::set<std::string> by_visible;
    for (size_t i = 0; i < problem.tests.size() && !problem.files.empty(); ++i) {
        const problem::Test& test = problem.tests[i];
        const std::string input =
            test.input.empty()
                ? ""
                : open_file(test.input, problem::kMaxTestFileSize).text(kInputSearchedForNames);
        for (const auto& [name, path] : problem.files) {
            if (names_file(test, input, name)) {
                (problem.groups[test.group].hidden ? by_hidden : by_visible).insert(name);
            }
        }
    }
    std::erase_if(by_hidden, [&](const std::string& name) { return by_visible.contains(name); });
    return by_hidden;
}

Text risk_of_solving(Revision& revision, const TestCase& given) try {
    const Problem& problem = revision.problem();
    if (!problem.reference ||
        (!given.is_command() && !problem.has_commands() && problem.files.empty())) {
        return {};
    }
    const Risks risks(problem, revision.tools().program("reference", problem.reference));
    for (const std::string& arg : given.args) {
        if (risks.in_argument(arg)) {
            return say("run.risky_argument", arg);
        }
    }
    std::string word = risks.in_text(given.input.text());
    for (const NamedBlob& file : given.files) {
        if (risks.in_file_name(file.name)) {
            return say("run.risky_file", file.name);
        }
        word = word.empty() ? risks.in_text(file.content.text()) : word;
    }
    return word.empty() ? Text() : say("run.risky_text", word);
} catch (const Error&) {
    return say("site.run.no_answer");  // the reference does not build
}

}  // namespace judge::engine
