#include "syntax/literal.hpp"

#include "base/strings.hpp"

namespace judge::syntax {
namespace {

// 0 if the text starts with no field.
size_t size_of_field(std::string_view text, bool has_brace_fields) {
    if (has_brace_fields && text.starts_with('{')) {
        return text.find('}') + 1;
    }
    if (!text.starts_with('%')) {
        return 0;
    }
    const size_t letter = text.find_first_not_of("-+#0123456789.*lhLz", 1);
    return letter < text.size() && contains("diufFeEgGxXocs", text.substr(letter, 1)) ? letter + 1
                                                                                      : 0;
}

}  // namespace

std::optional<Literal> Literal::at(const Code& code, size_t at) {
    std::string_view text = code[at];
    const bool is_python = code.dialect() == CodeDialect::kPython;
    if (!code.is(at, Lexeme::Kind::kString) || text.size() < 2 || text.front() != text.back() ||
        (text.front() != '"' && !is_python) || (text.size() > 2 && text[1] == text[0])) {
        return std::nullopt;
    }
    Literal literal{.quote = text.front(), .texts = {""}};
    for (text = text.substr(1, text.size() - 2); !text.empty();) {
        const size_t size = size_of_field(text, is_python);
        if (size != 0) {
            literal.fields.emplace_back(text.substr(0, size));
            literal.texts.emplace_back();
            text.remove_prefix(size);
        } else {
            const std::string_view unit =
                text.substr(0, text.starts_with('\\') || text.starts_with("%%") ? 2 : 1);
            literal.texts.back() += unit;
            text.remove_prefix(unit.size());
        }
    }
    return literal;
}

std::string Literal::spelled() const {
    std::string text = quote + texts.front();
    for (size_t i = 0; i < fields.size(); ++i) {
        text += fields[i] + texts[i + 1];
    }
    return text + quote;
}

std::string Literal::printed() const {
    std::string all;
    for (const std::string& text : texts) {
        all +=
            replace_all(replace_all(replace_all(text, "\\n", "\n"), "\\t", "\t"), "%n", "\n") + " ";
    }
    return all;
}

std::string escaped_for_literal(std::string_view text, bool is_format) {
    std::string escaped;
    for (const char c : text) {
        if (c == '\t') {
            escaped += "\\t";
            continue;
        }
        if (c == '\\' || c == '"' || c == '\'') {
            escaped += '\\';
        } else if (c == '%' && is_format) {
            escaped += '%';
        }
        escaped += static_cast<unsigned char>(c) < ' ' ? ' ' : c;
    }
    return escaped;
}

std::vector<FormatCall> format_calls(const Code& code) {
    std::vector<FormatCall> calls;
    for (size_t at = 0; at < code.size(); ++at) {
        if (!code.is(at, {"printf", "scanf"}) || !code.is(at + 1, {"("})) {
            continue;
        }
        const std::vector<Span> arguments = code.split(code.inside(at + 1), ",");
        if (std::optional<Literal> literal = Literal::at(code, at + 2);
            literal && arguments.front().size() == 1) {
            calls.push_back({at + 2,
                             std::move(*literal),
                             {arguments.begin() + 1, arguments.end()},
                             code.is(at, {"scanf"})});
        }
    }
    return calls;
}

}  // namespace judge::syntax
