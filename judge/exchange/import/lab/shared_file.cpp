#include "exchange/import/lab/shared_file.hpp"

#include "base/error.hpp"
#include "base/strings.hpp"
#include "engine/lab/test_text.hpp"
#include "exchange/templates.hpp"
#include "syntax/lexer.hpp"

namespace judge::exchange {
namespace {

bool belongs_to_a_framework(std::string_view word) {
    const auto starts = [&](std::string_view start) { return word.starts_with(start); };
    return std::ranges::any_of(
        std::array{"REQUIRE", "CHECK", "EXPECT_", "ASSERT_", "FAIL", "TEST_"}, starts);
}

}  // namespace

std::string tests_apart(const std::string& path, std::string_view text,
                        const problem::Listing& listing) {
    std::string tests;
    std::string rest(text);
    for (const problem::UnitTest& test : listing.tests) {
        if (test.file != path) {
            continue;
        }
        const std::string lines = engine::lines_between(text, test.line, test.last_line);
        const std::string_view macro = trim(std::string_view(lines).substr(0, lines.find('(')));
        // Any other kind has a fixture or parameters, which would stay in the student's hands.
        if (macro != "TEST" && macro != "TEST_CASE" && macro != "SCENARIO") {
            throw UserError(say("import_lab.inseparable", path, test.id));
        }
        tests += "\n" + lines;
        rest = engine::without_lines(rest, test.line, test.last_line, true);
    }
    for (const syntax::Lexeme& lexeme : syntax::lex(rest, ".cpp")) {
        if (lexeme.kind == syntax::Lexeme::Kind::kWord && belongs_to_a_framework(lexeme.text)) {
            throw UserError(say("import_lab.inseparable", path, std::string(lexeme.text)));
        }
    }
    return replace_all(template_text("tests-apart.cpp"), "@FILE@", path) + tests;
}

}  // namespace judge::exchange
