#include <fmt/format.h>
#include <sodium.h>

#include "base/strings.hpp"
#include "exchange/import/fps_parts.hpp"
#include "report/markdown/markdown.hpp"

namespace judge::exchange {
namespace {

// The names of the images' files, by their addresses.
using FpsImages = std::map<std::string, std::string>;

std::string image_markdown(std::string_view tag, const FpsImages& images) {
    const size_t source = tag.find("src=");
    if (source == std::string_view::npos) {
        return "";
    }
    const std::string_view rest = tag.substr(source + 5);
    const std::string url(rest.substr(0, rest.find_first_of("\"'")));
    const auto image = images.find(url);
    return "![](" + (image == images.end() ? url : image->second) + ")";
}

// Markdown reads HTML's entities itself, so only the tags need changing.
std::string without_tags(std::string_view html, const FpsImages& images) {
    const std::map<std::string, std::string> marks{{"p", "\n\n"},  {"/p", "\n\n"}, {"div", "\n\n"},
                                                   {"br", "\n\n"}, {"tr", "\n\n"}, {"td", " "},
                                                   {"li", "\n- "}, {"sup", "^("},  {"/sup", ")"},
                                                   {"sub", "_("},  {"/sub", ")"}};
    const size_t tagless_tail = html.size() - (html.rfind('>') + 1);
    std::string text;
    while (!html.empty()) {
        const char first = html.front();
        if (first == '<' && html.size() > tagless_tail &&
            (html[1] == '/' || (to_lower(html[1]) >= 'a' && to_lower(html[1]) <= 'z'))) {
            const std::string_view tag = html.substr(0, html.find('>') + 1);
            const std::string name = to_lower(tag.substr(1, tag.find_first_of(" />\n", 2) - 1));
            text += name == "img"          ? image_markdown(tag, images)
                    : marks.contains(name) ? marks.at(name)
                                           : "";
            html.remove_prefix(tag.size());
            continue;
        }
        if (!is_blank(first) || (!text.empty() && !text.ends_with('\n'))) {
            text += first == '<' ? "&lt;" : first == '*' ? "\\*" : html.substr(0, 1);
        }
        html.remove_prefix(1);
    }
    return std::string(trim(text));
}

std::string from_base64(std::string_view text) {
    std::string bytes(text.size(), '\0');
    size_t size = 0;
    const int status =
        sodium_base642bin(reinterpret_cast<unsigned char*>(bytes.data()), bytes.size(), text.data(),
                          text.size(), " \t\r\n", &size, nullptr, sodium_base64_VARIANT_ORIGINAL);
    return bytes.substr(0, status == 0 ? size : 0);
}

std::string unjudged_samples(const pugi::xml_node& item, const Problem& problem) {
    const bool has_first = problem.groups.front().name == problem::kSampleGroup;
    std::string text;
    for (const pugi::xml_node part : item.children()) {
        const std::string_view tag = part.name();
        if ((tag != "sample_input" && tag != "sample_output") ||
            (has_first && !part.previous_sibling(part.name()))) {
            continue;
        }
        if (const std::string sample = fps_text(part); !trim(sample).empty()) {
            text +=
                tag == "sample_input" ? "\n\n## Example input\n\n" : "\n\n## Example output\n\n";
            text += trim(report::markdown_code_block(sample));
        }
    }
    return text;
}

}  // namespace

std::string fps_statement(const ImportJob& job, const pugi::xml_node& item,
                          const Problem& problem) {
    FpsImages images;
    for (const pugi::xml_node image : item.children("img")) {
        const std::string url(trim(fps_text(image.child("src"))));
        const std::string name = fmt::format("image-{}{}", images.size() + 1,
                                             fs::path(url).extension().string().substr(0, 5));
        if (images.emplace(url, name).second) {
            job.keep(problem.id + "/" + name, from_base64(fps_text(image.child("base64"))));
        }
    }
    const auto section = [&](const char* tag, const std::string& heading) {
        const std::string text = without_tags(fps_text(item.child(tag)), images);
        return text.empty() ? "" : "\n\n## " + heading + "\n\n" + text;
    };
    return without_tags(fps_text(item.child("description")), images) + section("input", "Input") +
           section("output", "Output") + unjudged_samples(item, problem) + section("hint", "Hint") +
           section("source", "Source");
}

}  // namespace judge::exchange
