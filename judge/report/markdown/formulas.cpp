#include "report/markdown/formulas.hpp"

#include "base/strings.hpp"

namespace judge::report {
namespace {

constexpr size_t kLongestFormula = 2000;

// Of the code that the text starts with, fenced or not. Unclosed backticks are only themselves.
size_t code_length(std::string_view text, bool starts_line) {
    const size_t ticks = std::min(text.find_first_not_of(text.front()), text.size());
    const bool is_fence = starts_line && ticks >= 3;
    if (text.front() == '~' && !is_fence) {
        return ticks;
    }
    const std::string closer = (is_fence ? "\n" : "") + std::string(ticks, text.front());
    const size_t end = text.substr(0, is_fence ? text.size() : kLongestFormula).find(closer, ticks);
    return end != std::string_view::npos ? end + closer.size() : is_fence ? text.size() : ticks;
}

// 0 if the text starts with none.
size_t formula_length(std::string_view text) {
    text = text.substr(0, kLongestFormula);
    text = text.substr(0, std::min(text.find("\n\n"), text.find('`')));
    if (text.starts_with("$$")) {
        const size_t end = text.find("$$", 3);
        return end == std::string_view::npos ? 0 : end + 2;
    }
    size_t end = text.find('$', 1);
    while (end != std::string_view::npos && text[end - 1] == '\\') {
        end = text.find('$', end + 1);
    }
    if (end == std::string_view::npos || (end + 1 < text.size() && is_digit(text[end + 1]))) {
        return 0;
    }
    const bool is_padded = is_blank(text[1]) || is_blank(text[end - 1]);
    return !is_padded || text.substr(0, end).find_first_of("\\^_") != std::string_view::npos
               ? end + 1
               : 0;
}

// That becomes an attribute, which can hold no markup.
bool describes_image(cmark_node* node) {
    while (node != nullptr && cmark_node_get_type(node) != CMARK_NODE_IMAGE) {
        node = cmark_node_parent(node);
    }
    return node != nullptr;
}

}  // namespace

std::string with_formulas_as_code(std::string_view markdown, std::string_view mark) {
    std::string result;
    while (!markdown.empty()) {
        const bool starts_line = result.empty() || result.ends_with('\n');
        const char first = markdown.front();
        const size_t formula = first == '$' ? formula_length(markdown) : 0;
        const size_t length = formula != 0                   ? formula
                              : first == '`' || first == '~' ? code_length(markdown, starts_line)
                              : starts_line && markdown.starts_with("    ") ? markdown.find('\n')
                              : first == '\\'                               ? 2
                                                                            : 1;
        const std::string_view piece = markdown.substr(0, length);
        result += formula == 0 ? std::string(piece)
                               : (result.ends_with('`') ? " `" : "`") + std::string(mark) +
                                     replace_all(piece, "\n", " ") + "`";
        markdown.remove_prefix(piece.size());
    }
    return result;
}

// A table's cell may hold text, but no node that is passed through unchanged. So a mark stands for
// each formula until the rest is rendered.
std::string render_with_formulas(
    std::string_view markdown, const std::function<std::string(const MarkdownTree&)>& render_tree,
    const std::function<std::string(const std::string&)>& render_formula) {
    const std::string mark = "\uE000";  // of private use
    const MarkdownTree tree =
        parse_markdown(with_formulas_as_code(replace_all(markdown, mark, "\uFFFD"), mark));
    std::vector<std::string> formulas;
    for (cmark_node* code : nodes_of_type(tree, CMARK_NODE_CODE)) {
        if (const std::string text = cmark_node_get_literal(code); text.starts_with(mark)) {
            const std::string tex = text.substr(mark.size());
            const bool is_plain = describes_image(code);
            cmark_node* stand_in = cmark_node_new(CMARK_NODE_TEXT);
            cmark_node_set_literal(stand_in, (is_plain ? tex : mark).c_str());
            cmark_node_free(cmark_node_replace(code, stand_in) != 0 ? code : stand_in);
            if (!is_plain) {
                formulas.push_back(render_formula(tex));
            }
        }
    }
    const std::string rendered = render_tree(tree);
    std::string whole;
    size_t done = 0;
    for (const std::string& formula : formulas) {
        const size_t at = rendered.find(mark, done);
        if (at != std::string::npos) {
            whole.append(rendered, done, at - done).append(formula);
            done = at + mark.size();
        }
    }
    return whole.append(rendered, done);
}

}  // namespace judge::report
