#include "author/audit_json.hpp"
#include "base/json.hpp"
#include "cli/commands/audit_view.hpp"
#include "cli/commands/commands.hpp"
#include "cli/context.hpp"
#include "report/terminal/progress.hpp"

namespace judge::cli {
namespace {

// With the time left in each stage. A pipe gets a line for every tenth of one.
author::AuditProgress timed_by_stage(report::Progress& progress, bool is_interactive) {
    using Clock = std::chrono::steady_clock;
    return [&progress, is_interactive, start = Clock::now()](size_t done, size_t total,
                                                             const Text& stage) mutable {
        if (done == 0) {
            start = Clock::now();
            progress.advance(done, total, stage);
        } else if (is_interactive || 10 * done / total != 10 * (done - 1) / total) {
            const auto left = (Clock::now() - start) * (total - done) / done;
            const auto seconds = std::chrono::round<std::chrono::seconds>(left).count();
            progress.advance(done, total, say("audit.time_left", stage, seconds));
        }
    };
}

author::Audit audit_with_progress(Context& context, const Problem& problem,
                                  const Arguments& arguments) {
    report::Progress progress(context.err());
    const author::AuditProgress advance = timed_by_stage(progress, context.err().is_interactive());
    author::Audit audit = author::audit_tests(context.engine(), problem, advance);
    if (arguments.has("--add")) {
        author::add_proposals(context.engine(), context.course(), arguments.find("--group"), audit,
                              advance);
    }
    return audit;
}

int audit_problem(Context& context, const Arguments& arguments) {
    const std::string& id = arguments.get("PROBLEM");
    const Problem problem =
        arguments.has("--add") ? context.load_problem_to_change(id) : context.load_problem(id);
    if (arguments.has("--add")) {
        author::free_slot(problem,
                          {.group = arguments.find("--group")});  // refuses before the long work
    } else if (arguments.has("--group")) {
        throw UserError(say("audit.group_without_add"));
    }
    context.reuse_results(true);
    const author::Audit audit = audit_with_progress(context, problem, arguments);
    report::Terminal& out = context.out();
    if (context.options().json) {
        out.print_json(author::json_of(audit, context.options().locale));
    } else {
        out.write(render_audit(out.display(), audit));
    }
    return audit.ok() ? kExitSuccess : kExitFailure;
}

}  // namespace

CommandSpec audit_command() {
    return {.name = "audit",
            .help = say("help.audit"),
            .positionals = {{"PROBLEM", say("help.problem")}},
            .options = {{"--group", "GROUP", say("help.audit.group")}},
            .flags = {{"--add", say("help.audit.add")}},
            .run = audit_problem};
}

}  // namespace judge::cli
