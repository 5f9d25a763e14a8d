
#include "base/environment.hpp"
#include "cli/commands/commands.hpp"
#include "cli/context.hpp"
#include "report/ci/github.hpp"
#include "report/ci/junit.hpp"
#include "report/html/statement_html.hpp"
#include "report/json_report.hpp"
#include "report/statement.hpp"
#include "report/terminal/progress.hpp"
#include "report/terminal/verification_view.hpp"
#include "term/calendar.hpp"

namespace judge::cli {
namespace {

engine::Shard parse_shard(const std::string& typed) {
    constexpr size_t kMostShards = 1'000'000;
    const size_t slash = typed.find('/');
    try {
        const size_t count = parse_count("--shard", typed.substr(slash + 1), 1, kMostShards);
        if (slash != std::string::npos) {
            return {parse_count("--shard", typed.substr(0, slash), 1, count), count};
        }
    } catch (const UserError&) {
        // One message covers every way to get it wrong.
    }
    throw UserError(say("usage.shard", typed));
}

// In place rather than by rename, since the path may be a pipe or a device.
void write_report(const fs::path& path, int mode, std::string_view bytes) {
    try {
        if (path.has_parent_path()) {
            fs::create_directories(path.parent_path());
        }
        const UniqueFd file(
            checked(::open(path.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC | mode, 0666), "open"));
        write_all(file.get(), bytes);
    } catch (const std::system_error& error) {
        throw UserError(say("usage.unwritable", path.string(), error.code().message()));
    }
}

// A slip such as `judge all --junit solution.cpp` must not cost the file.
void check_junit_path(const fs::path& path) {
    std::error_code missing;
    if (fs::is_directory(path, missing)) {
        throw UserError(say("file.folder", path.string()));
    }
    if (fs::is_regular_file(path, missing) && path.extension() != ".xml") {
        const std::string start = open_file(path, kGiB).text(5);
        if (!start.empty() && start != "<?xml") {
            throw UserError(say("usage.junit_exists", path.string()));
        }
    }
}

engine::Verification verify_with_progress(Context& context, const std::vector<std::string>& named,
                                          engine::Shard shard) {
    const std::vector<std::string> ids = named.empty() ? context.course().problem_ids() : named;
    for (const std::string& id : ids) {
        context.keep_package_secret(id);
    }
    report::Progress progress(context.err());
    progress.begin(say("all.starting"));
    const auto advance = [&](size_t done, size_t total, const std::string& step) {
        progress.advance(done, total, step);
    };
    const auto load = [&](const std::string& id) {
        return report::with_statement_faults(context.load_problem(id), context.engine().languages);
    };
    return engine::verify(context.engine(), load, ids, {.shard = shard, .on_progress = advance});
}

void report_to_github(Context& context, const engine::Verification& verification,
                      const report::Tally& tally) {
    const Locale locale = context.options().locale;
    const std::string workspace = environment_variable("GITHUB_WORKSPACE");
    const fs::path repository =
        workspace.empty() ? context.course_root() : fs::weakly_canonical(workspace);
    // The runner reads both streams, and JSON must be alone on its own.
    report::Terminal& log = context.options().json ? context.err() : context.out();
    log.write_workflow_commands(report::github_annotations(tally, repository, locale));

    const std::string summary = environment_variable("GITHUB_STEP_SUMMARY");
    if (summary.empty()) {
        return;
    }
    try {
        write_report(summary, O_APPEND, report::github_summary(verification, tally, locale));
    } catch (const Error& error) {  // the log has it all, so the exit status stands
        context.err().print("judge: " + error.text(), report::Style::kWarning);
    }
}

int report_verification(Context& context, const engine::Verification& verification, bool strict,
                        const Json& more) {
    const report::Tally tally = report::tally_of(verification, strict);
    report::Terminal& out = context.out();
    if (context.options().json) {
        Json report = report::verification_json(verification, strict, context.options().locale);
        report.update(more);
        out.print_json(report);
    } else {
        out.write(report::render_verification(out.display(), verification, tally));
    }
    if (report::in_github_actions()) {
        report_to_github(context, verification, tally);
    }
    if (tally.count(report::Finding::Kind::kFault) != 0) {
        return kExitJudgeError;
    }
    return tally.ok() ? kExitSuccess : kExitFailure;
}

int verify_course(Context& context, const Arguments& arguments) {
    const engine::Shard shard = parse_shard(arguments.find("--shard").value_or("1/1"));
    const bool strict = arguments.has("--strict");
    const Locale locale = context.options().locale;
    const std::optional<std::string> junit = arguments.find("--junit");
    if (junit) {
        check_junit_path(*junit);
    }
    context.reuse_results(!arguments.has("--rerun"));
    if (const Course* course = context.find_course()) {
        if (const Text fault =
                term::unknown_problem_in(term::read_calendar(*course), course->problem_ids());
            !fault.empty()) {
            throw JudgeError(fault);
        }
    }

    const engine::Verification verification =
        verify_with_progress(context, arguments.all("PROBLEM"), shard);
    if (junit) {
        write_report(*junit, O_TRUNC, report::junit_report(verification, strict, locale));
    }
    return report_verification(context, verification, strict, Json::object());
}

}  // namespace

int check_problems(Context& context, const std::vector<std::string>& ids, const Json& more) {
    return report_verification(context, verify_with_progress(context, ids, {1, 1}), false, more);
}

CommandSpec all_command() {
    return {.name = "all",
            .help = say("help.all"),
            .positionals = {{"PROBLEM", say("help.all.problems"), Count::kAny}},
            .options = {{"--junit", "FILE", say("help.all.junit")},
                        {"--shard", "I/N", say("help.all.shard")}},
            .flags = {{"--rerun", say("help.all.rerun")}, {"--strict", say("help.all.strict")}},
            .run = verify_course};
}

}  // namespace judge::cli
