#include "report/html/statement_html.hpp"

#include "base/encoding.hpp"
#include "base/error.hpp"
#include "base/strings.hpp"
#include "report/html/html.hpp"
#include "report/markdown/formulas.hpp"
#include "report/markdown/markdown.hpp"
#include "report/markdown/markdown_parser.hpp"
#include "report/statement.hpp"

namespace judge::report {
namespace {

constexpr Bytes kMostImageBytes = 8 * kMiB;

// Empty for any other file, which may be a test.
std::string image_type(const fs::path& file) {
    const std::map<std::string, std::string> types{{".png", "png"},   {".jpg", "jpeg"},
                                                   {".jpeg", "jpeg"}, {".gif", "gif"},
                                                   {".webp", "webp"}, {".svg", "svg+xml"}};
    const auto type = types.find(to_lower(file.extension().string()));
    return type == types.end() ? "" : "image/" + type->second;
}

fs::path find_image(const Problem& problem, const std::string& name) {
    for (const char* folder : {"", "statement", "problem_statement", "additional_file"}) {
        for (const char* ending : {"", ".png", ".jpg"}) {  // TeX leaves it out
            std::error_code missing;
            fs::path file = fs::canonical(problem.folder / folder / (name + ending), missing);
            if (!missing && !image_type(file).empty() && fs::is_regular_file(file) &&
                is_within(file, fs::canonical(problem.folder))) {
                return file;
            }
        }
    }
    return {};
}

struct LinkedImage : StatementImage {  // with no file if it is none of the problem's
    cmark_node* node = nullptr;
    bool is_shown = false;  // it has a file, for which there is still room
};

std::vector<LinkedImage> linked_images(const Problem& problem, const MarkdownTree& tree) {
    std::vector<LinkedImage> images;
    Bytes total = 0;
    for (cmark_node* node : nodes_of_type(tree, CMARK_NODE_IMAGE)) {
        const std::string name = cmark_node_get_url(node);
        const fs::path file = find_image(problem, name);
        images.push_back({{name, file},
                          node,
                          !file.empty() && (total += fs::file_size(file)) <= kMostImageBytes});
    }
    return images;
}

std::string html_with_images(const Problem& problem, const MarkdownTree& tree) {
    // The library would drop an SVG's data URL, so each is put in afterwards.
    std::vector<std::string> urls;
    for (const LinkedImage& image : linked_images(problem, tree)) {
        if (image.is_shown) {
            cmark_node_set_url(image.node, ("image-" + std::to_string(urls.size())).c_str());
            urls.push_back(
                data_url(image_type(image.file), open_file(image.file, kMostImageBytes).text()));
        }
    }
    std::string html = markdown_html(tree);
    for (size_t i = 0; i < urls.size(); ++i) {
        html = replace_all(html, "<img src=\"image-" + std::to_string(i) + '"',
                           "<img src=\"" + urls[i] + '"');
    }
    return html;
}

}  // namespace

Problem with_statement_faults(Problem problem, const Languages& languages) {
    try {
        for (const auto& [locale, source] : problem.statements) {
            try {
                decode_text(statement_pattern(problem, locale), "", "");
            } catch (const UserError&) {
                problem.warnings.push_back(say("check.not_utf8", source.file.filename().string()));
            }
            for (const Text& warning :
                 images_not_shown(problem, statement_markdown(problem, languages, locale, ""))) {
                if (std::ranges::count(problem.warnings, warning.english(), &Text::english) == 0) {
                    problem.warnings.push_back(warning);
                }
            }
        }
    } catch (const JudgeError& error) {
        problem.faults.push_back(error.text());
    }
    return problem;
}

std::vector<StatementImage> images_in(const Problem& problem, std::string_view markdown) {
    std::vector<StatementImage> images;
    const MarkdownTree tree = parse_markdown(with_formulas_as_code(markdown));
    for (const LinkedImage& image : linked_images(problem, tree)) {
        if (!image.file.empty()) {
            images.push_back({image.name, image.file});
        }
    }
    return images;
}

std::vector<Text> images_not_shown(const Problem& problem, std::string_view markdown) {
    std::vector<Text> warnings;
    const MarkdownTree tree = parse_markdown(with_formulas_as_code(markdown));
    for (const LinkedImage& image : linked_images(problem, tree)) {
        if (image.file.empty() && !image.name.starts_with("data:image/")) {
            warnings.push_back(say("statement.no_image", image.name));
        } else if (!image.file.empty() && !image.is_shown) {
            warnings.push_back(
                say("statement.large_images", image.name, format_size(kMostImageBytes)));
        }
    }
    return warnings;
}

std::string statement_as_html(const Problem& problem, std::string_view markdown) {
    return render_with_formulas(
        markdown, [&](const MarkdownTree& tree) { return html_with_images(problem, tree); },
        [](const std::string& tex) {
            return "<span class=\"math\">" +
                   replace_all(replace_all(tex, "&", "&amp;"), "<", "&lt;") + "</span>";
        });
}

}  // namespace judge::report
