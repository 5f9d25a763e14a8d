#include "cli/dispatch.hpp"

#include "base/abridge.hpp"
#include "base/interrupt.hpp"
#include "base/version.hpp"
#include "cli/commands/commands.hpp"
#include "cli/context.hpp"
#include "cli/usage.hpp"
#include "report/json_report.hpp"
#include "store/postgres_url.hpp"

namespace judge::cli {
namespace {

constexpr size_t kMostJobs = 256;

Locale chosen_locale(const Arguments& arguments) {
    return parse_locale(arguments.find("--lang").value_or("")).value_or(locale_from_environment());
}

GlobalOptions global_options(const Arguments& arguments) {
    const std::optional<std::string> jobs = arguments.find("--jobs");
    return {.root = arguments.find("--root"),
            .json = arguments.has("--json"),
            .jobs = jobs ? static_cast<unsigned>(parse_count("--jobs", *jobs, 1, kMostJobs))
                         : available_cores(),
            .locale = chosen_locale(arguments),
            .isolation = sandbox::parse_isolation(arguments.find("--isolation").value_or("")),
            .encoding = arguments.find("--encoding")};
}

// Anywhere else it would be quoted, with its password, as an unknown word or as a file's name.
void refuse_misplaced_url(const std::vector<std::string>& words, const Arguments& arguments) {
    for (size_t i = 0; i < words.size(); ++i) {
        const bool is_in_place =
            arguments.has("--database") &&
            (words[i].starts_with("--database=") || (i > 0 && words[i - 1] == "--database"));
        if (!is_in_place && store::mentions_postgres_url(words[i])) {
            throw UserError(say("store.misplaced_url"));
        }
    }
}

int run_call(const ParsedCall& call, report::Terminal& out, report::Terminal& err) {
    const Arguments& arguments = call.arguments;
    if (arguments.has("--help") && call.leftovers.empty()) {
        out.write(render_help(out.display(), call));
        return kExitSuccess;
    }
    if (arguments.has("--version")) {
        if (arguments.has("--json")) {
            out.print_json({{"schema", report::kReportSchema}, {"version", judge_version()}});
        } else {
            out.print("judge " + Text(judge_version()));
        }
        return kExitSuccess;
    }
    check_call(call);
    Context context(global_options(arguments), out, err);
    return call.command().run(context, arguments);
}

}  // namespace

int dispatch(std::vector<std::string> words) {
    if (!words.empty() && words.front() == "help") {
        words.front() = "--help";
    }
    const CommandSpec program = program_spec();
    const ParsedCall call = parse_call(program, words);
    const Locale locale = chosen_locale(call.arguments);
    report::Terminal out(STDOUT_FILENO, locale);
    report::Terminal err(STDERR_FILENO, locale);
    if (words.empty()) {
        err.write(render_help(err.display(), call));
        return kExitUserError;
    }
    try {
        refuse_misplaced_url(words, call.arguments);
        return run_call(call, out, err);
    } catch (const std::exception& error) {
        throw_if_interrupted();  // the signal may be what made it fail
        const Text message = abridged_text(text_of(error));
        err.print("judge: " + message);
        if (call.arguments.has("--json")) {
            out.print_json(report::error_json(message, locale),
                           /*on_one_line=*/call.arguments.has("--watch"));
        }
        return dynamic_cast<const UserError*>(&error) != nullptr ? kExitUserError : kExitJudgeError;
    }
}

}  // namespace judge::cli
