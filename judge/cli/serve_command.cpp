#include <cstring>
#include <future>

#include "base/interrupt.hpp"
#include "cli/commands.hpp"
#include "cli/context.hpp"
#include "report/json_report.hpp"
#include "server/app.hpp"
#include "server/http_server.hpp"
#include "server/listener.hpp"
#include "server/priority.hpp"

namespace judge {
namespace {

constexpr size_t kHighestPort = 65535;
constexpr std::string_view kDatabaseName = "judge.db";

fs::path data_folder(Context& context, const Arguments& arguments) {
    return arguments.has("--data") ? fs::path(arguments.get("--data"))
                                   : context.course().root() / "server-data";
}

void make_data_folder(const fs::path& folder) {
    constexpr mode_t kPrivateFolder = 0700;
    if (::mkdir(folder.c_str(), kPrivateFolder) == 0) {
        write_file(folder / ".gitignore", "*\n");  // a course is often a repository
    } else if (errno != EEXIST) {
        throw UserError(say("store.cannot_write", folder.string(), std::strerror(errno)));
    }
}

// The engine starts a supervisor that later runs programs, so that needs the workers' priority.
Engine& engine_for_serving(Context& context) {
    return *std::async(std::launch::async, [&] {
                yield_to_pages();
                return &context.engine();
            }).get();
}

struct Announcement {
    std::string url;
    fs::path data;
    std::optional<Credentials> instructor;
    bool is_exposed = false;  // to a network, without TLS
};

void announce_server(Context& context, const Announcement& server) {
    Terminal& out = context.out();
    const std::optional<Credentials>& account = server.instructor;
    if (context.options().json) {
        out.print_json(
            {{"schema", kReportSchema},
             {"url", server.url},
             {"data", server.data.string()},
             {"instructor",
              account ? Json{{"login", account->login}, {"password", account->password}} : Json()}},
            /*on_one_line=*/true);
    } else {
        out.print(say("serve.listening", server.url), Style::kBold);
        out.print(account ? say("serve.new_password", account->login, account->password)
                          : say("serve.old_password"));
        out.print(say("serve.data", server.data.string()), Style::kDim);
    }
    if (server.is_exposed) {
        context.err().print(say("serve.exposed"), Style::kWarning);
    }
}

int serve_course(Context& context, const Arguments& arguments) {
    if (context.options().isolation == Isolation::kNone) {
        throw UserError(say("serve.needs_isolation"));
    }
    const Course& course = context.course();
    const std::string encoding = context.encoding();
    const size_t port =
        parse_count("--port", arguments.find("--port").value_or("8080"), 0, kHighestPort);
    ListeningSocket socket =
        listen_on(arguments.find("--host").value_or("127.0.0.1"), static_cast<unsigned>(port));
    const fs::path data = fs::absolute(data_folder(context, arguments));
    make_data_folder(data);
    context.keep_secret(data);
    Engine& engine = engine_for_serving(context);
    const std::unique_ptr<Store> store = open_sqlite_store(data / kDatabaseName);

    std::mutex log_mutex;
    const auto log = [&](const Text& fault) {
        const std::lock_guard lock(log_mutex);
        context.err().print("judge: " + fault);
    };
    const std::unique_ptr<Judging> judging =
        start_judging(*store, engine, course, data / "revisions",
                      {.workers = context.options().jobs, .log = log});
    const bool behind_proxy = arguments.has("--behind-proxy");
    announce_server(context,
                    {socket.url, data, ensure_instructor(*store, arguments.has("--reset-password")),
                     !socket.is_loopback && !behind_proxy});

    App app(*store, *judging, {.behind_proxy = behind_proxy, .encoding = encoding, .log = log});
    const HttpServer server(
        std::move(socket.fd), [&](const HttpRequest& request) { return app.handle(request); },
        App::is_slow);
    wait_until_readable(interrupt_fd());
    return kExitSuccess;
}

int back_up_server(Context& context, const Arguments& arguments) {
    const std::string& file = arguments.get("FILE");
    back_up_sqlite_store(data_folder(context, arguments) / kDatabaseName, file);
    if (context.options().json) {
        context.out().print_json({{"schema", kReportSchema}, {"file", file}});
    } else {
        context.out().print(say("backup.done", file, kDatabaseName));
    }
    return kExitSuccess;
}

}  // namespace

CommandSpec serve_command() {
    return {.name = "serve",
            .help = say("help.serve"),
            .options = {{"--port", "N", say("help.serve.port")},
                        {"--host", "HOST", say("help.serve.host")},
                        {"--data", "DIR", say("help.serve.data")}},
            .flags = {{"--behind-proxy", say("help.serve.behind_proxy")},
                      {"--reset-password", say("help.serve.reset_password")}},
            .run = serve_course};
}

CommandSpec backup_command() {
    return {.name = "backup",
            .help = say("help.backup"),
            .positionals = {{"FILE", say("help.backup.file")}},
            .options = {{"--data", "DIR", say("help.serve.data")}},
            .run = back_up_server};
}

}  // namespace judge
