#include "web/http/request_parser.hpp"

#include <microhttpd.h>

#include "base/strings.hpp"
#include "web/http/listener.hpp"

namespace judge::web {
namespace {

constexpr size_t kFormBufferSize = 16 * kKiB;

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

MHD_Result add_form_piece(void* target, MHD_ValueKind /*kind*/, const char* key,
                          const char* file_name, const char* /*type*/, const char* /*encoding*/,
                          const char* data, std::uint64_t offset, size_t size) {
    HttpRequest& request = *static_cast<HttpRequest*>(target);
    auto& form = request.form;
    request.has_too_many_fields = form.size() > kMostFormFields;
    if (key == nullptr || request.has_too_many_fields) {
        return MHD_NO;
    }
    FormField& field = form[key];
    if (offset == 0) {
        const std::string name = file_name == nullptr ? "" : file_name;
        // A part may be announced with no data first.
        if (!field.file_name.empty() && (field.file_name != name || !field.value.empty())) {
            request.earlier_uploads[key].push_back(std::move(field));
        }
        field = {.file_name = name};
    }
    field.value += std::string_view(data, size);
    return MHD_YES;
}

void read_form(MHD_Connection* connection, HttpRequest& request) {
    MHD_PostProcessor* parser =
        MHD_create_post_processor(connection, kFormBufferSize, add_form_piece, &request);
    if (parser == nullptr) {
        return;  // by its Content-Type it is no form
    }
    const MHD_Result parsed = MHD_post_process(parser, request.body.data(), request.body.size());
    if (MHD_destroy_post_processor(parser) != MHD_YES || parsed != MHD_YES) {
        request.form.clear();
    }
}

}  // namespace

HttpRequest read_request(MHD_Connection* connection, const std::string& method, std::string path,
                         std::string body) {
    HttpRequest request{
        .method = method == "HEAD" ? "GET" : method,
        .path = std::move(path),
        .body = std::move(body),
        .peer = numeric_host(
            MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CLIENT_ADDRESS)->client_addr)};
    for (const MHD_ValueKind kind : {MHD_HEADER_KIND, MHD_GET_ARGUMENT_KIND}) {
        MHD_get_connection_values_n(connection, kind, add_request_value, &request);
    }
    if (!request.body.empty()) {
        read_form(connection, request);
    }
    return request;
}

}  // namespace judge::web
