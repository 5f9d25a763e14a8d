#include "report/html/html.hpp"

#include <sodium/crypto_hash_sha256.h>
#include <sodium/utils.h>

#include <kainjow/mustache.hpp>

#include <array>
#include <map>

#include "base/hash.hpp"
#include "base/unicode.hpp"

namespace judge::report {

Resources page_templates();

namespace {

namespace mustache = kainjow::mustache;

std::string template_text(Resources templates, std::string_view name) {
    return std::string(find_resource(templates, std::string(name) + ".html"));
}

mustache::data template_data(const Json& json) {
    if (json.is_object()) {
        mustache::data object;
        for (const auto& [key, value] : json.items()) {
            object[key] = template_data(value);
        }
        return object;
    }
    if (json.is_array()) {
        mustache::data list(mustache::data::type::list);
        for (const Json& item : json) {
            list.push_back(template_data(item));
        }
        return list;
    }
    if (json.is_boolean() || json.is_null()) {
        return {json == true};
    }
    const std::string text = json.is_string() ? json.get<std::string>() : json.dump();
    return text.empty() ? mustache::data(false) : mustache::data(text);
}

// Adds the catalogues and the other templates to the data.
class TemplateScope : public mustache::context<std::string> {
public:
    TemplateScope(Resources templates, const mustache::data& data, Locale locale)
        : context(&data), templates_(templates), locale_(locale) {}

    const mustache::data* get(const std::string& name) const override {
        return name.starts_with('@') ? keep(name, say(name.substr(1)).in(locale_))
                                     : context::get(name);
    }
    const mustache::data* get_partial(const std::string& name) const override {
        return keep(name, template_text(templates_, name));
    }

private:
    const mustache::data* keep(const std::string& name, const std::string& text) const {
        return &kept_.try_emplace(name, text).first->second;
    }

    Resources templates_;
    Locale locale_;
    mutable std::map<std::string, mustache::data> kept_;
};

}  // namespace

std::string render_template(std::string_view name, const Json& data, Locale locale) {
    return render_template(page_templates(), name, data, locale);
}

std::string render_template(Resources templates, std::string_view name, const Json& data,
                            Locale locale) {
    mustache::mustache pattern(template_text(templates, name));
    pattern.set_custom_escape(
        [](const std::string& bytes) { return mustache::html_escape(printable(bytes)); });
    const mustache::data values = template_data(data);
    TemplateScope scope(templates, values, locale);
    std::string html = pattern.render(scope);
    if (!pattern.is_valid()) {
        throw std::logic_error("template " + std::string(name) + ": " + pattern.error_message());
    }
    return html;
}

std::string render_page(const Page& page, Locale locale) {
    return render_template("page",
                           {{"lang", code_of(locale)},
                            {"title", page.title.in(locale)},
                            {"body", page.body},
                            {"stylesheet", std::string(stylesheet()) + page.more_style},
                            {"script", page.script},
                            {"script_hash", base64_of(sha256_of(page.script))}},
                           locale);
}

std::string_view stylesheet() {
    return find_resource(page_templates(), "style.css");
}

std::string data_url(std::string_view media_type, std::string_view bytes) {
    return "data:" + std::string(media_type) + ";base64," + base64_of(bytes);
}

std::string svg_data_url(std::string_view svg) {
    return data_url("image/svg+xml", svg);
}

}  // namespace judge::report
