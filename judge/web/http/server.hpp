#pragma once

#include <atomic>

#include "base/fd.hpp"
#include "web/http/dispatcher.hpp"

struct MHD_Daemon;

namespace judge::web {

// Serves HTTP until it is destroyed. One thread tends all connections, and never runs the handler.
class HttpServer {
public:
    HttpServer(UniqueFd listening, HttpHandler handler, ChooseLane choose_lane,
               MayUpload may_upload = {});
    ~HttpServer();

private:
    class Exchange;

    Dispatcher dispatcher_;
    const MayUpload may_upload_;
    std::atomic<size_t> unanswered_ = 0;  // requests that have come whole
    Bytes buffered_ = 0;                  // of all bodies
    MHD_Daemon* daemon_ = nullptr;
};

}  // namespace judge::web
