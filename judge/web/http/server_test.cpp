#include "web/http/server.hpp"

#include <gtest/gtest.h>
#include <netinet/in.h>

#include <mutex>
#include <random>

#include "base/error.hpp"
#include "base/files.hpp"
#include "tests/support/process.hpp"
#include "web/http/listener.hpp"

namespace judge::web {
namespace {

class HttpServerTest : public testing::Test {
protected:
    HttpServerTest() {
        ListeningSocket socket = listen_on("127.0.0.1", 0);
        socklen_t size = sizeof address;
        ::getsockname(socket.fd.get(), reinterpret_cast<sockaddr*>(&address), &size);
        server.emplace(
            std::move(socket.fd), [this](const HttpRequest& request) { return handle(request); },
            [](const HttpRequest& request) {
                return request.path == "/slow"       ? Lane::kSlow
                       : request.path == "/password" ? Lane::kSignIn
                                                     : Lane::kQuick;
            },
            [](const HttpRequest& head) { return head.path == "/upload"; });
    }

    HttpResponse handle(const HttpRequest& request) {
        if (request.path == "/throw") {
            throw JudgeError("a secret");
        }
        if (request.path == "/slow" && request.query.empty()) {
            ++slow_begun;
            tests::eventually([&] { return has_news.load(); }, 60s);
        }
        if (request.path.starts_with("/wait") && !has_news && !request.waited_out) {
            const auto subscribe = [this](std::function<void()> wake) {
                const std::lock_guard lock(mutex);
                wakers.push_back(std::move(wake));
                ++parked;
            };
            return {.parking = Parking{subscribe, request.path == "/wait" ? 60s : 20ms}};
        }
        const std::lock_guard lock(mutex);
        seen = request;
        return {.body = request.waited_out ? "no news" : "done"};
    }

    UniqueFd begin(const std::string& line, const std::string& headers, size_t body_size) {
        UniqueFd client(::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0));
        checked(::connect(client.get(), reinterpret_cast<sockaddr*>(&address), sizeof address), "");
        write_all(client.get(), line + " HTTP/1.1\r\nHost: test\r\nConnection: close\r\n" +
                                    headers + "Content-Length: " + std::to_string(body_size) +
                                    "\r\n\r\n");
        return client;
    }

    UniqueFd send(const std::string& line, const std::string& headers = "",
                  const std::string& body = "") {
        UniqueFd client = begin(line, headers, body.size());
        write_all(client.get(), body);
        return client;
    }

    // "200 done"
    static std::string reply(const UniqueFd& client) {
        const std::string all = read_stream(client.get(), "the reply", kMiB).text();
        return all.substr(9, 4) + all.substr(all.find("\r\n\r\n") + 4);
    }

