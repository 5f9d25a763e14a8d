// What completion.bash calls. It reads the words typed so far, one a line, and prints what the last
// of them could become.

#include <algorithm>
#include <cstdlib>
#include <set>

#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "cli/commands/commands.hpp"
#include "cli/context.hpp"
#include "cli/usage.hpp"

namespace judge::cli {
namespace {

using Candidates = std::vector<std::string>;

// Bash hands over each word as it was typed. This undoes the usual quoting, and runs nothing.
std::string without_quoting(std::string_view typed) {
    std::string word(typed);
    std::erase_if(word, [](char c) { return c == '\\' || c == '\'' || c == '"'; });
    const char* home = std::getenv("HOME");
    return typed.starts_with("~/") && home != nullptr ? home + word.substr(1) : word;
}

class Completer {
public:
    explicit Completer(const CommandSpec& program) : program_(program), command_(&program) {}

    void take(const std::string& word) {
        if (open_option_ != nullptr) {
            typed_.add(std::exchange(open_option_, nullptr)->name, word);
        } else if (word == "--") {
            is_past_options_ = true;
        } else if (word.starts_with('-')) {
            open_option_ = find_option(word);
        } else if (const auto sub =
                       std::ranges::find(command_->subcommands, word, &CommandSpec::name);
                   sub != command_->subcommands.end()) {
            command_ = &*sub;
        } else if (const PositionalSpec* positional = next_positional()) {
            typed_.add(positional->name, word);
            position_ += positional->count == Count::kAny ? 0 : 1;
        }
    }

    Candidates candidates(const std::string& start, Context& context) const {
        if (is_past_options_) {
            return {};
        }
        if (open_option_ != nullptr) {
            return open_option_->choices.empty() ? values_of(open_option_->name, context)
                                                 : open_option_->choices;
        }
        Candidates names;
        if (start.starts_with('-')) {
            for (const CommandSpec* spec : {command_, &program_}) {
                std::ranges::transform(spec->options, std::back_inserter(names), &OptionSpec::name);
                std::ranges::transform(spec->flags, std::back_inserter(names), &FlagSpec::name);
            }
        } else if (const PositionalSpec* positional = next_positional()) {
            names = values_of(positional->name, context);
        } else {
            std::ranges::transform(listed_commands(*command_), std::back_inserter(names),
                                   &CommandSpec::name);
        }
        return names;
    }

private:
    const OptionSpec* find_option(const std::string& name) const {
        for (const CommandSpec* spec : {command_, &program_}) {
            const auto option = std::ranges::find(spec->options, name, &OptionSpec::name);
            if (option != spec->options.end()) {
                return &*option;
            }
        }
        return nullptr;
    }

    const PositionalSpec* next_positional() const {
        const std::vector<PositionalSpec>& positionals = command_->positionals;
        return position_ < positionals.size() ? &positionals[position_] : nullptr;
    }

    Candidates values_of(const std::string& name, Context& outer) const {
        Context context({.root = typed_.find("--root")}, outer.out(), outer.err());
        const Course* course = context.find_course();
        Candidates values;
        const auto add = [&](const auto& rows, auto field) {
            std::ranges::transform(rows, std::back_inserter(values), field);
        };
        const bool has_problem = course != nullptr && typed_.has("PROBLEM");
        if (name == "--language") {
            add(Languages(course != nullptr ? course->root() : "").all(), &Language::id);
        } else if (name == "PROBLEM" && course != nullptr) {
            values = course->problem_ids();
        } else if (name == "--group" && has_problem) {
            add(course->load(typed_.get("PROBLEM")).groups, &problem::Group::name);
        } else if ((name == "NAME" || name == "--test") && has_problem) {
            add(course->load(typed_.get("PROBLEM")).tests, &problem::Test::name);
        }
        return values;
    }

    const CommandSpec& program_;
    const CommandSpec* command_;
    const OptionSpec* open_option_ = nullptr;
    size_t position_ = 0;
    bool is_past_options_ = false;
    Arguments typed_;
};

int print_completions(Context& context, const Arguments& /*arguments*/) {
    const std::string input = read_stream(STDIN_FILENO, "stdin", kMiB).text();
    const std::vector<std::string_view> words = split_lines(input);
    // Bash splits "--lang=en" into three words.
    const std::string start =
        words.empty() || words.back() == "=" ? "" : without_quoting(words.back());
    const CommandSpec program = program_spec();
    Completer completer(program);
    for (size_t i = 0; i + 1 < words.size(); ++i) {
        if (words[i] != "=") {
            completer.take(without_quoting(words[i]));
        }
    }
    const Candidates all = completer.candidates(start, context);
    for (const std::string& candidate : std::set(all.begin(), all.end())) {
        if (candidate.starts_with(start)) {
            context.out().write(printable_line(candidate) + "\n");
        }
    }
    return kExitSuccess;
}

}  // namespace

CommandSpec complete_command() {
    return {.name = "complete",
            .help = say("help.complete"),
            .run = print_completions,
            .internal = true};
}

}  // namespace judge::cli
