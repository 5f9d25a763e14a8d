#include "report/markdown/markdown.hpp"

#include <fmt/format.h>

#include <numeric>
#include <vector>

#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "report/markdown/formulas.hpp"
#include "report/markdown/markdown_parser.hpp"
#include "report/terminal/result_view.hpp"
#include "report/terminal/table.hpp"

namespace judge::report {
namespace {

constexpr size_t kWidestAlignedTable = 500;

std::string take_rendered(char* rendered) {
    return std::unique_ptr<char, void (*)(void*)>(rendered, std::free).get();
}

std::vector<cmark_node*> children_of(cmark_node* node) {
    std::vector<cmark_node*> children;
    for (auto* child = cmark_node_first_child(node); child != nullptr;
         child = cmark_node_next(child)) {
        children.push_back(child);
    }
    return children;
}

std::string inline_text(cmark_node* parent) {
    std::string text;
    for (cmark_node* node : children_of(parent)) {
        const char* literal = cmark_node_get_literal(node);
        switch (cmark_node_get_type(node)) {
            case CMARK_NODE_SOFTBREAK:  // Chinese has no spaces between words
                text += !text.empty() && static_cast<unsigned char>(text.back()) >= 0x80 ? "" : " ";
                break;
            case CMARK_NODE_LINEBREAK:
                text += '\n';
                break;
            case CMARK_NODE_CODE:
                text.append("`").append(literal).append("`");
                break;
            case CMARK_NODE_LINK:
            case CMARK_NODE_IMAGE:
                text += inline_text(node) + " <" + cmark_node_get_url(node) + ">";
                break;
            default:
                text += literal != nullptr ? literal : inline_text(node);
        }
    }
    return text;
}

std::string render_markdown_table(const Display& display, cmark_node* node, size_t indent) {
    std::vector<std::vector<std::string>> rows;
    std::vector<size_t> widths;
    for (cmark_node* row : children_of(node)) {
        std::vector<std::string>& cells = rows.emplace_back();
        for (cmark_node* cell : children_of(row)) {
            cells.push_back(replace_all(inline_text(cell), rows.size() == 1 ? "" : "`", ""));
            widths.resize(std::max(widths.size(), cells.size()));
            widths[cells.size() - 1] =
                std::max(widths[cells.size() - 1], display_width(printable(cells.back())));
        }
    }
    // Padding every row to one huge cell would fill the screen, or the memory, with blanks.
    if (std::accumulate(widths.begin(), widths.end(), size_t{0}) > kWidestAlignedTable) {
        std::string rendered;
        for (const std::vector<std::string>& cells : rows) {
            rendered += display.paragraph(fmt::to_string(fmt::join(cells, " | ")), indent + 2);
        }
        return rendered;
    }
    std::vector<Table::Column> columns;
    for (const std::string& heading : rows.front()) {
        columns.push_back({heading});
    }
    Table table(columns);
    for (const std::vector<std::string>& row : std::span(rows).subspan(1)) {
        std::vector<Cell> cells;
        cells.reserve(row.size());
        for (const std::string& cell : row) {
            cells.push_back({cell});
        }
        table.add(cells);
    }
    return table.render(display, indent + 2);
}

std::string render_blocks(const Display& display, cmark_node* parent, size_t indent);

std::string render_list(const Display& display, cmark_node* list, size_t indent) {
    const bool numbered = cmark_node_get_list_type(list) == CMARK_ORDERED_LIST;
    int number = cmark_node_get_list_start(list);
    std::string rendered;
    for (cmark_node* item : children_of(list)) {
        const std::string lead =
            std::string(indent, ' ') + (numbered ? std::to_string(number++) + ". " : "- ");
        const std::string body = render_blocks(display, item, lead.size());
        const bool indented = body.starts_with(std::string(lead.size(), ' '));
        rendered.append(lead).append(indented ? body.substr(lead.size()) : "\n" + body);
    }
    return rendered;
}

std::string render_block(const Display& display, cmark_node* node, size_t indent) {
    switch (cmark_node_get_type(node)) {
        case CMARK_NODE_HEADING:
            return display.paragraph(
                inline_text(node), indent,
                cmark_node_get_heading_level(node) <= 2 ? Style::kAccent : Style::kBold);
        case CMARK_NODE_PARAGRAPH:
            return display.paragraph(inline_text(node), indent);
        case CMARK_NODE_CODE_BLOCK:
        case CMARK_NODE_HTML_BLOCK:
            return Display().paragraph(cmark_node_get_literal(node), indent + 4);
        case CMARK_NODE_LIST:
            return render_list(display, node, indent);
        default:
            return std::string_view(cmark_node_get_type_string(node)) == "table"
                       ? render_markdown_table(display, node, indent)
                       : render_blocks(display, node, indent + 2);
    }
}

std::string render_blocks(const Display& display, cmark_node* parent, size_t indent) {
    std::vector<std::string> blocks;
    for (cmark_node* node : children_of(parent)) {
        blocks.push_back(render_block(display, node, indent));
    }
    return join_pieces(blocks);
}

}  // namespace

std::string markdown_code(std::string_view bytes) {
    // These two would end the code or the cell.
    const std::string text =
        replace_all(replace_all(printable_line(bytes), "`", "\\x60"), "|", "\\x7c");
    return text.empty() ? "" : "`" + text + "`";
}

std::string markdown_code_block(std::string_view bytes) {
    const std::string text = printable(bytes);
    std::string fence = "```";
    while (contains(text, fence)) {
        fence += fence;
    }
    return fence + "\n" + text + (text.empty() || text.ends_with('\n') ? "" : "\n") + fence + "\n";
}

std::string render_markdown(const Display& display, std::string_view markdown) {
    return render_blocks(display, parse_markdown(markdown).get(), 0);
}

std::string markdown_html(const MarkdownTree& tree) {
    return take_rendered(cmark_render_html(tree.get(), CMARK_OPT_DEFAULT, nullptr));
}

std::string markdown_tex(std::string_view markdown) {
    const auto as_tex = [](const MarkdownTree& tree) {
        return take_rendered(cmark_render_latex(tree.get(), CMARK_OPT_DEFAULT, 0));
    };
    return render_with_formulas(markdown, as_tex, [](const std::string& tex) { return tex; });
}

}  // namespace judge::report
