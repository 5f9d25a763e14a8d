#include "syntax/blocks.hpp"

#include <algorithm>
#include <span>

#include "base/strings.hpp"
#include "syntax/lexer.hpp"

namespace judge::syntax {
namespace {

constexpr int kDeepestBlock = 8;

// A line, with those that a backslash or, in Python, a bracket joins to it.
struct CodeRow {
    size_t line = 0;
    size_t last_line = 0;
    long level = 0;  // its indentation, or the brackets that are open before it
    Lexeme first;
    Lexeme last;
    bool is_directive = false;
};

std::vector<CodeRow> code_rows(std::string_view source, std::string_view extension,
                               bool has_braces) {
    std::vector<CodeRow> rows;
    const char* counted = source.data();
    size_t line = 1;
    const auto line_at = [&](const char* place) {
        return line += static_cast<size_t>(std::count(std::exchange(counted, place), place, '\n'));
    };
    long depth = 0;
    for (const Lexeme& lexeme : lex_all(source, extension)) {
        const std::string_view text = lexeme.text;
        if (rows.empty() || (lexeme.starts_line && (has_braces || depth <= 0))) {
            const std::string_view before(source.data(), text.data());
            const auto indentation = static_cast<long>(before.size() - (before.rfind('\n') + 1));
            rows.push_back({.line = line_at(text.data()),
                            .level = has_braces ? depth : indentation,
                            .first = lexeme,
                            .is_directive = has_braces && text == "#"});
        }
        rows.back().last = lexeme;
        rows.back().last_line = line_at(text.data() + text.size());
        if (!rows.back().is_directive) {
            depth += text == "(" || text == "{" || text == "[" ? 1 : 0;
            depth -= text == ")" || text == "}" || text == "]" ? 1 : 0;
        }
    }
    return rows;
}

struct BlockReader {
    bool goes_on(const CodeRow& row, const CodeRow& next, long level) const {
        const std::string_view word = next.first.text;
        if (next.level != level) {
            return next.level > level;
        }
        if (row.is_directive || next.is_directive || std::ranges::count(starts, next.line) != 0) {
            return false;
        }
        return word == "else" || word == "elif" || word == "except" || word == "finally" ||
               (has_braces ? row.last.text != ";" && row.last.text != "}"
                           : row.first.text == "@" && row.level == level);
    }

    std::vector<Block> read(std::span<const CodeRow> rows, int depth) const {
        std::vector<Block> blocks;
        while (!rows.empty()) {
            const CodeRow& first = rows.front();
            size_t size = 1;
            while (size < rows.size() && goes_on(rows[size - 1], rows[size], first.level)) {
                ++size;
            }
            size_t head = 1;
            while (head < size && rows[head].level <= first.level) {
                ++head;
            }
            const size_t tail = has_braces && head < size ? size - 1 : size;
            blocks.push_back({.line = first.line,
                              .last_line = rows[size - 1].last_line,
                              .first_word = first.first.text,
                              .is_string = size == 1 && first.first.kind == Lexeme::Kind::kString &&
                                           first.first.text.data() == first.last.text.data(),
                              .inner = depth < kDeepestBlock
                                           ? read(rows.subspan(head, tail - head), depth + 1)
                                           : std::vector<Block>(),
                              .head_end = rows[head - 1].last_line,
                              .tail_start = tail < size ? rows[tail].line : 0});
            rows = rows.subspan(size);
        }
        return blocks;
    }

    bool has_braces = false;
    const std::vector<size_t>& starts;
};

}  // namespace

std::vector<Block> blocks_in(std::string_view source, std::string_view extension,
                             const std::vector<size_t>& starts) {
    const bool has_braces = syntax_of(extension).value_or(Syntax()).has_braces;
    return BlockReader{has_braces, starts}.read(code_rows(source, extension, has_braces), 0);
}

std::vector<std::pair<std::string, std::pair<size_t, size_t>>> named_blocks_in(
    std::string_view source, std::string_view extension) {
    const std::vector<std::string_view> lines = split_lines(source);
    std::vector<std::pair<std::string, std::pair<size_t, size_t>>> named;
    const auto add = [&](const auto& self, const std::vector<Block>& blocks, size_t line) -> void {
        for (const Block& block : blocks) {
            size_t head = block.line;
            while (head < block.last_line && trim(lines[head - 1]).starts_with('@')) {
                ++head;
            }
            const std::vector<Lexeme> words = lex(lines[head - 1], extension);
            const auto after = std::ranges::find_if(words, [](const Lexeme& word) {
                return word.text.size() == 1 && contains("(=[{:", word.text);
            });
            if (after != words.begin() && after != words.end() &&
                after[-1].kind == Lexeme::Kind::kWord) {
                named.push_back({std::string(after[-1].text), {line, block.last_line}});
            }
            if (block.first_word == "namespace" ||
                (extension == ".java" && contains(lines[head - 1], "class "))) {
                self(self, block.inner, block.head_end + 1);
            }
            line = block.last_line + 1;
        }
    };
    add(add, blocks_in(source, extension, {}), 1);
    return named;
}

}  // namespace judge::syntax
