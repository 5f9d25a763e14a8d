#include <poll.h>
#include <sys/file.h>

#include "base/interrupt.hpp"
#include "cli/commands/commands.hpp"
#include "cli/data_folder.hpp"
#include "cli/serving.hpp"
#include "net/url.hpp"
#include "report/json_report.hpp"
#include "store/postgres_url.hpp"
#include "term/calendar.hpp"
#include "web/app.hpp"
#include "web/http/listener.hpp"
#include "web/http/server.hpp"
#include "worker/cluster.hpp"

namespace judge::cli {
namespace {

constexpr size_t kHighestPort = 65535;

// Servers that share a data folder each hold a folder of snapshots in it.
struct SnapshotFolder {
    explicit SnapshotFolder(const fs::path& data) {
        for (int number = 1; !lock || ::flock(lock.get(), LOCK_EX | LOCK_NB) != 0; ++number) {
            checked(!lock || errno == EWOULDBLOCK ? 0 : -1, "lock " + path.string());
            path = data / (number == 1 ? "revisions" : "revisions-" + std::to_string(number));
            fs::create_directories(path);
            lock = UniqueFd(checked(::open(path.c_str(), O_RDONLY | O_CLOEXEC), path.string()));
        }
    }

    fs::path path;
    UniqueFd lock;
};

struct Announcement {
    std::string url;
    std::string data;  // the folder, or the address of PostgreSQL
    std::optional<web::Credentials> instructor;
    bool is_exposed = false;  // to a network, without TLS
};

void announce_server(Context& context, const Announcement& server) {
    report::Terminal& out = context.out();
    const std::optional<web::Credentials>& account = server.instructor;
    if (context.options().json) {
        out.print_json(
            {{"schema", report::kReportSchema},
             {"url", server.url},
             {"data", server.data},
             {"instructor",
              account ? Json{{"login", account->login}, {"password", account->password}} : Json()}},
            /*on_one_line=*/true);
    } else {
        out.print(say("serve.listening", server.url), report::Style::kBold);
        out.print(account ? say("serve.new_password", account->login, account->password)
                          : say("serve.old_password"));
        out.print(say("serve.data", server.data), report::Style::kDim);
    }
    if (server.is_exposed) {
        context.err().print(say("serve.exposed"), report::Style::kWarning);
    }
}

// An LMS is given addresses under it, and the site's own links start at the root.
std::string public_url_in(const Arguments& arguments) {
    const std::optional<std::string> url = arguments.find("--public-url");
    std::string origin = net::origin_of(url.value_or(""));
    if (url && (!net::is_secure(*url) || url->find_first_of("?#") != std::string::npos ||
                std::ranges::count(url->substr(0, url->find_last_not_of('/')), '/') != 2)) {
        throw UserError(say("lms.bad_public_url", *url));
    }
    return origin;
}

void send_marks_until_interrupted(web::App& app) try {
    for (pollfd signal{interrupt_fd(), POLLIN};
         ::poll(&signal, 1, static_cast<int>(app.send_marks() / 1ms)) <= 0;) {
    }
} catch (const Interrupted&) {
    // The job stays in the queue.
}

int serve_course(Context& context, const Arguments& arguments) {
    const Course& course = context.course();
    const std::string encoding = context.encoding();
    const std::string public_url = public_url_in(arguments);
    term::read_calendar(course);  // if it is broken, nothing may open early
    const size_t port =
        parse_count("--port", arguments.find("--port").value_or("8080"), 0, kHighestPort);
    web::ListeningSocket socket =
        web::listen_on(arguments.find("--host").value_or("127.0.0.1"), static_cast<unsigned>(port));
    const fs::path data = fs::absolute(data_folder(context, arguments));
    make_data_folder(data);
    context.keep_secret(data);
    Engine& engine = engine_for_serving(context);
    const std::optional<std::string> url = arguments.find("--database");
    if (!url) {
        refuse_if_moved(data);
        if (arguments.find("--workers") == "0") {
            context.err().print(say("serve.no_workers"), report::Style::kWarning);
        }
    }
    const std::unique_ptr<Store> store =
        url ? store::open_postgres_store(*url) : store::open_sqlite_store(data / kDatabaseName);
    std::optional<std::vector<std::string>> languages;
    if (url) {
        note_move(data, *url);
        worker::publish_requirements(*store, engine);
        languages = arguments.find("--workers") == "0"
                        ? languages
                        : worker::languages_under(worker::published_requirements(*store), engine);
    } else {
        store->expire_under("passing/worker/", Timestamp());
    }
    const worker::JudgingOptions options =
        judging_options(context, arguments, *store, engine, languages);
    const SnapshotFolder snapshots(data);
    const std::unique_ptr<worker::Judging> judging =
        worker::start_judging(*store, engine, &course, snapshots.path, options);
    const bool behind_proxy = arguments.has("--behind-proxy");
    announce_server(context, {socket.url, url ? store::postgres_address(*url) : data.string(),
                              web::ensure_instructor(*store, arguments.has("--reset-password")),
                              !socket.is_loopback && !behind_proxy});

    web::App app(*store, *judging,
                 {.behind_proxy = behind_proxy,
                  .encoding = encoding,
                  .log = options.log,
                  .public_url = public_url});
    const web::HttpServer server(
        std::move(socket.fd), [&](const web::HttpRequest& request) { return app.handle(request); },
        web::App::lane_of, [&](const web::HttpRequest& head) { return app.may_upload(head); });
    const std::jthread courier = public_url.empty()
                                     ? std::jthread()
                                     : std::jthread(send_marks_until_interrupted, std::ref(app));
    for (pollfd signal{interrupt_fd(), POLLIN}; ::poll(&signal, 1, 1000) <= 0;) {
        app.keep_time();
    }
    wait_until_readable(interrupt_fd());
    return kExitSuccess;
}

}  // namespace

CommandSpec serve_command() {
    return {.name = "serve",
            .help = say("help.serve"),
            .options = {{"--port", "N", say("help.serve.port")},
                        {"--host", "HOST", say("help.serve.host")},
                        {"--public-url", "URL", say("help.serve.public_url")},
                        data_option(),
                        database_option(),
                        workers_option()},
            .flags = {{"--behind-proxy", say("help.serve.behind_proxy")},
                      {"--reset-password", say("help.serve.reset_password")}},
            .run = serve_course};
}

}  // namespace judge::cli
