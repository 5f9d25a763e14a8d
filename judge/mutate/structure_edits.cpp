// Edits of how statements hang together. A compiled language needs a build for each.

#include "mutate/editor.hpp"

namespace judge::mutate {
namespace {

constexpr size_t kMostTakenIn = 3;

bool is_if_without_else(const syntax::Code& code, const syntax::CodeStatement& statement) {
    return statement.kind == syntax::CodeStatement::Kind::kIf && statement.children.size() == 1 &&
           !code.is(statement.span.end, {"else", "elif"});
}

void add_for_branching(Editor& editor, const syntax::CodeStatement& statement, bool has_next) {
    const syntax::Code& code = editor.code;
    const syntax::Span span = statement.span;
    if (is_if_without_else(code, statement) && code.is(span.begin, {"if"})) {
        editor.add(FaultKind::kLogic, Rarity::kRare, {editor.replacing(span.begin, "while")});
    }
    if (statement.kind == syntax::CodeStatement::Kind::kLoop && code.is(span.begin, {"while"})) {
        editor.add(FaultKind::kLogic, Rarity::kRare, {editor.replacing(span.begin, "if")});
    }
    if (statement.kind != syntax::CodeStatement::Kind::kIf) {
        return;
    }
    if (editor.is_python()) {
        editor.add(FaultKind::kLogic, Rarity::kFair,
                   {editor.replacing(span.begin, code.is(span.begin, {"if"}) ? "elif" : "if")});
        return;
    }
    if (statement.children.size() == 2) {
        const size_t keyword = editor.read.statements[statement.children[1]].span.begin - 1;
        editor.add(FaultKind::kLogic, code.is(keyword + 1, {"if"}) ? Rarity::kFair : Rarity::kRare,
                   {editor.replacing(keyword, "")});
    }
    const syntax::CodeStatement* last = &statement;
    while (last->children.size() == 2 &&
           editor.read.statements[last->children[1]].kind == syntax::CodeStatement::Kind::kIf) {
        last = &editor.read.statements[last->children[1]];
    }
    if (has_next && last->children.size() == 1 && !code.is(span.end, {"return"})) {
        editor.add(FaultKind::kLogic, code.is(span.end, {"if"}) ? Rarity::kFair : Rarity::kRare,
                   {editor.before(span.end, "else ")});
    }
}

// The indentation shows what was meant to be the body.
void add_for_body(Editor& editor, const syntax::CodeStatement& statement,
                  std::span<const size_t> following) {
    const syntax::Code& code = editor.code;
    if (editor.is_python() || statement.children.empty() || code.is(statement.span.begin, {"do"}) ||
        (statement.kind != syntax::CodeStatement::Kind::kIf &&
         statement.kind != syntax::CodeStatement::Kind::kLoop)) {
        return;
    }
    const syntax::CodeStatement& body = editor.read.statements[statement.children.back()];
    if (code.is(body.span.begin, {";"})) {
        editor.add(FaultKind::kExtra, Rarity::kUsual, {editor.replacing(body.span, "")});
        return;
    }
    size_t end = 0;
    for (const size_t number : following) {
        const syntax::Span next = editor.read.statements[number].span;
        if (code.starts_line(next.begin) &&
            code.indentation(next.begin).size() <= code.indentation(statement.span.begin).size()) {
            break;
        }
        end = next.end;
    }
    if (body.kind != syntax::CodeStatement::Kind::kBlock && !following.empty()) {
        const size_t last =
            (end != 0 ? end : editor.read.statements[following.front()].span.end) - 1;
        editor.add(FaultKind::kBlock, end != 0 ? Rarity::kUsual : Rarity::kRare,
                   {editor.after(body.span.begin - 1, " {"), editor.after(last, " }")});
    }
    if (body.kind != syntax::CodeStatement::Kind::kBlock ||
        statement.kind != syntax::CodeStatement::Kind::kLoop) {
        return;
    }
    // A loop that is closed too early.
    for (const size_t number : following.first(std::min(following.size(), kMostTakenIn))) {
        const syntax::Span next = editor.read.statements[number].span;
        if (code.is(next.begin, {"return"})) {
            break;
        }
        editor.add(FaultKind::kBlock, Rarity::kRare,
                   {editor.replacing(body.span.end - 1, ""), editor.after(next.end - 1, " }")});
    }
}

// Counting from 0 where 1 was meant moves both ends.
void add_for_counting(Editor& editor, const syntax::CodeStatement& loop) {
    const syntax::Code& code = editor.code;
    const std::vector<syntax::Span> pieces = code.split(loop.head, ";");
    if (loop.kind != syntax::CodeStatement::Kind::kLoop || pieces.size() != 3) {
        return;
    }
    const size_t first = pieces[0].end - 1;
    const bool is_from_0 = code.is(first, {"0"});
    const size_t sign = code.find(pieces[1], {is_from_0 ? "<" : "<="});
    if (code.is(first - 1, {"="}) && code.is(first, {"0", "1"}) && sign < pieces[1].end) {
        editor.add(FaultKind::kArithmetic, Rarity::kUsual,
                   {editor.replacing(first, is_from_0 ? "1" : "0"),
                    editor.replacing(sign, is_from_0 ? "<=" : "<")});
    }
}

// A whole `if` or loop that is one level too deep, or should not be there.
void add_for_compound(Editor& editor, const syntax::CodeStatement& statement,
                      const syntax::CodeStatement& block) {
    const syntax::Code& code = editor.code;
    const syntax::Span span = statement.span;
    if (statement.kind != syntax::CodeStatement::Kind::kIf &&
        statement.kind != syntax::CodeStatement::Kind::kLoop) {
        return;
    }
    if (!code.is(span.begin, {"elif"}) && !code.is(span.end, {"else", "elif"})) {
        editor.add(FaultKind::kExtra, Rarity::kRare,
                   {editor.replacing(span, code.syntax().empty_statement)});
    }
    const syntax::CodeStatement& owner = editor.read.statements[block.parent];
    if (!editor.is_python() && span.end + 1 == block.span.end && owner.span.end == block.span.end &&
        (owner.kind == syntax::CodeStatement::Kind::kLoop ||
         owner.kind == syntax::CodeStatement::Kind::kIf)) {
        editor.add(FaultKind::kOrder, Rarity::kRare,
                   {editor.before(span.begin, "} "), editor.replacing(span.end, "")});
    }
}

}  // namespace

void add_structure_edits(Editor& editor) {
    for (const syntax::CodeStatement& parent : editor.read.statements) {
        const std::span children(parent.children);
        const bool is_block = parent.kind == syntax::CodeStatement::Kind::kBlock;
        for (size_t i = 0; i < children.size(); ++i) {
            const syntax::CodeStatement& statement = editor.read.statements[children[i]];
            add_for_branching(editor, statement, is_block && i + 1 < children.size());
            add_for_body(editor, statement, is_block ? children.subspan(i + 1) : children.first(0));
            add_for_counting(editor, statement);
            if (is_block) {
                add_for_compound(editor, statement, parent);
            }
        }
    }
}

}  // namespace judge::mutate
