#include "engine/lab/test_text.hpp"

#include "base/strings.hpp"
#include "syntax/lexer.hpp"

namespace judge::engine {
namespace {

struct PlacedLexeme {
    std::string_view text;
    size_t line = 0;
};

std::vector<PlacedLexeme> placed_lexemes(std::string_view text) {
    std::vector<PlacedLexeme> placed;
    const char* counted = text.data();
    size_t line = 1;
    for (const syntax::Lexeme& lexeme : syntax::lex(text, ".cpp")) {
        line += static_cast<size_t>(std::count(counted, lexeme.text.data(), '\n'));
        counted = lexeme.text.data();
        placed.push_back({lexeme.text, line});
    }
    return placed;
}

// A macro's call, and the body or the semicolon that may follow it.
size_t end_of_call(const std::vector<PlacedLexeme>& lexemes, size_t line, size_t next_test) {
    int depth = 0;
    for (auto at = std::ranges::lower_bound(lexemes, line, {}, &PlacedLexeme::line);
         at != lexemes.end() && at->line < next_test && depth >= 0; ++at) {
        const bool closes = at->text == ")" || at->text == "}";
        depth += at->text == "(" || at->text == "{" ? 1 : closes ? -1 : 0;
        const auto next = at + 1;
        if (closes && depth == 0 &&
            (next == lexemes.end() || (next->line > at->line && next->text != "{"))) {
            return at->line;
        }
        if (at->text == ";" && depth == 0 && (next == lexemes.end() || next->line > at->line)) {
            return at->line;
        }
    }
    return 0;
}

template <typename AnySource>
auto* find_provided(AnySource& source, std::string_view path) {
    for (auto* files : {&source.units, &source.headers}) {
        for (auto& file : *files) {
            if (file.is_provided && plain_path(file.path) == path) {
                return &file;
            }
        }
    }
    return static_cast<decltype(source.units.data())>(nullptr);
}

}  // namespace

std::string plain_path(std::string_view path) {
    return fs::path(path).lexically_normal();
}

const compile::SourceFile* provided_file(const Source& source, std::string_view path) {
    return find_provided(source, path);
}

compile::SourceFile* provided_file(Source& source, std::string_view path) {
    return find_provided(source, path);
}

void find_last_lines(std::vector<problem::UnitTest>& tests, const Source& source) {
    std::map<std::string, std::map<size_t, std::vector<problem::UnitTest*>>> by_place;
    for (problem::UnitTest& test : tests) {
        by_place[test.file][test.line].push_back(&test);
    }
    for (const auto& [path, starts] : by_place) {
        const compile::SourceFile* file = provided_file(source, path);
        const std::vector<PlacedLexeme> lexemes =
            file != nullptr ? placed_lexemes(file->text) : std::vector<PlacedLexeme>();
        for (const auto& [line, on_it] : starts) {
            const auto next = starts.upper_bound(line);
            const size_t end =
                end_of_call(lexemes, line, next != starts.end() ? next->first : SIZE_MAX);
            for (problem::UnitTest* test : on_it) {
                test->last_line = end;
            }
        }
    }
}

size_t line_of_unlisted_test(const compile::SourceFile& file,
                             const std::vector<problem::UnitTest>& tests) {
    constexpr std::string_view kMacros[] = {"TEST", "TEST_F", "TEST_CASE", "SCENARIO"};
    const std::vector<PlacedLexeme> lexemes = placed_lexemes(file.text);
    for (size_t at = 0; at + 1 < lexemes.size(); ++at) {
        const size_t line = lexemes[at].line;
        const auto is_it = [&](const problem::UnitTest& test) {
            return test.file == file.path && line <= std::max(test.line, test.last_line) &&
                   test.line <= line;
        };
        if (std::ranges::count(kMacros, lexemes[at].text) != 0 && lexemes[at + 1].text == "(" &&
            std::ranges::none_of(tests, is_it)) {
            return line;
        }
    }
    return 0;
}

bool share_a_line(const problem::UnitTest& one, const problem::UnitTest& other) {
    return one.file == other.file && one.line <= std::max(other.line, other.last_line) &&
           other.line <= std::max(one.line, one.last_line);
}

std::string lines_between(std::string_view text, size_t line, size_t last_line) {
    const std::vector<std::string_view> lines = split_lines(text);
    std::string found;
    for (line = std::max<size_t>(line, 1); line <= std::min(last_line, lines.size()); ++line) {
        found.append(lines[line - 1]).append("\n");
    }
    return found;
}

std::string without_lines(std::string_view text, size_t first_line, size_t last_line,
                          bool keeps_directives) {
    std::string left;
    size_t number = 0;
    bool goes_on = false;
    for (const std::string_view line : split_lines(text)) {
        ++number;
        const bool is_directive = keeps_directives && (goes_on || trim(line).starts_with('#'));
        goes_on = is_directive && trim(line).ends_with('\\');
        left.append(number < first_line || number > last_line || is_directive ? line : "");
        left += '\n';
    }
    return left;
}

}  // namespace judge::engine
