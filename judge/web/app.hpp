#pragma once

// The site and its API: from a request to a response, with no socket in sight.

#include <memory>

#include "web/http/http.hpp"
#include "worker/judging.hpp"

namespace judge::web {

struct AppOptions {
    // Browsers come over TLS, through a reverse proxy that appends to X-Forwarded-For.
    bool behind_proxy = false;
    std::string encoding;  // of uploads whose form names none; empty for UTF-8

    // For faults that the operator should see. Any thread may call it.
    std::function<void(const Text&)> log;
    // "https://judge.example". Without it there is no LMS and no single sign-on.
    std::string public_url;
};

struct Site;

class App {
public:
    // Both must outlive it.
    App(Store& store, worker::Judging& judging, AppOptions options = {});
    ~App();

    // Any number of threads may call it. A fault becomes a response with status 500.
    HttpResponse handle(const HttpRequest& request);
    static Lane lane_of(const HttpRequest& request);
    // Asked before its body is read, so that nobody else can fill the disk.
    bool may_upload(const HttpRequest& head);
    // Call it every second, so that an exam's clocks can stand still while no server runs.
    void keep_time();
    // Brings an LMS's gradebook up to date, as far as it can be. Returns when to call it again.
    Duration send_marks();

private:
    std::unique_ptr<Site> site_;
};

struct Credentials {
    std::string login;
    std::string password;  // it is stored only as a hash, so this is the one chance to show it
};

// Makes the account "instructor" if it does not exist yet. With `reset`, it gives that account
// a new password and ends its sessions. Absent if nothing changed.
std::optional<Credentials> ensure_instructor(Store& store, bool reset);

}  // namespace judge::web
