#include "cli/parser.hpp"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include <algorithm>

namespace judge::cli {
namespace {

void declare_options(CLI::App& app, const CommandSpec& spec) {
    for (const OptionSpec& option : spec.options) {
        app.add_option(option.name)->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
    }
    for (const FlagSpec& flag : spec.flags) {
        app.add_flag(flag.name == "--help" ? "-h,--help" : flag.name)->disable_flag_override();
    }
}

void declare_command(CLI::App& app, const CommandSpec& spec, const CommandSpec& program) {
    app.set_help_flag();
    app.allow_extras()->require_subcommand(0, 1);
    declare_options(app, program);
    if (&spec != &program) {
        declare_options(app, spec);
    }
    for (const PositionalSpec& positional : spec.positionals) {
        if (positional.count == Count::kAfterDashes) {
            continue;
        }
        CLI::Option* option = app.add_option(positional.name);
        if (positional.count == Count::kAny) {
            option->expected(1, -1)->allow_extra_args();
        }
    }
    for (const CommandSpec& subcommand : spec.subcommands) {
        declare_command(*app.add_subcommand(subcommand.name), subcommand, program);
    }
}

void collect(const CLI::App& app, const CommandSpec& spec, ParsedCall& call) {
    call.path.push_back(&spec);
    for (const CLI::Option* option : app.get_options()) {
        for (const std::string& value : option->results()) {
            call.arguments.add(option->get_name(), value);
        }
    }
    for (const std::string& word : app.remaining()) {
        if (word != "--") {
            call.leftovers.push_back(word);
        }
    }
    for (const CLI::App* chosen : app.get_subcommands()) {
        collect(*chosen,
                *std::ranges::find(spec.subcommands, chosen->get_name(), &CommandSpec::name), call);
    }
}

ParsedCall parse_words(const CommandSpec& program, const std::vector<std::string>& words) {
    CLI::App app;
    declare_command(app, program, program);
    ParsedCall call;
    try {
        app.parse(std::vector(words.rbegin(), words.rend()));
    } catch (const CLI::ParseError& error) {
        call.malformed = error.what();
    }
    collect(app, program, call);
    for (const CommandSpec* spec : call.path) {
        for (const OptionSpec& option : spec->options) {
            if (!call.malformed.empty() && option.name == words.back()) {
                call.malformed = say("usage.no_value", option.name, option.value);
            }
        }
    }
    return call;
}

}  // namespace

ParsedCall parse_call(const CommandSpec& program, const std::vector<std::string>& words) {
    const auto dashes = std::ranges::find(words, "--");
    ParsedCall call = parse_words(program, {words.begin(), dashes});
    if (dashes == words.end()) {
        return call;
    }
    const std::vector<PositionalSpec>& positionals = call.command().positionals;
    if (positionals.empty() || positionals.back().count != Count::kAfterDashes) {
        return parse_words(program, words);
    }
    call.arguments.add("--", "");
    for (auto word = dashes + 1; word != words.end(); ++word) {
        call.arguments.add(positionals.back().name, *word);
    }
    return call;
}

}  // namespace judge::cli
