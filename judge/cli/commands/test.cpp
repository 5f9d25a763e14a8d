#include "cli/commands/test.hpp"

#include <algorithm>

#include "author/changes_json.hpp"
#include "author/run_list.hpp"
#include "base/json.hpp"
#include "base/strings.hpp"
#include "cli/commands/test_views.hpp"
#include "cli/context.hpp"
#include "cli/given_run.hpp"
#include "report/json_report.hpp"

namespace judge::cli {
namespace {

constexpr std::string_view kStandardInput = "-";
constexpr Bytes kMaxRunListSize = kMiB;

void print_test_report(Context& context, const Problem& problem, Json json,
                       const std::string& view) {
    if (context.options().json) {
        json.update({{"schema", 1}, {"problem", problem.id}});
        context.out().print_json(json);
    } else {
        context.out().write(view);
    }
}

template <typename Item>
Json json_of_each(const std::vector<Item>& items, Locale locale) {
    Json list = Json::array();
    for (const Item& item : items) {
        list.push_back(author::json_of(item, locale));
    }
    return list;
}

int report_added_test(Context& context, const Problem& problem, const author::AddedTest& added) {
    print_test_report(context, problem, author::json_of(added, context.options().locale),
                      view_added_test(context.out().display(), problem.id, added));
    return kExitSuccess;
}

NamedBlob read_test_file(const std::string& argument) {
    if (argument == kStandardInput) {
        return {"stdin", read_stream(STDIN_FILENO, "stdin", problem::kMaxTestFileSize)};
    }
    return {argument, open_file(argument, problem::kMaxTestFileSize)};
}

// The name of a pipe, such as /dev/fd/63, says nothing about the test.
std::optional<std::string> name_from_file(const std::string& argument) {
    if (argument == kStandardInput || argument.starts_with("/dev/") ||
        !fs::is_regular_file(argument)) {
        return std::nullopt;
    }
    return replace_all(fs::path(argument).stem().string(), " ", "-");
}

int report_added_tests(Context& context, const Problem& problem, const author::AddedTests& added) {
    print_test_report(context, problem, author::json_of(added, context.options().locale),
                      view_added_tests(context.out().display(), added));
    return kExitSuccess;
}

double parse_points(const std::string& typed) {
    constexpr double kMostPoints = 1e6;
    const Json points = Json::parse(typed, nullptr, /*allow_exceptions=*/false);
    if (!points.is_number() || points < 0 || points > kMostPoints) {
        throw UserError(say("record.bad_points", typed));
    }
    return points.get<double>();
}

author::NewTest new_test(const Problem& problem, const Arguments& arguments, std::string input_name,
                         const engine::TestCase& run) {
    author::NewTest test{.input = {std::move(input_name), run.input},
                         .naming = {arguments.find("--group"), arguments.find("--name")},
                         .run = run,
                         .ungiven_files = ungiven_files(run, &problem)};
    test.run.judges_output = !arguments.has("--any-output");
    if (const auto title = arguments.find("--title")) {
        test.settings["title"] = *title;
    }
    if (const auto points = arguments.find("--points")) {
        test.settings["points"] = report::number_json(parse_points(*points));
    }
    return test;
}

std::vector<author::NewTest> listed_tests(const Problem& problem, const Arguments& arguments) {
    const NamedBlob list = read_test_file(arguments.get("--runs"));
    if (list.content.size() > kMaxRunListSize) {
        throw UserError(say("record.runs.big", list.name, format_size(kMaxRunListSize)));
    }
    const std::vector<author::ListedRun> runs =
        author::parse_run_list(clean_text(list.content.text(), list.name), list.name);
    std::vector<problem::Args> args(runs.size());
    std::ranges::transform(runs, args.begin(), &author::ListedRun::args);
    const std::vector<std::vector<NamedBlob>> files =
        share_files(given_files(arguments, args, &problem), args);
    std::vector<author::NewTest> tests;
    for (size_t i = 0; i < runs.size(); ++i) {
        tests.push_back(
            new_test(problem, arguments, runs[i].place,
                     {.input = Blob::of(runs[i].input), .args = args[i], .files = files[i]}));
        if (!runs[i].title.empty()) {
            tests.back().settings["title"] = runs[i].title;
        }
    }
    return tests;
}

int run_test_add(Context& context, const Arguments& arguments) {
    const Problem problem = context.load_problem_to_change(arguments.get("PROBLEM"));
    const std::optional<std::string> input = arguments.find("INPUT");
    if (arguments.has("--runs")) {
        refuse_options(arguments, {"INPUT", "--", "--answer", "--name", "--title"},
                       "record.not_with_runs");
        return report_added_tests(context, problem,
                                  author::add_tests(context.engine(), context.course(), problem.id,
                                                    listed_tests(problem, arguments)));
    }
    if (input && input != kStandardInput &&
        (fs::is_directory(*input) || to_lower(*input).ends_with(".zip"))) {
        refuse_options(
            arguments,
            {"--answer", "--name", "--title", "--points", "--file", "--", "--any-output"},
            "record.not_with_folder");
        return report_added_tests(
            context, problem,
            author::add_tests(context.engine(), context.course(), problem.id,
                              problem::Unpacked(*input), arguments.find("--group")));
    }
    const std::string source = input.value_or(std::string(kStandardInput));
    const auto answer = arguments.find("--answer");
    if (source == kStandardInput && answer == kStandardInput) {
        throw UserError(say("author.stdin_twice"));
    }
    if (answer) {
        refuse_options(arguments, {"--any-output"}, "record.not_with_answer");
    }
    author::NewTest test = new_test(problem, arguments, source == kStandardInput ? "stdin" : source,
                                    given_run(context, arguments, input, &problem));
    test.answer = answer ? std::optional(read_test_file(*answer)) : std::nullopt;
    test.naming.name = test.naming.name ? test.naming.name : name_from_file(source);
    return report_added_test(
        context, problem, author::add_test(context.engine(), context.course(), problem.id, test));
}

int run_test_list(Context& context, const Arguments& arguments) {
    const Problem problem = context.load_problem(arguments.get("PROBLEM"));
    Revision revision(context.engine(), problem);
    const std::vector<author::ListedTest> tests = author::list_tests(revision);
    print_test_report(context, problem, {{"tests", json_of_each(tests, context.options().locale)}},
                      view_test_list(context.out().display(), tests));
    const auto has_fault = [](const author::ListedTest& test) { return test.fault.has_value(); };
    return std::ranges::any_of(tests, has_fault) ? kExitJudgeError : kExitSuccess;
}

int run_test_remove(Context& context, const Arguments& arguments) {
    const Problem problem = context.load_problem_to_change(arguments.get("PROBLEM"));
    const problem::Test removed =
        author::remove_test(context.course(), problem.id, arguments.get("NAME"));
    print_test_report(context, problem,
                      {{"name", removed.name}, {"generated", removed.recipe.has_value()}},
                      context.out().display().paragraph(say("author.removed", removed.name)));
    return kExitSuccess;
}

int exit_status_of_pins(const std::vector<author::PinCheck>& checks) {
    if (std::ranges::count(checks, author::PinCheck::Status::kFault, &author::PinCheck::status) !=
        0) {
        return kExitJudgeError;
    }
    const auto changed =
        std::ranges::count(checks, author::PinCheck::Status::kChanged, &author::PinCheck::status);
    return changed != 0 ? kExitFailure : kExitSuccess;
}

int run_pin_checks(Context& context, const Problem& problem, bool rewrite) {
    const auto checks = (rewrite ? author::repin : author::check_pins)(
        context.engine(), context.course(), problem.id);
    const int status = exit_status_of_pins(checks);
    print_test_report(
        context, problem,
        {{"ok", status == kExitSuccess}, {"tests", json_of_each(checks, context.options().locale)}},
        view_pin_checks(context.out().display(), checks));
    return status;
}

int run_test_generate(Context& context, const Arguments& arguments) {
    const Problem problem = context.load_problem_to_change(arguments.get("PROBLEM"));
    const std::vector<std::string> args = arguments.all("ARGS");
    const author::Naming naming{arguments.find("--group"), arguments.find("--name")};
    if (args.empty() && !naming.group && !naming.name) {
        return run_pin_checks(context, problem, arguments.has("--repin"));
    }
    if (args.size() < 2 || arguments.has("--repin")) {
        throw UserError(say("author.generate_usage"));
    }
    return report_added_test(
        context, problem,
        author::add_generated_test(context.engine(), context.course(), problem.id, args, naming));
}

}  // namespace

CommandSpec test_command() {
    const PositionalSpec problem{"PROBLEM", say("help.problem")};
    const OptionSpec group{"--group", "GROUP", say("author.help.group")};
    const OptionSpec name{"--name", "NAME", say("author.help.name")};
    const CommandSpec add{.name = "add",
                          .help = say("author.help.add"),
                          .positionals = {problem,
                                          {"INPUT", say("author.help.input"), Count::kOptional},
                                          program_arguments()},
                          .options = {file_option(),
                                      group,
                                      name,
                                      {"--title", "TITLE", say("record.help.title")},
                                      {"--points", "POINTS", say("record.help.points")},
                                      {"--answer", "FILE", say("author.help.answer")},
                                      {"--runs", "FILE", say("record.help.runs")}},
                          .flags = {{"--any-output", say("record.help.any_output")}},
                          .run = run_test_add};
    const CommandSpec list{.name = "list",
                           .help = say("author.help.list"),
                           .positionals = {problem},
                           .run = run_test_list};
    const CommandSpec remove{.name = "remove",
                             .help = say("author.help.remove"),
                             .positionals = {problem, {"NAME", say("author.help.removed_name")}},
                             .run = run_test_remove};
    const CommandSpec generate{
        .name = "generate",
        .help = say("author.help.generate"),
        .positionals = {problem, {"ARGS", say("author.help.args"), Count::kAny}},
        .options = {group, name},
        .flags = {{"--repin", say("author.help.repin")}},
        .run = run_test_generate};
    return {
        .name = "test", .help = say("author.help"), .subcommands = {add, list, remove, generate}};
}

}  // namespace judge::cli
