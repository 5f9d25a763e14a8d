#include "cli/commands/remote_submit.hpp"

#include <thread>

#include "base/environment.hpp"
#include "base/interrupt.hpp"
#include "cli/commands/api_client.hpp"
#include "cli/context.hpp"
#include "cli/exit_status.hpp"
#include "cli/handed_in.hpp"
#include "engine/stored_form.hpp"
#include "explain/hints/compile_hints.hpp"
#include "net/url.hpp"
#include "problem/course/run_files.hpp"
#include "report/json_report.hpp"
#include "report/terminal/explanation_view.hpp"
#include "report/terminal/progress.hpp"
#include "report/terminal/result_view.hpp"

namespace judge::cli {
namespace {

// Long enough for a server to be restarted.
constexpr int kMostRetries = 120;
constexpr Duration kRetryPause = 500ms;

std::string token_of(const Arguments& arguments) {
    return arguments.find("--token").value_or(environment_variable("JUDGE_TOKEN"));
}

Json call_patiently(ApiClient& client, const std::string& path, const std::string& page) {
    for (int retries = 0;; ++retries) {
        try {
            return client.call(path);
        } catch (const ServerUnreachable& error) {
            if (retries == kMostRetries) {
                throw JudgeError(say("remote.lost", error.text(), page));
            }
        }
        std::this_thread::sleep_for(kRetryPause);
        throw_if_interrupted();
    }
}

// Returns the submission once it has a verdict.
Json await_verdict(report::Terminal& terminal, ApiClient& client, Json submission,
                   const std::string& query) {
    const std::string id = submission.at("id").dump();
    const std::string page = client.url() + submission.at("url").get<std::string>();
    const std::string path = "/api/submissions/" + id + "?" + query + "&after=";
    terminal.print(say(submission.value("counts", submission.at("late") != true)
                           ? "remote.received"
                           : "remote.received_uncounted",
                       id));
    report::Progress progress(terminal);
    for (size_t shown = 0; submission.at("verdict").is_null();) {
        const Json tests = submission.value("tests", Json::array());
        if (tests.empty()) {
            progress.update(submission.at("state") == "queued"
                                ? (submission.value("ahead", 0) == 0
                                       ? say("remote.queued")
                                       : say("site.state.ahead", submission.value("ahead", 0)))
                                : say("progress.compiling", submission.value("source", "")));
        }
        for (; shown < tests.size(); ++shown) {
            progress.advance(
                shown + 1, submission.at("total").get<size_t>(),
                tests[shown].value("verdict", "") + " " + tests[shown].value("name", ""));
        }
        submission = call_patiently(client, path + submission.at("version").dump(), page);
    }
    return submission;
}

// None if only the server knows the language.
std::vector<explain::Hint> hints_on(const Result& result, const intake::SubmittedFile& upload,
                                    const Languages& languages) try {
    const intake::IntakeOptions options{result.problem};
    return explain::compile_hints(
        intake::source_of(intake::take_in(std::vector{upload}, languages, options).submission,
                          languages),
        result.diagnostics);
} catch (const UserError&) {
    return {};
}

std::string render_remote_result(const report::Display& display, const Result& result,
                                 const Json& submission, const std::vector<explain::Hint>& hints,
                                 const std::string& server) {
    const bool takes_others = submission.value("by_checker", false);
    if (exit_status_of(result.verdict) != kExitFailure || !submission.value("explains", true)) {
        return report::render_result(display, result, takes_others);
    }
    return report::render_result(display, result, takes_others,
                                 {report::render_hints(display, hints),
                                  report::render_command(display, say("remote.explanation"),
                                                         server + submission.value("url", ""))});
}

intake::SubmittedFile upload_of(Context& context, const Arguments& arguments) {
    const fs::path file = arguments.get("FILE");
    // The course is the server's, so none is looked for here.
    return pack_for_upload(
        file, Languages({}),
        {.encoding = context.options().encoding.value_or(""), .links_within = file});
}

std::string upload_path(Context& context, const Arguments& arguments, const std::string& kind,
                        const intake::SubmittedFile& upload) {
    return "/api/problems/" + net::escaped(arguments.get("PROBLEM")) + "/" + kind +
           "?name=" + net::escaped(upload.name) +
           "&encoding=" + net::escaped(context.options().encoding.value_or(""));
}

// The query's sizes, and the start of the body. docs/api.md has their form.
std::pair<std::string, std::string> packed_run(const engine::TestCase& given) {
    if (given.size() > worker::kMaxOwnInput + problem::kMaxArgsSize) {
        throw UserError(
            say("file.too_big", say("site.run.own"), format_size(worker::kMaxOwnInput)));
    }
    std::string parts = given.input.text();
    std::string sizes = "&input_bytes=" + std::to_string(parts.size());
    for (const std::string& arg : given.args) {
        parts += arg + '\0';
    }
    sizes += "&args_bytes=" + std::to_string(parts.size() - given.input.size()) + "&file_bytes=";
    for (const NamedBlob& file : given.files) {
        const std::string part = file.name + '\0' + file.content.text();
        sizes += (sizes.ends_with('=') ? "" : ",") + std::to_string(part.size());
        parts += part;
    }
    return {sizes, parts};
}

}  // namespace

int submit_to_server(Context& context, const Arguments& arguments) try {
    if (arguments.has("--watch")) {
        throw UserError(say("remote.no_watch"));
    }
    ApiClient client(arguments.get("--server"), token_of(arguments));
    const Languages languages({});
    const intake::SubmittedFile upload = upload_of(context, arguments);
    const Locale locale = context.options().locale;
    const std::string query = "data=1&lang=" + std::string(code_of(locale));
    const Json submission = await_verdict(
        context.err(), client,
        client.call(upload_path(context, arguments, "submissions", upload) + "&" + query,
                    upload.bytes),
        query);

    const auto result = engine::from_stored_form<Result>(submission.at("data"));
    report::Terminal& out = context.out();
    if (context.options().json) {
        out.print_json(report::result_json(result, locale));
    } else {
        out.write(render_remote_result(out.display(), result, submission,
                                       result.verdict == Verdict::kCE
                                           ? hints_on(result, upload, languages)
                                           : std::vector<explain::Hint>(),
                                       client.url()));
    }
    return exit_status_of(result.verdict);
} catch (const Json::exception&) {
    throw JudgeError(say("remote.unreadable", arguments.get("--server")));
}

bool is_lab_on_server(const Arguments& arguments) try {
    const Json list =
        ApiClient(arguments.get("--server"), token_of(arguments)).call("/api/problems");
    return std::ranges::any_of(list.at("problems"), [&](const Json& row) {
        return row.at("id") == arguments.get("PROBLEM") && row.value("lab", false);
    });
} catch (const Json::exception&) {
    throw JudgeError(say("remote.unreadable", arguments.get("--server")));
}

term::RunOutcome run_on_server(Context& context, const Arguments& arguments,
                               const std::optional<engine::TestCase>& given) try {
    ApiClient client(arguments.get("--server"), token_of(arguments));
    const intake::SubmittedFile upload = upload_of(context, arguments);
    const std::string query = "lang=" + std::string(code_of(context.options().locale));
    const auto [sizes, parts] =
        given ? packed_run(*given)
              : std::pair("&sample=" + net::escaped(arguments.find("--test").value_or("")),
                          std::string());
    Json run = client.call(upload_path(context, arguments, "runs", upload) + sizes + "&" + query,
                           parts + upload.bytes);
    while (run.at("data").is_null()) {
        run = client.call("/api/runs/" + run.at("id").dump() + "?" + query);
    }
    return engine::from_stored_form<term::RunOutcome>(run.at("data"));
} catch (const Json::exception&) {
    throw JudgeError(say("remote.unreadable", arguments.get("--server")));
}

}  // namespace judge::cli
