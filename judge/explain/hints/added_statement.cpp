#include "explain/hints/added_statement.hpp"

#include "base/strings.hpp"

namespace judge::explain {

std::optional<Text> on_added_statement(const syntax::ReadCode& read, const mutate::Edit& edit,
                                       const Text& outcome) {
    if ((edit.kind != FaultKind::kMissing && edit.kind != FaultKind::kReset) ||
        edit.patches.size() != 1 || edit.patches.front().size != 0) {
        return std::nullopt;
    }
    const syntax::Code& code = read.code;
    const mutate::Patch& patch = edit.patches.front();
    const std::string_view added = trim(patch.text);
    if (added.starts_with("else ") || added.starts_with("else:")) {
        return say("suspect.added.else", outcome);
    }
    size_t next = 0;
    while (next < code.size() && code.offset(next) < patch.offset) {
        ++next;
    }
    const std::string key = "suspect.added." + code_of(edit.kind);
    const size_t line = code.line_at_offset(patch.offset);
    if (next < code.size() && code.line(next) == line) {
        return say(key + "_within", outcome);
    }
    // Of the statements that end here, the outermost comes first. In Python the new one's
    // indentation says which it follows.
    const bool is_python = code.dialect() == syntax::CodeDialect::kPython;
    for (const syntax::CodeStatement& statement : std::span(read.statements).subspan(1)) {
        const size_t first = statement.span.begin;
        if (statement.span.end != next ||
            (is_python &&
             (statement.kind == syntax::CodeStatement::Kind::kBlock ||
              patch.text != "\n" + std::string(code.indentation(first)) + std::string(added)))) {
            continue;
        }
        if (statement.children.empty() || code.line(first) == line) {
            break;
        }
        return say(key + "_after_block", outcome, code.line(first), line);
    }
    return std::nullopt;
}

}  // namespace judge::explain