    const std::string form_type = "Content-Type: application/x-www-form-urlencoded\r\n";
    sockaddr_in address{};
    std::mutex mutex;
    HttpRequest seen;
    std::vector<std::function<void()>> wakers;
    std::atomic<int> parked = 0;
    std::atomic<int> slow_begun = 0;
    std::atomic<bool> has_news = false;
    std::optional<HttpServer> server;
};

TEST_F(HttpServerTest, StreamsLargeFilesOnlyWhereThatIsAllowed) {
    const std::string type = "Content-Type: multipart/form-data; boundary=cut\r\n";
    const auto part = [](const std::string& names, const std::string& content) {
        return "--cut\r\nContent-Disposition: form-data; " + names + "\r\n\r\n" + content + "\r\n";
    };
    const std::string large = std::string(3 * kMiB, 'x') + "end";
    const std::string body = part(R"(name="files"; filename="a")", large) +
                             part(R"(name="files"; filename="b")", "small") +
                             part(R"(name="group")", "final") + "--cut--\r\n";
    EXPECT_EQ(reply(send("POST /upload", type, body)), "200 done");
    EXPECT_TRUE(seen.body.empty() &&
                seen.earlier_uploads.at("files").at(0).content().text() == large);
    EXPECT_EQ(seen.form.at("files").content().text() + seen.form.at("group").value, "smallfinal");
    EXPECT_EQ(reply(send("POST /other", type, body)), "413 The request is larger than 2 MiB.\n");
    EXPECT_EQ(reply(begin("POST /upload", type, kMaxUpload + 1)),
              "413 The request is larger than 256 MiB.\n");
    reply(send("POST /upload", type, part(R"(name="text")", large) + "--cut--\r\n"));
    EXPECT_TRUE(seen.form.empty());
}

TEST_F(HttpServerTest, ReadsARequest) {
    std::string big;
    for (int i = 0; i < 20'000; ++i) {
        big += "%E6%9D%8E";
    }
    const std::string body = "empty=&text=a+b%0D%0A&big=" + big + "&last=";
    EXPECT_EQ(reply(send("POST /a%20b?x=1%262&flag",
                         form_type + "Cookie: s=1; t=2\r\nX-A: 1\r\nx-a: 2\r\n", body)),
              "200 done");
    EXPECT_EQ(seen.path, "/a b");
    EXPECT_EQ(seen.query, (HttpRequest::Values{{"x", "1&2"}, {"flag", ""}}));
    EXPECT_EQ(seen.cookies, (HttpRequest::Values{{"s", "1"}, {"t", "2"}}));
    EXPECT_EQ(seen.headers["x-a"], "1, 2");
    EXPECT_EQ(seen.form["text"].value, "a b\r\n");
    EXPECT_EQ(seen.form["big"].value.size(), 60'000);
    EXPECT_EQ(seen.form["big"].value.find('%'), std::string::npos);
    EXPECT_EQ(seen.body, body);
    EXPECT_EQ(seen.peer, "127.0.0.1");
    EXPECT_EQ(reply(send("HEAD /")), "200 ");
    EXPECT_EQ(seen.method, "GET");
}

TEST_F(HttpServerTest, AnotherSitesOddCookieHidesNoOther) {
    for (const std::string odd :
         {R"(prefs={"a":1,"b":[2]})", "seen=Mon, 1 Jan", "bare", "=nameless", "open=\"quote",
          "two words=1", "path=C:\\x", "名=值", ""}) {
        EXPECT_EQ(reply(send("GET /", "cookie: s=1; " + odd + "; t=a=b;s=2\r\n")), "200 done");
        EXPECT_EQ(seen.cookies["s"], "1") << odd;
        EXPECT_EQ(seen.cookies["t"], "a=b") << odd;
    }
}

TEST_F(HttpServerTest, ReadsAnUpload) {
    const std::string content = std::string(100'000, '\0') + "\r\n--\r\n";
    const std::string part = "--edge\r\nContent-Disposition: form-data; name=";
    reply(send("POST /", "Content-Type: multipart/form-data; boundary=edge\r\n",
               part + "\"none\"; filename=\"\"\r\n\r\n\r\n" + part +
                   "\"file\"; filename=\"迷宫.c\"\r\n\r\n" + content + "\r\n" + part +
                   "\"note\"\r\n\r\nhi\r\n--edge--\r\n"));
    EXPECT_EQ(seen.form["file"].file_name, "迷宫.c");
    EXPECT_EQ(seen.form["file"].value, content);
    EXPECT_EQ(seen.form["note"].value, "hi");
}

// curl labels any body as a form unless it is told otherwise.
TEST_F(HttpServerTest, ABodyThatIsNoFormComesWhole) {
    std::mt19937 dice(1);
    for (int round = 0; round < 300; ++round) {
        std::string body(dice() % (round % 50 == 0 ? 50'000 : 40), ' ');
        std::ranges::generate(body, [&] { return "aaa1%=&\r\n+"[dice() % 10]; });
        ASSERT_EQ(reply(send("POST /", form_type, body)), "200 done");
        ASSERT_EQ(seen.body, body);
    }
}

TEST_F(HttpServerTest, RefusesWhatItCannotServe) {
    EXPECT_EQ(reply(send("POST /", "", std::string(kMaxRequestBody, 'x'))), "200 done");
    EXPECT_EQ(reply(send("POST /", "", std::string(kMaxRequestBody + 1, 'x'))).substr(0, 3), "413");
    EXPECT_EQ(reply(send("GET /throw")), "500 The server failed.\n");
    EXPECT_THROW(listen_on("127.0.0.1", ntohs(address.sin_port)), UserError);
}

TEST_F(HttpServerTest, NeitherParkedNorSlowRequestsHoldUpOthers) {
    std::vector<UniqueFd> clients;
    clients.reserve(220);
    for (int i = 0; i < 220; ++i) {
        clients.push_back(
            send(i < 200 ? "GET /wait" : "GET /slow", "Cookie: s=" + std::to_string(i) + "\r\n"));
    }
    EXPECT_TRUE(tests::eventually([&] { return parked == 200 && slow_begun == 2; }));
    EXPECT_EQ(reply(send("POST /password")), "200 done");
    EXPECT_EQ(reply(send("GET /")), "200 done");
    has_news = true;
    for (const auto& wake : wakers) {
        wake();
        wake();
    }
    for (const UniqueFd& client : clients) {
        EXPECT_EQ(reply(client), "200 done");
    }
}

TEST_F(HttpServerTest, RepeatedClicksOnASlowFormHoldOneThread) {
    const UniqueFd clicks[] = {send("POST /slow", "Cookie: s=ann\r\n"),
                               send("POST /slow", "Cookie: s=ann\r\n"),
                               send("POST /slow", "Cookie: s=ann\r\n")};
    EXPECT_TRUE(tests::eventually([&] { return slow_begun > 0; }));
    EXPECT_EQ(reply(send("POST /slow?at-once", "Cookie: s=bo\r\n")), "200 done");
    EXPECT_EQ(slow_begun, 1);
    has_news = true;
    for (const UniqueFd& click : clicks) {
        EXPECT_EQ(reply(click), "200 done");
    }
}

TEST_F(HttpServerTest, ARequestArrivesWithItsLastByteHoweverLongItThenWaits) {
    const auto next_millisecond = [] {
        const Timestamp now = time_now();
        tests::eventually([&] { return time_now() > now; });
        return time_now();
    };
    const UniqueFd client = begin("POST /wait", "", 2);
    write_all(client.get(), "a");
    EXPECT_EQ(reply(send("GET /")), "200 done");
    const Timestamp last_byte = next_millisecond();
    write_all(client.get(), "b");
    ASSERT_TRUE(tests::eventually([&] { return parked == 1; }));
    const Timestamp handled = next_millisecond();
    has_news = true;
    wakers.front()();
    EXPECT_EQ(reply(client), "200 done");
    EXPECT_GE(seen.arrived, last_byte);
    EXPECT_LT(seen.arrived, handled);
}

TEST_F(HttpServerTest, AParkedRequestEndsWithItsTimeOrWithTheServer) {
    const UniqueFd patient = send("GET /wait");
    send("GET /wait");  // and hangs up
    EXPECT_EQ(reply(send("GET /wait-briefly")), "200 no news");
    EXPECT_TRUE(tests::eventually([&] { return parked == 3; }));
    server.reset();
    EXPECT_EQ(reply(patient), "200 no news");
    wakers.front()();
}

}  // namespace
}  // namespace judge::web
