#include "web/http/server.hpp"

#include <microhttpd.h>

#include "base/error.hpp"
#include "base/json.hpp"
#include "base/strings.hpp"
#include "web/http/request_parser.hpp"

namespace judge::web {
namespace {

constexpr unsigned kMostConnections = 4000;
constexpr unsigned kIdleSeconds = 30;
constexpr Bytes kMostBuffered = 256 * kMiB;
// A browser shows a refusal only after it has sent all, so a body up to this is read and dropped.
constexpr Bytes kMostDiscarded = 32 * kMiB;
constexpr Duration kTimeToFlush = 1s;

HttpResponse too_large_response(std::string_view path, Bytes limit) {
    const std::string reason = "The request is larger than " + format_size(limit) + ".";
    return path.starts_with("/api/")
               ? HttpResponse{413,
                              "application/json",
                              {},
                              dump_json({{"schema", 1}, {"error", reason}}) + "\n"}
               : bare_response(413, reason);
}

// MHD_NO closes the connection, as for a header with a line break in it.
MHD_Result send_response(MHD_Connection* connection, HttpResponse response) {
    const std::unique_ptr<MHD_Response, void (*)(MHD_Response*)> made(
        MHD_create_response_from_buffer(response.body.size(), response.body.data(),
                                        MHD_RESPMEM_MUST_COPY),
        MHD_destroy_response);
    response.headers.emplace_back("Content-Type", response.content_type);
    for (const auto& [name, value] : response.headers) {
        if (!made || (!value.empty() && MHD_add_response_header(made.get(), name.c_str(),
                                                                value.c_str()) != MHD_YES)) {
            return MHD_NO;
        }
    }
    return MHD_queue_response(connection, static_cast<unsigned>(response.status), made.get());
}

Bytes announced_size(MHD_Connection* connection) {
    const char* size = MHD_lookup_connection_value(connection, MHD_HEADER_KIND, "Content-Length");
    return size == nullptr ? 0 : std::strtoull(size, nullptr, 10);
}

}  // namespace

// One request. The library calls step() when the head has come, for each piece of the body, at its
// end, and again when the connection is resumed.
class HttpServer::Exchange {
public:
    Exchange(HttpServer& server, MHD_Connection* connection, const char* method, const char* path)
        : server_(server), request_(read_head(connection, method, path)) {
        if (announced_size(connection) > kMaxRequestBody && server.may_upload_ &&
            server.may_upload_(request_)) {
            limit_ = kMaxUpload;
            form_.emplace(connection, request_, /*streams=*/true);
        }
    }
    Exchange(const Exchange&) = delete;
    ~Exchange() {
        server_.buffered_ -= buffered_;
        server_.unanswered_ -= dispatched_ ? 1 : 0;
    }

    static MHD_Result step(void* server, MHD_Connection* connection, const char* path,
                           const char* method, const char* /*version*/, const char* piece,
                           size_t* piece_size, void** state) try {
        auto* exchange = static_cast<Exchange*>(*state);
        if (exchange == nullptr) {
            *state = exchange =
                new Exchange(*static_cast<HttpServer*>(server), connection, method, path);
            return announced_size(connection) > std::max(exchange->limit_, kMostDiscarded)
                       ? send_response(connection, too_large_response(path, exchange->limit_))
                       : MHD_YES;
        }
        return *piece_size != 0 ? exchange->receive({piece, std::exchange(*piece_size, 0)})
                                : exchange->answer(connection);
    } catch (const std::exception&) {
        return MHD_NO;
    }

    static void end(void* /*server*/, MHD_Connection* /*connection*/, void** state,
                    MHD_RequestTerminationCode /*why*/) {
        delete static_cast<Exchange*>(std::exchange(*state, nullptr));
    }

private:
    MHD_Result receive(std::string_view piece) {
        received_ += piece.size();
        if (received_ > limit_) {
            response_ = too_large_response(request_.path, limit_);
        } else if (form_) {
            form_->add(piece);
        } else if (server_.buffered_ > kMostBuffered) {
            response_ = bare_response(503, "The server is busy. Try again.");
        } else if (!response_) {
            request_.body += piece;
            buffered_ += piece.size();
            server_.buffered_ += piece.size();
        }
        return received_ > std::max(limit_, kMostDiscarded) ? MHD_NO : MHD_YES;
    }

    MHD_Result answer(MHD_Connection* connection) {
        if (response_) {
            return send_response(connection, std::move(*response_));
        }
        request_.arrived = time_now();
        if (!form_ && !request_.body.empty()) {
            form_.emplace(connection, request_, /*streams=*/false).add(request_.body);
        }
        try {
            if (form_) {
                form_->finish();
            }
        } catch (const std::system_error& error) {
            return send_response(connection, bare_response(507, error.what()));
        }
        dispatched_ = true;
        ++server_.unanswered_;
        // While it is suspended the library neither touches the connection nor ends it.
        MHD_suspend_connection(connection);
        server_.dispatcher_.dispatch(std::move(request_),
                                     [this, connection](HttpResponse response) {
                                         response_ = std::move(response);
                                         MHD_resume_connection(connection);
                                     });
        return MHD_YES;
    }

    HttpServer& server_;
    HttpRequest request_;
    std::optional<FormReader> form_;
    Bytes limit_ = kMaxRequestBody;
    Bytes received_ = 0;
    Bytes buffered_ = 0;
    bool dispatched_ = false;
    std::optional<HttpResponse> response_;
};

HttpServer::HttpServer(UniqueFd listening, HttpHandler handler, ChooseLane choose_lane,
                       MayUpload may_upload)
    : dispatcher_(std::move(handler), std::move(choose_lane)), may_upload_(std::move(may_upload)) {
    // The library closes the descriptor that it is given.
    const int own = checked(::fcntl(listening.get(), F_DUPFD_CLOEXEC, 0), "copy a socket");
    daemon_ = MHD_start_daemon(
        static_cast<unsigned>(MHD_USE_EPOLL_INTERNAL_THREAD) | MHD_ALLOW_SUSPEND_RESUME, 0, nullptr,
        nullptr, &Exchange::step, this, MHD_OPTION_LISTEN_SOCKET, own, MHD_OPTION_CONNECTION_LIMIT,
        kMostConnections, MHD_OPTION_CONNECTION_TIMEOUT, kIdleSeconds, MHD_OPTION_NOTIFY_COMPLETED,
        &Exchange::end, nullptr, MHD_OPTION_END);
    if (daemon_ == nullptr) {
        throw JudgeError(say("serve.cannot_start"));
    }
}

HttpServer::~HttpServer() {
    dispatcher_.stop();  // the library must not be stopped with a connection suspended
    for (Duration waited{}; unanswered_ != 0 && waited < kTimeToFlush; waited += 10ms) {
        std::this_thread::sleep_for(10ms);
    }
    MHD_stop_daemon(daemon_);
}

}  // namespace judge::web
