#include "report/markdown.hpp"

#include <cmark-gfm-core-extensions.h>
#include <cmark-gfm.h>

#include <memory>
#include <mutex>
#include <vector>

#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "report/result_view.hpp"
#include "report/table.hpp"

namespace judge {
namespace {

std::unique_ptr<cmark_node, void (*)(cmark_node*)> parse_markdown(std::string_view markdown) {
    // The library keeps its extensions in globals, with no lock of its own.
    static std::mutex one_at_a_time;
    const std::lock_guard lock(one_at_a_time);
    cmark_gfm_core_extensions_ensure_registered();
    const std::unique_ptr<cmark_parser, void (*)(cmark_parser*)> parser(
        cmark_parser_new(CMARK_OPT_DEFAULT), cmark_parser_free);
    cmark_parser_attach_syntax_extension(parser.get(), cmark_find_syntax_extension("table"));
    cmark_parser_feed(parser.get(), markdown.data(), markdown.size());
    return {cmark_parser_finish(parser.get()), cmark_node_free};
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
    const std::vector<cmark_node*> rows = children_of(node);
    std::vector<Table::Column> columns;
    for (cmark_node* cell : children_of(rows.front())) {
        columns.push_back({inline_text(cell)});
    }
    Table table(columns);
    for (cmark_node* row : std::span(rows).subspan(1)) {
        std::vector<Cell> cells;
        for (cmark_node* cell : children_of(row)) {
            cells.push_back({replace_all(inline_text(cell), "`", "")});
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

std::string markdown_html(std::string_view markdown) {
    const std::unique_ptr<char, void (*)(void*)> html(
        cmark_render_html(parse_markdown(markdown).get(), CMARK_OPT_DEFAULT, nullptr), std::free);
    return html.get();
}

}  // namespace judge
