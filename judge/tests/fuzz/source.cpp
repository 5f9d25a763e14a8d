// The lexer and the statement reader, which are given whatever a student hands in.

#include <array>

#include "syntax/parts.hpp"
#include "tests/fuzz/target.hpp"

namespace judge::tests {
namespace {

void fuzz_lexemes(std::string_view text, const std::vector<syntax::Lexeme>& lexemes) {
    const char* done = text.data();
    for (const syntax::Lexeme& lexeme : lexemes) {
        require(!lexeme.text.empty() && lexeme.text.data() >= done,
                "each lexeme follows the one before it");
        done = lexeme.text.data() + lexeme.text.size();
        require(done <= text.data() + text.size(), "a lexeme is a part of the source");
    }
}

void fuzz_statements(const syntax::ReadCode& read) {
    const syntax::Code& code = read.code;
    for (size_t at = 0; at < code.size(); ++at) {
        require(code.partner(code.partner(at)) == at, "brackets come in pairs");
    }
    for (size_t number = 0; number < read.statements.size(); ++number) {
        const syntax::CodeStatement& statement = read.statements[number];
        require(statement.span.begin <= statement.span.end && statement.span.end <= code.size(),
                "a statement is a part of the source");
        require(number == 0 || (statement.parent < number && statement.function <= number),
                "a statement follows those that hold it");
        for (const size_t child : statement.children) {
            require(read.statements.at(child).parent == number, "a child knows its parent");
        }
    }
    size_t done = 0;
    for (const syntax::Part& part : read.parts) {
        require(done <= part.span.begin && part.span.begin <= part.span.end,
                "parts are in order, and do not overlap");
        done = part.span.end;
        require(done <= code.size() && part.statement < read.statements.size(),
                "a part belongs to a statement");
    }
    for (const syntax::Variable& variable : read.variables) {
        require(code[variable.at] == variable.name, "a variable is named where it is declared");
    }
}

}  // namespace
}  // namespace judge::tests

void fuzz(std::string_view bytes) {
    constexpr std::array kExtensions{".c", ".cpp", ".java", ".py"};
    const char* extension = kExtensions.at(take_choice(bytes) % kExtensions.size());
    judge::tests::fuzz_lexemes(bytes, judge::syntax::lex(bytes, extension));
    judge::tests::fuzz_lexemes(bytes, judge::syntax::lex_all(bytes, extension));
    if (std::optional<judge::syntax::Code> code = judge::syntax::Code::of(bytes, extension)) {
        judge::tests::fuzz_statements(judge::syntax::ReadCode(std::move(*code)));
    }
}
