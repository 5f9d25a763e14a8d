// Edits of types, sizes, first values and macros. A compiled language needs a build for each.

#include <algorithm>

#include "base/strings.hpp"
#include "mutate/editor.hpp"
#include "mutate/swaps.hpp"
#include "syntax/literal.hpp"

namespace judge::mutate {
namespace {

constexpr const char* kAmpleSize = "1000100";
constexpr const char* kAmpleSide = "2100";

struct NumberType {
    std::string name;
    std::string read_as;
    std::string printed_as;
};

class DeclarationEditor {
public:
    explicit DeclarationEditor(Editor& editor)
        : editor_(editor), code_(editor.code), calls_(syntax::format_calls(code_)) {}

    void add_all() {
        for (const syntax::Variable& variable : editor_.read.variables) {
            add_types(variable.type, &variable);
            add_sized_types(variable.type);
            add_first_value(variable);
            add_sizes(variable);
        }
        for (const syntax::CodeStatement& statement : editor_.read.statements) {
            if (statement.kind == syntax::CodeStatement::Kind::kFunction &&
                statement.head.begin > statement.span.begin + 2 &&
                !code_.is(statement.head.begin - 2, {"main"})) {
                add_types({statement.span.begin, statement.head.begin - 2}, nullptr);
            }
        }
        add_macro_values();
    }

private:
    // The last run of words that names a number's type, so that of a container's elements too.
    syntax::Span number_type_in(syntax::Span type) const {
        const auto is_word = [&](size_t at) {
            return code_.is(at, {"int", "long", "short", "char", "byte", "unsigned", "signed",
                                 "float", "double", "size_t"});
        };
        syntax::Span words{type.end, type.end};
        while (words.end > type.begin && !is_word(words.end - 1)) {
            --words.end;
        }
        for (words.begin = words.end; words.begin > type.begin && is_word(words.begin - 1);) {
            --words.begin;
        }
        return words;
    }

    void add_types(syntax::Span type, const syntax::Variable* variable) {
        const syntax::Span words = number_type_in(type);
        const std::string old = code_.one_line(words);
        const NumberType wide{editor_.is_java() ? "long" : "long long", "%lld",
                              editor_.is_java() ? "%d" : "%lld"};
        const NumberType real{"double", "%lf", "%f"};
        const NumberType plain{"int", "%d", "%d"};
        if (words.empty()) {
            return;
        }
        if (old == "char") {
            if (variable != nullptr && variable->shape.empty()) {
                retype(words, {"int", "", ""}, Rarity::kRare);
            }
        } else if (old == "float" || old == "double") {
            retype(words, old == "float" ? real : NumberType{"float", "%f", "%f"}, Rarity::kFair);
            retype(words, plain, Rarity::kFair);
        } else {
            const bool is_narrow = old != "int" && !contains(old, "long");
            // A loop's own counter is seldom what overflows.
            const bool is_counter = code_.is(type.begin - 2, {"for"});
            retype(words, is_narrow && !contains(old, "int") && old != "size_t" ? plain : wide,
                   is_narrow    ? Rarity::kUsual
                   : is_counter ? Rarity::kRare
                                : Rarity::kFair);
            if (!is_counter) {
                retype(words, real, Rarity::kRare);
            }
        }
    }

    // Those of <stdint.h>, with the other sign.
    void add_sized_types(syntax::Span type) {
        for (size_t at = type.begin; at < type.end; ++at) {
            const std::string name(code_[at]);
            if (name.ends_with("_t") && (name.starts_with("int") || name.starts_with("uint"))) {
                editor_.add(
                    FaultKind::kType, Rarity::kFair,
                    {editor_.replacing(at, name.front() == 'u' ? name.substr(1) : "u" + name)});
            }
        }
    }

    // The formats that read and print the variables follow suit, and so does Java's `new`.
    void retype(syntax::Span words, const NumberType& type, Rarity rarity) {
        std::vector<Patch> patches{editor_.replacing(words, type.name)};
        for (const syntax::Variable& variable : editor_.read.variables) {
            for (size_t at = variable.declarator.begin;
                 variable.type.holds(words.begin) && at < variable.declarator.end; ++at) {
                if (code_[at] == code_.text(words) && (code_.is(at - 1, {"new", "<"}))) {
                    patches.push_back(editor_.replacing(at, type.name));
                }
            }
        }
        for (const syntax::FormatCall& call : calls_) {
            syntax::Literal literal = call.literal;
            for (size_t i = 0; i < std::min(literal.fields.size(), call.arguments.size()); ++i) {
                const bool stays_real =
                    literal.fields[i].ends_with('f') && type.printed_as == "%f" && !call.is_input;
                if (!type.read_as.empty() && !stays_real &&
                    is_declared_by(call.arguments[i], words)) {
                    literal.fields[i] = call.is_input ? type.read_as : type.printed_as;
                }
            }
            patches.push_back(editor_.replacing(call.literal_at, literal.spelled()));
        }
        editor_.add(FaultKind::kType, rarity, std::move(patches));
    }

