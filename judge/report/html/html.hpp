#pragma once

// Pages are made from the Mustache templates in report/templates, which are built into the program.

#include <string>
#include <string_view>

#include "base/json.hpp"
#include "base/resources.hpp"

namespace judge::report {

// Fills in templates/NAME.html. In a template,
//   {{key}}     is a value as text, whatever its bytes; null and "" count as false in a section
//   {{{key}}}   is HTML that another template made
//   {{@key}}    is a message of the catalogues
//   {{>name}}   is another template
std::string render_template(std::string_view name, const Json& data, Locale locale);
// The same, from another module's templates.
std::string render_template(Resources templates, std::string_view name, const Json& data,
                            Locale locale);

// It holds its stylesheet, and forbids itself to load anything.
struct Page {
    Text title;
    std::string body;  // HTML
    // The script is a module, and the only one that may run.
    std::string more_style;
    std::string script;
};
std::string render_page(const Page& page, Locale locale);

// The one that all pages share. No template has a style attribute or code of its own.
std::string_view stylesheet();

std::string data_url(std::string_view media_type, std::string_view bytes);
// For <img>, in which an SVG can run no script and load nothing.
std::string svg_data_url(std::string_view svg);

}  // namespace judge::report
