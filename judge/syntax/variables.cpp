#include "syntax/variables.hpp"

#include <algorithm>

namespace judge::syntax {
namespace {

bool is_type_qualifier(const Code& code, size_t at) {
    return code.is(at, {"const", "constexpr", "static", "final", "register", "volatile", "private",
                        "public", "protected", "inline", "extern", "std", "::"});
}

bool is_number_type(const Code& code, size_t at) {
    return code.is(at, {"int",    "long", "short",  "char",    "unsigned", "signed",   "float",
                        "double", "byte", "size_t", "int64_t", "int32_t",  "uint64_t", "uint32_t",
                        "ll",     "LL",   "ull",    "i64",     "Integer",  "Long"}) ||
           (code.is(at, {"bool"}) && code.dialect() != CodeDialect::kJava);
}

// Where the type is not written, the use tells a container from a number.
std::string shape_by_use(const Code& code, const Variable& variable) {
    for (size_t at = variable.scope.begin; at < variable.scope.end; ++at) {
        if (code[at] == variable.name && (code.is(at + 1, {"[", ".", "->"}) ||
                                          code.is(at - 2, {"len"}) || code.is(at - 1, {"in"}))) {
            return "container";
        }
    }
    return "";
}

std::string declared_shape(const Code& code, const Variable& variable) {
    std::string shape;
    bool is_number = true;
    for (size_t at = variable.type.begin; at < variable.type.end; ++at) {
        if (code.is(at, {"auto", "var"})) {
            return shape_by_use(code, variable);
        }
        if (!is_type_qualifier(code, at)) {
            shape += code[at];
            is_number &= is_number_type(code, at);
        }
    }
    for (size_t at = variable.declarator.begin; at < variable.declarator.end; at = code.next(at)) {
        if (code.is(at, {"="})) {
            break;
        }
        if (code.is(at, {"*", "**", "["})) {
            shape += code.is(at, {"**"}) ? "[][]" : "[]";
            is_number = false;
        }
    }
    return is_number ? "" : shape;
}

class VariableFinder {
public:
    VariableFinder(const Code& code, const Statements& statements)
        : code_(code), statements_(statements) {}

    std::vector<Variable> find() {
        for (const CodeStatement& statement : statements_) {
            if (code_.syntax().has_braces) {
                add_declared(statement);
            } else {
                add_assigned(statement);
            }
        }
        return std::move(found_);
    }

private:
    void add_declared(const CodeStatement& statement) {
        const Span span = statement.span;
        if (statement.kind == CodeStatement::Kind::kDeclaration) {
            const CodeStatement& parent = statements_[statement.parent];
            // A class's members are known above their declarations too.
            const bool is_member = statement.function == 0 && statement.parent != 0;
            add_declaration({span.begin, span.end - 1},
                            {is_member ? parent.span.begin : span.begin, parent.span.end}, false);
        } else if (statement.kind == CodeStatement::Kind::kFunction) {
            for (const Span parameter : code_.split(statement.head, ",")) {
                add_declaration(parameter, span, true);
            }
        } else if (code_.is(span.begin, {"for"})) {
            add_declaration({statement.head.begin, code_.find(statement.head, {";", ":"})}, span,
                            code_.find(statement.head, {";"}) == statement.head.end);
        }
    }

    void add_declaration(Span span, Span scope, bool is_parameter) {
        const std::optional<size_t> first = first_declared_name(code_, span);
        if (!first) {
            return;
        }
        Span type{span.begin, *first};
        while (type.size() > 1 && code_.is(type.end - 1, {"*", "**", "&", "&&"})) {
            --type.end;
        }
        const Span list = code_.is(*first, {"["}) ? code_.inside(*first) : Span{type.end, span.end};
        for (const Span declarator : code_.split(list, ",")) {
            size_t name = declarator.begin;
            while (name < declarator.end && !code_.is(name, Lexeme::Kind::kWord)) {
                ++name;
            }
            const bool is_prototype =
                code_.is(name + 1, {"("}) &&
                (code_.dialect() != CodeDialect::kCpp || code_.is(name + 2, {")"}) ||
                 (first_declared_name(code_, code_.inside(name + 1)) &&
                  std::ranges::count(found_, code_[name + 2], &Variable::name) == 0) ||
                 is_number_type(code_, name + 2));
            if (name == declarator.end || is_prototype) {
                continue;
            }
            Variable variable{
                .name = std::string(code_[name]),
                .at = name,
                .scope = {scope.begin == span.begin ? name : scope.begin, scope.end},
                .type = type,
                .declarator = declarator,
                .value = {std::min(code_.find(declarator, {"="}) + 1, declarator.end),
                          declarator.end},
                .is_parameter = is_parameter || code_.is(*first, {"["}),
                .is_constant = code_.find(type, {"const", "constexpr", "final"}) != type.end};
            variable.shape = declared_shape(code_, variable);
            found_.push_back(std::move(variable));
        }
    }