    bool is_declared_by(syntax::Span argument, syntax::Span type) const {
        for (size_t at = argument.begin; at < argument.end; at = code_.next(at)) {
            const syntax::Variable* variable = editor_.read.variable(at);
            if (variable != nullptr && variable->type.holds(type.begin)) {
                return true;
            }
        }
        return false;
    }

    bool is_local(const syntax::Variable& variable) const {
        return !variable.is_parameter && variable.scope.end != code_.size();
    }

    bool lacks_value(const syntax::Variable& variable) const {
        const bool is_array = code_.is(variable.at + 1, {"["});
        return is_local(variable) && variable.value.empty() && !editor_.is_java() &&
               (is_array || (variable.shape.empty() && variable.declarator.size() == 1));
    }

    Patch zeroing(const syntax::Variable& variable) const {
        return editor_.after(variable.declarator.end - 1,
                             variable.shape.empty() ? " = 0" : " = {0}");
    }

    // All of a declaration's at once, and each with the start of a product.
    void add_first_value(const syntax::Variable& variable) {
        if (!lacks_value(variable)) {
            return;
        }
        std::vector<Patch> patches;
        for (const syntax::Variable& other : editor_.read.variables) {
            if (other.type.begin == variable.type.begin && lacks_value(other)) {
                patches.push_back(zeroing(other));
            }
        }
        editor_.add(FaultKind::kStart, Rarity::kFair, std::move(patches));
        editor_.add(FaultKind::kStart, Rarity::kRare, {zeroing(variable)});
        if (variable.shape.empty()) {
            editor_.add(FaultKind::kStart, Rarity::kRemote, {editor_.after(variable.at, " = 1")});
        }
    }

    void add_sizes(const syntax::Variable& variable) {
        std::vector<Patch> ample;
        const bool is_grid = code_.is(code_.next(variable.at + 1), {"["});
        for (size_t at = variable.at + 1; code_.is(at, {"["}) && !variable.is_parameter;
             at = code_.next(at)) {
            if (!code_.inside(at).empty()) {
                ample.push_back(
                    editor_.replacing(code_.inside(at), is_grid ? kAmpleSide : kAmpleSize));
            }
        }
        editor_.add(FaultKind::kSize, Rarity::kFair, std::move(ample));
        if (variable.is_constant && variable.value.size() == 1) {
            add_larger(variable.value.begin, code_, 0);
        }
    }

    void add_larger(size_t at, const syntax::Code& code, size_t offset) {
        if (code.is(at, syntax::Lexeme::Kind::kNumber) && code[at].size() > 1 &&
            std::ranges::all_of(code[at], is_digit)) {
            for (const char* noughts : {"0", "000"}) {
                editor_.add(FaultKind::kSize, Rarity::kFair,
                            {{offset + code.end_offset(at), 0, noughts}});
            }
        }
    }

    void add_macro_values() {
        for (const std::string_view rest : syntax::macro_definitions(code_.source())) {
            const auto offset = static_cast<size_t>(rest.data() - code_.source().data());
            const std::optional<syntax::Code> macro = syntax::Code::of(rest, code_.extension());
            for (size_t at = 2; macro && at < macro->size(); ++at) {
                for (Swap& swap : swaps_at(*macro, at)) {
                    editor_.add(
                        swap.kind, Rarity::kFair,
                        {{offset + macro->offset(at), (*macro)[at].size(), std::move(swap.to)}});
                }
                add_larger(at, *macro, offset);
            }
        }
    }

    Editor& editor_;
    const syntax::Code& code_;
    const std::vector<syntax::FormatCall> calls_;
};

}  // namespace

void add_declaration_edits(Editor& editor) {
    if (!editor.is_python()) {
        DeclarationEditor(editor).add_all();
    }
}

}  // namespace judge::mutate
