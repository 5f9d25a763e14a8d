#include "web/http/request_parser.hpp"

#include <fcntl.h>
#include <microhttpd.h>

#include "base/strings.hpp"
#include "problem/unpacked.hpp"
#include "web/http/listener.hpp"

#include <cstring>

namespace judge::web {
namespace {

constexpr size_t kFormBufferSize = 16 * kKiB;
constexpr size_t kMostStreamedFiles = 200;  // each holds a descriptor

// Since 1.0 the library's own reader stops at the first cookie that breaks the grammar, and
// browsers send along those of every site on the same host or a parent domain.
void add_cookies(HttpRequest& request, std::string_view header) {
    const std::string lines = replace_all(header, ";", "\n");
    for (const std::string_view cookie : split_lines(lines)) {
        if (const size_t equals = cookie.find('='); equals != std::string_view::npos) {
            request.cookies.emplace(trim(cookie.substr(0, equals)),
                                    trim(cookie.substr(equals + 1)));
        }
    }
}

MHD_Result add_request_value(void* target, MHD_ValueKind kind, const char* key, size_t key_size,
                             const char* value, size_t value_size) {
    HttpRequest& request = *static_cast<HttpRequest*>(target);
    const std::string name(key, key_size);
    const std::string text = value == nullptr ? "" : std::string(value, value_size);
    if (kind == MHD_GET_ARGUMENT_KIND) {
        request.query.emplace(name, text);
    } else if (to_lower(name) == "cookie") {
        add_cookies(request, text);
    } else {
        std::string& all = request.headers[to_lower(name)];
        all += all.empty() ? text : ", " + text;
    }
    return MHD_YES;
}

}  // namespace

FormReader::FormReader(MHD_Connection* connection, HttpRequest& request, bool streams)
    : request_(request),
      spool_(streams ? problem::make_scratch_folder() : nullptr),
      parser_(nullptr, [](MHD_PostProcessor* parser) { MHD_destroy_post_processor(parser); }) {
    const auto on_piece = [](void* own, MHD_ValueKind /*kind*/, const char* key,
                             const char* file_name, const char* /*type*/, const char* /*encoding*/,
                             const char* data, std::uint64_t offset, size_t size) {
        FormReader& reader = *static_cast<FormReader*>(own);
        try {
            return reader.take(key, file_name, {data, size}, offset == 0) ? MHD_YES : MHD_NO;
        } catch (
            const std::exception&) {  // such as a full disk; it must not pass through the library
            reader.fault_ = std::current_exception();
            return MHD_NO;
        }
    };
    parser_.reset(MHD_create_post_processor(connection, kFormBufferSize, on_piece, this));
}

bool FormReader::take(const char* key, const char* file_name, std::string_view data,
                      bool is_first) {
    auto& form = request_.form;
    request_.has_too_many_fields = form.size() > kMostFormFields || files_ > kMostStreamedFiles;
    if (key == nullptr || request_.has_too_many_fields) {
        return false;
    }
    FormField& field = form[key];
    if (is_first) {
        end_streamed_file();
        const std::string name = file_name == nullptr ? "" : file_name;
        // A part may be announced with no data first.
        if (!field.file_name.empty() &&
            (field.file_name != name || !field.value.empty() || !field.streamed.empty())) {
            request_.earlier_uploads[key].push_back(std::move(field));
        }
        field = {.file_name = name};
        in_memory_ += name.size() + std::strlen(key);
    }
    if (!spool_ || field.file_name.empty() || data.empty()) {
        field.value += data;
        return !spool_ || (in_memory_ += data.size()) <= kMaxRequestBody;
    }
    if (!file_) {
        const std::filesystem::path path = *spool_ / std::to_string(++files_);
        file_ = UniqueFd(
            checked(::open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600), "keep an upload"));
        std::filesystem::remove(path);
        key_of_file_ = key;
    }
    write_all(file_.get(), data);
    return true;
}

void FormReader::end_streamed_file() {
    if (file_) {
        const Bytes size = size_of_file(file_.get());
        request_.form[key_of_file_].streamed = Blob(std::move(file_), size);
    }
}

void FormReader::add(std::string_view piece) {
    // Without a parser, it is no form by its Content-Type.
    is_sound_ = is_sound_ && parser_ &&
                MHD_post_process(parser_.get(), piece.data(), piece.size()) == MHD_YES;
}

void FormReader::finish() {
    is_sound_ = parser_ && MHD_destroy_post_processor(parser_.release()) == MHD_YES && is_sound_;
    if (fault_) {
        std::rethrow_exception(fault_);
    }
    end_streamed_file();
    if (!is_sound_) {
        request_.form.clear();
    }
}

HttpRequest read_head(MHD_Connection* connection, const std::string& method, std::string path) {
    HttpRequest request{
        .method = method == "HEAD" ? "GET" : method,
        .path = std::move(path),
        .peer = numeric_host(
            MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CLIENT_ADDRESS)->client_addr)};
    for (const MHD_ValueKind kind : {MHD_HEADER_KIND, MHD_GET_ARGUMENT_KIND}) {
        MHD_get_connection_values_n(connection, kind, add_request_value, &request);
    }
    return request;
}

}  // namespace judge::web
