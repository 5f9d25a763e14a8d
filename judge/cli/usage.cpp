#include "cli/usage.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/strings.hpp"
#include "report/terminal/result_view.hpp"
#include "report/terminal/table.hpp"

namespace judge::cli {
namespace {

template <typename Spec>
void add_names(std::vector<std::string>& names, const std::vector<Spec>& specs) {
    for (const Spec& spec : specs) {
        names.push_back(spec.name);
    }
}

// "judge test add"
std::string full_name(const ParsedCall& call) {
    std::string name;
    for (const CommandSpec* spec : call.path) {
        name += (name.empty() ? "" : " ") + spec->name;
    }
    return name;
}

[[noreturn]] void refuse(const ParsedCall& call, const Text& complaint) {
    throw UserError(complaint + "\n" + say("help.usage", synopsis(call)) + "\n" +
                    say("usage.more", full_name(call)));
}

Text with_suggestion(const Text& complaint, std::string_view typed,
                     const std::vector<std::string>& names) {
    const std::optional<std::string> meant = closest_name(typed, names);
    return meant ? say("usage.did_you_mean", complaint, *meant) : complaint;
}

std::vector<std::string> command_names(const CommandSpec& spec) {
    std::vector<std::string> names;
    add_names(names, listed_commands(spec));
    return names;
}

Text list_of_commands(const CommandSpec& spec) {
    return say("usage.commands", fmt::format("{}", fmt::join(command_names(spec), ", ")));
}

Text complain_of_leftover(const ParsedCall& call, const std::string& word) {
    const CommandSpec& command = call.command();
    if (word.size() > 1 && word.starts_with('-')) {
        std::vector<std::string> names;
        for (const CommandSpec* spec : {&command, call.path.front()}) {
            add_names(names, spec->options);
            add_names(names, spec->flags);
        }
        const std::string name = word.substr(0, word.find('='));
        if (std::ranges::find(names, name) != names.end()) {
            return say("usage.misplaced", name, full_name(call));
        }
        return with_suggestion(say("usage.unknown_option", name), name, names);
    }
    if (command.subcommands.empty()) {
        const bool passes_on =
            !command.positionals.empty() && command.positionals.back().count == Count::kAfterDashes;
        return passes_on ? say("record.extra_word", word) : say("usage.extra", word);
    }
    return with_suggestion(say("usage.unknown_command", word), word, command_names(command)) +
           "\n" + list_of_commands(command);
}

void check_option(const ParsedCall& call, const OptionSpec& option) {
    if (option.required && !call.arguments.has(option.name)) {
        refuse(call, say("usage.missing", with_value(option), option.help));
    }
    for (const std::string& value : call.arguments.all(option.name)) {
        if (value.empty()) {
            refuse(call, say("usage.no_value", option.name, option.value));
        }
        if (!option.choices.empty() && std::ranges::count(option.choices, value) == 0) {
            const std::string choices = fmt::format("{}", fmt::join(option.choices, ", "));
            refuse(call, say("usage.choice", option.name, choices, value));
        }
    }
}

using HelpRows = std::vector<std::vector<report::Cell>>;

HelpRows option_rows(const CommandSpec& spec) {
    HelpRows rows;
    for (const OptionSpec& option : spec.options) {
        rows.push_back({{with_value(option), report::Style::kAccent}, {option.help}});
    }
    for (const FlagSpec& flag : spec.flags) {
        rows.push_back({{flag.name, report::Style::kAccent}, {flag.help}});
    }
    return rows;
}

template <typename Spec>
HelpRows named_rows(const std::vector<Spec>& specs) {
    HelpRows rows;
    for (const Spec& spec : specs) {
        rows.push_back({{spec.name, report::Style::kAccent}, {spec.help}});
    }
    return rows;
}

std::string help_section(const report::Display& display, std::string_view title_key,
                         const HelpRows& rows) {
    report::Table table(std::vector<report::Table::Column>(2));
    for (const std::vector<report::Cell>& row : rows) {
        table.add(row);
    }
    return rows.empty() ? ""
                        : display.paragraph(say(title_key), 0, report::Style::kBold) +
                              table.render(display, 2);
}

std::string command_sections(const report::Display& display, const CommandSpec& spec) {
    const std::vector<CommandSpec> commands = listed_commands(spec);
    std::string sections;
    for (auto first = commands.begin(); first != commands.end();) {
        const auto last = std::find_if(first, commands.end(), [&](const CommandSpec& command) {
            return command.heading != first->heading;
        });
        sections =
            report::join_pieces({sections, help_section(display, first->heading,
                                                        named_rows(std::vector(first, last)))});
        first = last;
    }
    return sections;
}

}  // namespace

std::string with_value(const OptionSpec& option) {
    return option.choices.empty()
               ? option.name + " " + option.value
               : fmt::format("{} {}", option.name, fmt::join(option.choices, "|"));
}

std::string synopsis(const ParsedCall& call) {
    const CommandSpec& command = call.command();
    std::string line = full_name(call);
    if (!command.subcommands.empty()) {
        line += command.run == nullptr ? " COMMAND" : " [COMMAND]";
    }
    std::string ending;
    for (const PositionalSpec& positional : command.positionals) {
        if (positional.count == Count::kAfterDashes) {
            ending = " [-- " + positional.name + "...]";
            continue;
        }
        line += positional.count == Count::kOne        ? " " + positional.name
                : positional.count == Count::kOptional ? " [" + positional.name + "]"
                                                       : " [" + positional.name + "...]";
    }
    if (call.path.size() == 1) {
        return line + " ...";
    }
    for (const OptionSpec& option : command.options) {
        line += option.required ? " " + with_value(option) : " [" + with_value(option) + "]";
        line += option.repeats ? "..." : "";
    }
    for (const FlagSpec& flag : command.flags) {
        line += " [" + flag.name + "]";
    }
    return line + ending;
}

std::vector<CommandSpec> listed_commands(const CommandSpec& spec) {
    std::vector<CommandSpec> commands = spec.subcommands;
    std::erase_if(commands, [](const CommandSpec& command) { return command.internal; });
    return commands;
}

void check_call(const ParsedCall& call) {
    if (!call.leftovers.empty()) {
        refuse(call, complain_of_leftover(call, call.leftovers.front()));
    }
    if (!call.malformed.empty()) {
        refuse(call, call.malformed);
    }
    if (call.command().run == nullptr) {
        refuse(call, say("usage.no_command") + "\n" + list_of_commands(call.command()));
    }
    for (const PositionalSpec& positional : call.command().positionals) {
        if (positional.count == Count::kOne && !call.arguments.has(positional.name)) {
            refuse(call, say("usage.missing", positional.name, positional.help));
        }
    }
    for (const CommandSpec* spec : call.path) {
        for (const OptionSpec& option : spec->options) {
            check_option(call, option);
        }
    }
}

std::string render_help(const report::Display& display, const ParsedCall& call) {
    const CommandSpec& command = call.command();
    const bool is_program = call.path.size() == 1;
    return report::join_pieces(
        {display.paragraph(command.help), display.paragraph(say("help.usage", synopsis(call))),
         command_sections(display, command),
         help_section(display, "help.arguments", named_rows(command.positionals)),
         is_program ? "" : help_section(display, "help.options", option_rows(command)),
         help_section(display, "help.global_options", option_rows(*call.path.front())),
         is_program ? display.paragraph(say("help.epilogue")) : ""});
}

}  // namespace judge::cli
