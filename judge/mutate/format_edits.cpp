// Edits of what calls such as printf() and scanf() are given.

#include <algorithm>

#include "base/strings.hpp"
#include "mutate/editor.hpp"
#include "syntax/literal.hpp"

namespace judge::mutate {
namespace {

// Any other would be undefined behaviour, which may pass by luck. Empty if the type is unknown.
std::string field_to_read(const Editor& editor, syntax::Span argument) {
    const syntax::Code& code = editor.code;
    const size_t name = argument.begin + (code.is(argument.begin, {"&"}) ? 1 : 0);
    const syntax::Variable* variable = editor.read.variable(name);
    const std::string type = variable != nullptr ? code.one_line(variable->type) : "";
    if (contains(type, "char")) {
        return name + 1 == argument.end && !variable->shape.empty() ? "%s" : "%c";
    }
    for (const auto& [word, field] : {std::pair{"double", "%lf"},
                                      {"float", "%f"},
                                      {"long long", "%lld"},
                                      {"long", "%ld"},
                                      {"short", "%hd"},
                                      {"int", "%d"}}) {
        if (contains(type, word)) {
            return field;
        }
    }
    return "";
}

void add_input_formats(Editor& editor, const syntax::FormatCall& call) {
    const auto add_as = [&](const syntax::Literal& literal) {
        editor.add(FaultKind::kFormat, Rarity::kUsual,
                   {editor.replacing(call.literal_at, literal.spelled())});
    };
    syntax::Literal bare = call.literal;
    std::ranges::fill(bare.texts, " ");
    bare.texts.back().clear();
    add_as(bare);
    bare.fields.resize(call.arguments.size(), "%d");
    bare.texts.assign(bare.fields.size() + 1, " ");
    bare.texts.back().clear();
    for (size_t i = 0; i < bare.fields.size(); ++i) {
        const std::string field = field_to_read(editor, call.arguments[i]);
        bare.fields[i] = field.empty() ? bare.fields[i] : field;
    }
    add_as(bare);
    std::ranges::replace(bare.fields, std::string("%s"), std::string("%[^\\n]"));
    add_as(bare);
}

void add_output_arguments(Editor& editor, const syntax::FormatCall& call) {
    const syntax::Code& code = editor.code;
    const std::vector<syntax::Span>& arguments = call.arguments;
    if (arguments.size() < 2 || arguments.size() != call.literal.fields.size() ||
        std::ranges::any_of(arguments, &syntax::Span::empty)) {
        return;
    }
    std::vector<Patch> reversed;
    for (size_t i = 0; i < arguments.size(); ++i) {
        reversed.push_back(
            editor.replacing(arguments[i], code.text(arguments[arguments.size() - 1 - i])));
        // A value too many. It is still worked out, as a call may do more than give it.
        syntax::Literal literal = call.literal;
        literal.fields.erase(literal.fields.begin() + static_cast<std::ptrdiff_t>(i));
        literal.texts.erase(literal.texts.begin() +
                            std::max<std::ptrdiff_t>(1, static_cast<std::ptrdiff_t>(i)));
        std::vector<Patch> fewer{editor.replacing(call.literal_at, literal.spelled()),
                                 editor.replacing({arguments[i].begin - 1, arguments[i].end}, "")};
        if (code.is(arguments[i].end - 1, {")"}) && code.is(call.literal_at - 2, {"printf"}) &&
            !editor.is_java()) {
            fewer.push_back(editor.before(call.literal_at - 2, code.one_line(arguments[i]) + ", "));
        }
        if (Edit* edit = editor.add(FaultKind::kFormat, Rarity::kFair, std::move(fewer))) {
            edit->is_of_printing = true;
        }
    }
    editor.add(FaultKind::kVariable, Rarity::kFair, std::move(reversed));
}

}  // namespace

void add_format_edits(Editor& editor) {
    for (const syntax::FormatCall& call : syntax::format_calls(editor.code)) {
        (call.is_input ? add_input_formats : add_output_arguments)(editor, call);
    }
}

}  // namespace judge::mutate
