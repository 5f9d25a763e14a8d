#include "web/pages/kept_upload.hpp"

namespace judge::web {
namespace {

// Only the session that sent a file can name it.
std::string key_of_upload(const RequestContext& context, const std::string& token) {
    return "passing/upload/" + key_of(context.secret, token);
}

// Without a name if it is kept no longer.
FormField kept_under(const RequestContext& context, const std::string& token) {
    const std::optional<std::string> packed = context.site.store.get(key_of_upload(context, token));
    if (!packed) {
        return {};
    }
    const Json kept = unpack_json(*packed);
    return {kept.at("bytes"), kept.at("name")};
}

Json keep_upload(const RequestContext& context, const FormField& file) {
    const std::string token = key_of(file.file_name, file.value);
    context.site.store.put(key_of_upload(context, token),
                           pack_json({{"bytes", file.value}, {"name", file.file_name}}),
                           time_now() + 1h);
    return {{"token", token}, {"file_name", file.file_name}};
}

FormField file_or_none(const RequestContext& context) {
    FormField file = context.upload("file");
    return file.file_name.empty() ? kept_under(context, context.field("kept_file")) : file;
}

std::vector<FormField> chosen_and_kept(const RequestContext& context) {
    std::vector<FormField> files = context.uploads("files");
    for (const auto& [name, token] : context.request.form) {
        if (!name.starts_with("kept-")) {
            continue;
        }
        FormField kept = kept_under(context, token.value);
        if (std::ranges::count(files, kept.file_name, &FormField::file_name) == 0) {
            files.push_back(std::move(kept));
        }
    }
    return files;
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
    return file.file_name.empty() ? Json(false) : keep_upload(context, file);
}

std::vector<FormField> sent_files(const RequestContext& context) {
    std::vector<FormField> files = chosen_and_kept(context);
    if (std::ranges::count(files, "", &FormField::file_name) != 0) {
        throw UserError(say("upload.gone"));
    }
    return files;
}

Json keep_files(const RequestContext& context) {
    Json kept = Json::array();
    for (const FormField& file : chosen_and_kept(context)) {
        if (!file.file_name.empty()) {
            kept.push_back(keep_upload(context, file));
        }
    }
    return kept;
}

}  // namespace judge::web
