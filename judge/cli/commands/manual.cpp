// The manual page, in the macros of groff_man(7).

#include <fmt/format.h>

#include "base/strings.hpp"
#include "base/version.hpp"
#include "cli/commands/commands.hpp"
#include "cli/context.hpp"
#include "cli/usage.hpp"

namespace judge::cli {
namespace {

class ManualPage {
public:
    explicit ManualPage(Locale locale) : locale_(locale) {}

    std::string write(const CommandSpec& program) {
        const ParsedCall call{.path = {&program}};
        page_ = fmt::format(".TH JUDGE 1 \"\" \"judge {}\"\n.nh\n.ad l\n", judge_version());
        page_ += ".SH NAME\n" + line("judge - " + program.help);
        page_ += ".SH SYNOPSIS\n" + line(synopsis(call));
        page_ += ".SH DESCRIPTION\n" + line(say("manual.description")) + ".PP\n" +
                 line(say("help.epilogue"));
        page_ += ".SH COMMANDS\n";
        add_commands(call);
        page_ += ".SH OPTIONS\n" + line(say("help.global_options"));
        add_options(program);
        page_ += ".SH ENVIRONMENT\n";
        for (const std::string name :
             {"JUDGE_ROOT", "JUDGE_CACHE_DIR", "JUDGE_CACHE_MIB", "JUDGE_WARM_UP", "NO_COLOR"}) {
            add_entry(name, say("manual." + to_lower(name)));
        }
        return page_ + ".SH SEE ALSO\n" + line(say("manual.see_also"));
    }

private:
    // The leading \& keeps a dot or an apostrophe from being read as a request.
    std::string line(const Text& text) const {
        std::string escaped = replace_all(text.in(locale_), "\\", "\\e");
        for (const auto& [plain, coded] :
             {std::pair{"-", "\\-"}, {"`", "\\(ga"}, {"'", "\\(aq"}, {"\n", "\n.br\n\\&"}}) {
            escaped = replace_all(escaped, plain, coded);
        }
        return "\\&" + escaped + "\n";
    }

    void add_entry(const std::string& term, const Text& meaning) {
        page_ += ".TP\n.B " + line(term) + line(meaning);
    }

    void add_options(const CommandSpec& command) {
        for (const OptionSpec& option : command.options) {
            add_entry(with_value(option), option.help);
        }
        for (const FlagSpec& flag : command.flags) {
            add_entry(flag.name, flag.help);
        }
    }

    void add_commands(const ParsedCall& parent) {
        for (const CommandSpec& command : listed_commands(parent.command())) {
            ParsedCall call = parent;
            call.path.push_back(&command);
            if (command.run != nullptr) {
                add_entry(synopsis(call), command.help);
                page_ += ".RS\n";
                for (const PositionalSpec& positional : command.positionals) {
                    add_entry(positional.name, positional.help);
                }
                add_options(command);
                page_ += ".RE\n";
            }
            add_commands(call);
        }
    }

    Locale locale_;
    std::string page_;
};

int print_manual(Context& context, const Arguments& /*arguments*/) {
    context.out().write(ManualPage(context.options().locale).write(program_spec()));
    return kExitSuccess;
}

}  // namespace

CommandSpec manual_command() {
    return {.name = "manual", .help = say("help.manual"), .run = print_manual, .internal = true};
}

}  // namespace judge::cli
