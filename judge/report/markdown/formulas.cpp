#include "report/markdown/formulas.hpp"

#include <charconv>

#include "base/strings.hpp"

namespace judge::report {
namespace {

constexpr size_t kLongestFormula = 2000;
// Characters of private use.
constexpr const char* kTakenOut = "\uE000";
constexpr const char* kInText = "\uE001";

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

// `replace` is also given all that comes before the formula.
template <typename Replace>
std::string replace_formulas(std::string_view markdown, Replace replace) {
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
        result +=
            formula == 0 ? std::string(piece) : replace(replace_all(piece, "\n", " "), result);
        markdown.remove_prefix(piece.size());
    }
    return result;
}

// A mark with no formula's number after it was written as a character reference, and stays.
std::string put_back(std::string_view text, std::string_view mark,
                     const std::vector<std::string>& formulas,
                     const std::function<std::string(const std::string&)>& render) {
    std::string whole;
    for (size_t at = text.find(mark); at != std::string_view::npos; at = text.find(mark)) {
        whole += text.substr(0, at);
        text.remove_prefix(at + mark.size());
        size_t number = formulas.size();
        const char* end = std::from_chars(text.begin(), text.end(), number).ptr;
        const std::string_view rest(end, text.end());
        const bool is_formula = number < formulas.size() && rest.starts_with(mark);
        whole += is_formula ? render(formulas[number]) : std::string(mark);
        text = is_formula ? rest.substr(mark.size()) : text;
    }
    return whole.append(text);
}

}  // namespace

std::string with_formulas_as_code(std::string_view markdown) {
    return replace_formulas(markdown, [](const std::string& tex, std::string_view before) {
        // In a table, a bar would end the cell.
        const bool is_in_table = before.substr(before.rfind('\n') + 1).starts_with('|');
        return (before.ends_with('`') ? " `" : "`") +
               (is_in_table ? replace_all(tex, "|", "\\|") : tex) + "`";
    });
}

// A table's cell may hold text, but no node that is passed through unchanged. So each formula is a
// number between two marks until the rest is rendered.
std::string render_with_formulas(
    std::string_view markdown, const std::function<std::string(const MarkdownTree&)>& render_tree,
    const std::function<std::string(const std::string&)>& render_formula) {
    std::vector<std::string> formulas;
    const MarkdownTree tree = parse_markdown(
        replace_formulas(replace_all(replace_all(markdown, kTakenOut, "\uFFFD"), kInText, "\uFFFD"),
                         [&](const std::string& tex, std::string_view /*before*/) {
                             formulas.push_back(tex);
                             return kTakenOut + std::to_string(formulas.size() - 1) + kTakenOut;
                         }));
    for (cmark_node* node : nodes_of_type(tree, CMARK_NODE_TEXT)) {
        const std::string text = replace_all(cmark_node_get_literal(node), kInText, "");
        cmark_node_set_literal(
            node, (describes_image(node) ? put_back(text, kTakenOut, formulas, std::identity())
                                         : replace_all(text, kTakenOut, kInText))
                      .c_str());
    }
    // What is left is in a link's title or the like, where no markup may go.
    const std::string rendered = put_back(render_tree(tree), kTakenOut, formulas,
                                          [](const std::string& /*tex*/) { return std::string(); });
    return put_back(rendered, kInText, formulas, render_formula);
}

}  // namespace judge::report
