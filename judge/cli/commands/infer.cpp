#include "base/strings.hpp"
#include "cli/commands/commands.hpp"
#include "cli/context.hpp"
#include "explain/counterexample/inferred_format.hpp"
#include "input_format/notation.hpp"
#include "problem/course/manifest.hpp"
#include "report/json_report.hpp"

namespace judge::cli {
namespace {

bool says_the_same(const fs::path& file, const std::string& text) try {
    return input_format::to_text(input_format::parse_format(read_text_file(file, kMiB), "")) ==
           text;
} catch (const Error&) {
    return false;
}

int infer_format(Context& context, const Arguments& arguments) {
    Problem loaded = context.load_problem(arguments.get("PROBLEM"));
    // The saved one may be broken, or the very thing to replace.
    const fs::path saved = std::exchange(loaded.input_format, {});
    Revision revision(context.engine(), std::move(loaded));
    const Problem& problem = revision.problem();
    const fs::path file = saved.empty() ? problem.folder / problem::kFormatFile : saved;
    const std::optional<input_format::Format> inferred = explain::format_to_save(revision);
    const std::string text = inferred ? input_format::to_text(*inferred) : "";
    const bool is_same = !saved.empty() && says_the_same(saved, text);
    const bool is_refused = !saved.empty() && !is_same && !arguments.has("--force");
    const bool is_saved = inferred && !is_refused && !problem.is_read_only;
    if (is_saved && !is_same) {
        write_file(file, "# " + say("infer.heading").in(context.options().locale) + "\n" + text);
    }
    report::Terminal& out = context.out();
    if (context.options().json) {
        out.print_json({{"schema", report::kReportSchema},
                        {"problem", problem.id},
                        {"format", inferred ? Json(text) : Json()},
                        {"file", is_saved ? Json(file.string()) : Json()}});
    } else if (!inferred) {
        out.print(say("infer.none", problem.id, file.string()));
    } else {
        for (const std::string_view line : split_lines(text)) {
            out.write(out.display().words("  " + std::string(line), report::Style::kAccent) + "\n");
        }
        out.write("\n");
        out.print(say(is_saved     ? "infer.saved"
                      : is_refused ? "infer.kept"
                                   : "infer.not_saved",
                      file.string()));
        if (is_saved) {
            out.print(say("infer.serves"));
        }
        if (is_saved && std::ranges::any_of(problem.groups, &problem::Group::hidden)) {
            out.print(say("infer.hidden"));
        }
    }
    return inferred && !is_refused ? kExitSuccess : kExitFailure;
}

}  // namespace

CommandSpec problem_infer_command() {
    return {.name = "infer",
            .help = say("help.problem_infer"),
            .positionals = {{"PROBLEM", say("help.problem")}},
            .flags = {{"--force", say("help.problem_infer.force")}},
            .run = infer_format};
}

}  // namespace judge::cli
