#include "tests/support/postgres.hpp"

#include <netinet/in.h>
#include <sys/socket.h>

#include <csignal>

#include "base/files.hpp"
#include "base/hash.hpp"

namespace judge::tests {
namespace {

// Debian keeps them off the PATH. They refuse to run as root.
std::vector<std::string> postgres_command(const std::string& program,
                                          std::vector<std::string> arguments) {
    const std::vector<fs::directory_entry> versions = list_folder("/usr/lib/postgresql");
    arguments.insert(arguments.begin(), versions.empty()
                                            ? program
                                            : (versions.back().path() / "bin" / program).string());
    if (running_as_root()) {
        arguments.insert(arguments.begin(), {"setpriv", "--reuid=postgres", "--regid=postgres",
                                             "--clear-groups", "--pdeathsig=QUIT"});
    }
    return arguments;
}

std::string free_port() {
    const UniqueFd probe(checked(::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0), "socket"));
    sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    checked(::bind(probe.get(), reinterpret_cast<sockaddr*>(&address), size), "bind");
    checked(::getsockname(probe.get(), reinterpret_cast<sockaddr*>(&address), &size),
            "getsockname");
    return std::to_string(ntohs(address.sin_port));
}

}  // namespace

TestPostgres::TestPostgres() : password_(random_token()), port_(free_port()) {
    fs::permissions(folder_.path(), fs::perms::all | fs::perms::sticky_bit);
    const fs::path secret = folder_.write("password", password_);
    fs::permissions(secret, fs::perms::others_read, fs::perm_options::add);
    const ProcessResult made = run_process(
        postgres_command("initdb",
                         {"--no-sync", "--username=judge", "--auth=password", "--encoding=UTF8",
                          "--locale=C", "--pwfile=" + secret.string(), folder_.path() / "data"}),
        {.folder = "/"});
    fs::remove(secret);
    if (made.exit_status != 0) {
        throw std::runtime_error("initdb: " + made.err);
    }
    start();
}

std::string TestPostgres::url_of(const std::string& database) const {
    return "postgresql://judge:" + password_ + "@127.0.0.1:" + port_ + "/" + database;
}

std::string TestPostgres::run(const std::string& sql) const {
    return run_process(postgres_command("psql", {"-XAt", "-c", sql, url_of("postgres")}),
                       {.folder = "/"})
        .out;
}

void TestPostgres::start() {
    server_ = std::make_unique<Process>(
        postgres_command("postgres", {"-D", folder_.path() / "data", "-p", port_, "-h", "127.0.0.1",
                                      "-k", "", "-F", "-N", "200"}),
        ProcessOptions{.folder = "/"});
    if (!eventually([&] { return run("SELECT 1") == "1\n"; })) {
        throw std::runtime_error("postgres: " + server_->err());
    }
}

void TestPostgres::stop() {
    if (server_) {
        server_->signal(SIGQUIT);
        std::exchange(server_, nullptr)->wait();
    }
}

std::string TestPostgres::new_database(const std::string& options) {
    const std::string name = "course" + std::to_string(++databases_);
    run("CREATE DATABASE " + name + " " + options);
    return url_of(name);
}

}  // namespace judge::tests
