#include "web/pages/kept_upload.hpp"

namespace judge::web {
namespace {

// Only the session that sent a file can name it.
std::string key_of_upload(const RequestContext& context, const std::string& token) {
    return "passing/upload/" + key_of(context.secret, token);
}

FormField file_or_none(const RequestContext& context) {
    if (FormField file = context.upload("file"); !file.file_name.empty()) {
        return file;
    }
    const std::optional<std::string> packed =
        context.site.store.get(key_of_upload(context, context.field("kept_file")));
    if (!packed) {
        return {};
    }
    const Json kept = unpack_json(*packed);
    return {kept.at("bytes"), kept.at("name")};
}

}  // namespace

FormField sent_file(const RequestContext& context) {
    FormField file = file_or_none(context);
    if (file.file_name.empty() && !context.field("kept_file").empty()) {
        throw UserError(say("upload.gone"));
    }
    return file;
}

Json keep_file(const RequestContext& context) {
    const FormField file = file_or_none(context);
    if (file.file_name.empty()) {
        return false;
    }
    const std::string token = key_of(file.file_name, file.value);
    context.site.store.put(key_of_upload(context, token),
                           pack_json({{"bytes", file.value}, {"name", file.file_name}}),
                           time_now() + 1h);
    return {{"token", token}, {"file_name", file.file_name}};
}

}  // namespace judge::web