    void add_assigned(const CodeStatement& statement) {
        const Span span = statement.span;
        const Span scope = statements_[statement.function].span;
        if (statement.kind == CodeStatement::Kind::kFunction) {
            for (const Span parameter : code_.split(statement.head, ",")) {
                add_targets({parameter.begin, parameter.begin + 1}, span, {});
            }
        } else if (code_.is(span.begin, {"for"}) && statement.kind == CodeStatement::Kind::kLoop) {
            add_targets({statement.head.begin, code_.find(statement.head, {"in"})}, scope, {});
        } else if (statement.kind == CodeStatement::Kind::kSimple) {
            if (const size_t sign = code_.find(span, {"="}); sign != span.end) {
                add_targets({span.begin, sign}, scope, {sign + 1, span.end});
            }
            for (size_t at = span.begin; at < span.end; ++at) {
                if (code_.is(at, {"for"})) {
                    add_targets({at + 1, code_.find({at, span.end}, {"in"})}, span, {});
                }
            }
        }
    }

    void add_targets(Span targets, Span scope, Span value) {
        if (targets.size() > 2 && code_.partner(targets.begin) == targets.end - 1) {
            targets = code_.inside(targets.begin);
        }
        for (const Span target : code_.split(targets, ",")) {
            const auto is_same = [&](const Variable& known) {
                return known.name == code_[target.begin] && known.scope.begin == scope.begin &&
                       known.scope.end == scope.end;
            };
            if (target.size() == 1 && code_.is(target.begin, Lexeme::Kind::kWord) &&
                !code_.is(target.begin, {"_", "self"}) && std::ranges::none_of(found_, is_same)) {
                Variable variable{.name = std::string(code_[target.begin]),
                                  .at = target.begin,
                                  .scope = scope,
                                  .value = targets.size() == 1 ? value : Span()};
                variable.shape = shape_by_use(code_, variable);
                found_.push_back(std::move(variable));
            }
        }
    }

    const Code& code_;
    const Statements& statements_;
    std::vector<Variable> found_;
};

}  // namespace

std::vector<Variable> variables_of(const Code& code, const Statements& statements) {
    return VariableFinder(code, statements).find();
}

std::vector<const Variable*> variables_in_scope(const std::vector<Variable>& variables, size_t at) {
    std::vector<const Variable*> visible;
    for (const Variable& variable : variables) {
        if (!variable.scope.holds(at)) {
            continue;
        }
        const auto same = std::ranges::find(visible, variable.name, &Variable::name);
        if (same == visible.end()) {
            visible.push_back(&variable);
        } else if (variable.scope.size() < (*same)->scope.size()) {
            *same = &variable;
        }
    }
    return visible;
}

const Variable* variable_at(const Code& code, const std::vector<Variable>& variables, size_t at) {
    if (!code.is(at, Lexeme::Kind::kWord) || code.is(at - 1, {".", "::"}) ||
        (code.is(at - 1, {"->"}) && code.dialect() != CodeDialect::kJava)) {
        return nullptr;
    }
    const Variable* innermost = nullptr;
    for (const Variable& variable : variables) {
        if (variable.name == code[at] && variable.scope.holds(at) &&
            (innermost == nullptr || variable.scope.size() < innermost->scope.size())) {
            innermost = &variable;
        }
    }
    return innermost;
}

}  // namespace judge::syntax
