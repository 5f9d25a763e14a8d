#pragma once

#include "web/http/http.hpp"

#include <exception>
#include <filesystem>
#include <memory>

struct MHD_Connection;
struct MHD_PostProcessor;

namespace judge::web {

// With no body yet.
HttpRequest read_head(MHD_Connection* connection, const std::string& method, std::string path);

// Fills in the form of a request, from its body in pieces.
class FormReader {
public:
    // If it `streams`, files go to disk, and only the other fields count towards kMaxRequestBody.
    FormReader(MHD_Connection* connection, HttpRequest& request, bool streams);

    void add(std::string_view piece);
    // A body that claims to be a form and is none leaves the form empty.
    void finish();

private:
    bool take(const char* key, const char* file_name, std::string_view data, bool is_first);
    void end_streamed_file();

    HttpRequest& request_;
    std::shared_ptr<const std::filesystem::path> spool_;  // null unless it streams
    UniqueFd file_;
    std::string key_of_file_;
    size_t files_ = 0;
    Bytes in_memory_ = 0;
    bool is_sound_ = true;
    std::exception_ptr fault_;
    std::unique_ptr<MHD_PostProcessor, void (*)(MHD_PostProcessor*)>
        parser_;  // last, as its end may call take()
};

}  // namespace judge::web
