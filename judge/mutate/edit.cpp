#include "mutate/edit.hpp"

#include <algorithm>

#include "base/strings.hpp"
#include "mutate/editor.hpp"
#include "mutate/swaps.hpp"

namespace judge::mutate {
namespace {

constexpr size_t kMaxEditsPerRarity = kMaxEdits / 4;
constexpr size_t kMaxLexemesInPart = 300;

// A blank, where two signs would otherwise fuse: `a-0` must not become `a--1`.
void append_apart(std::string& left, std::string_view right) {
    if (!left.empty() && right.starts_with(left.back()) && contains("+-*", right.substr(0, 1))) {
        left += ' ';
    }
    left.append(right);
}

}  // namespace

Patch Editor::replacing(syntax::Span span, std::string text) const {
    const size_t offset = code.offset(span.begin);
    return {offset, code.end_offset(span.end - 1) - offset, std::move(text)};
}

Patch Editor::inserting(const Part& gap, const std::string& statement) const {
    const size_t first = read.statements[gap.statement].span.begin;
    return after(gap.span.begin - 1, is_python()
                                         ? "\n" + std::string(code.indentation(first)) + statement
                                         : " " + statement + ";");
}

bool Editor::has_room(Rarity rarity) const {
    return counts_[static_cast<size_t>(rarity)] < kMaxEditsPerRarity;
}

Edit* Editor::add(FaultKind kind, Rarity rarity, std::vector<Patch> patches) {
    std::erase_if(patches, [&](const Patch& patch) {
        return code.source().substr(patch.offset, patch.size) == patch.text;
    });
    if (patches.empty() || !has_room(rarity)) {
        return nullptr;
    }
    const size_t line = code.line_at_offset(patches.front().offset);
    std::ranges::stable_sort(patches, {}, &Patch::offset);
    const auto overlap = [](const Patch& left, const Patch& right) {
        return left.offset + left.size > right.offset;
    };
    if (std::ranges::adjacent_find(patches, overlap) != patches.end() ||
        !known_.insert(patches).second) {
        return nullptr;
    }
    ++counts_[static_cast<size_t>(rarity)];
    return &edits_.emplace_back(Edit{kind, rarity, std::move(patches), {line}});
}

std::vector<Edit> edits_of(const ReadCode& read, const AnswerLines& answers) {
    // Of two makers that come to the same text, the earlier names it.
    Editor editor(read);
    add_text_edits(editor, answers);
    add_format_edits(editor);
    add_declaration_edits(editor);
    add_structure_edits(editor);
    for (const Part& part : read.parts) {
        if (!part.span.empty() && part.span.size() <= kMaxLexemesInPart) {
            add_operator_edits(editor, part);
            add_operand_edits(editor, part);
            add_condition_edits(editor, part);
        }
    }
    add_python_edits(editor);
    add_statement_edits(editor);
    add_twin_edits(editor);
    return editor.take();
}

std::vector<Edit> mutations_of(std::string_view source, std::string_view extension) {
    std::vector<Edit> all;
    const std::optional<syntax::Code> code = syntax::Code::of(source, extension);
    if (!code) {
        return all;
    }
    const auto add = [&](FaultKind kind, syntax::Span span, const std::string& text) {
        all.push_back({.kind = kind,
                       .patches = {{code->offset(span.begin), code->text(span).size(), text}},
                       .lines = {code->line(span.begin)}});
    };
    const syntax::Statements statements = syntax::statements_of(*code);
    for (const size_t number : syntax::droppable_statements(*code, statements)) {
        add(FaultKind::kExtra, statements[number].span, code->syntax().empty_statement);
    }
    for (size_t at = 0; at < code->size(); ++at) {
        for (const Swap& swap : swaps_at(*code, at)) {
            add(swap.kind, {at, at + 1}, swap.to);
        }
    }
    std::ranges::stable_sort(all, {}, [](const Edit& edit) { return edit.patches.front().offset; });
    return all;
}

std::string with_patches(std::string_view text, std::span<const Patch> patches, size_t offset) {
    std::string result;
    size_t done = 0;
    for (const Patch& patch : patches) {
        if (patch.offset >= offset + done && patch.offset + patch.size <= offset + text.size()) {
            append_apart(result, text.substr(done, patch.offset - offset - done));
            append_apart(result, patch.text);
            done = patch.offset - offset + patch.size;
        }
    }
    append_apart(result, text.substr(done));
    return result;
}

std::pair<size_t, size_t> lines_round(const ReadCode& read, const Patch& patch) {
    const syntax::Code& code = read.code;
    const auto part = std::ranges::lower_bound(
        read.parts, patch.offset, {},
        [&](const Part& other) { return code.end_offset(other.span.end - 1); });
    if (part == read.parts.end() || part->role == Part::Role::kFixed) {
        return {};
    }
    if (code.end_offset(part->span.end - 1) == patch.offset && patch.size == 0) {
        return {code.line(part->span.begin - (part->span.empty() ? 1 : 0)),
                code.line(part->span.end)};
    }
    return patch.offset < code.offset(part->span.begin)
               ? std::pair<size_t, size_t>()
               : std::pair(code.line(part->span.begin), code.line(part->span.end - 1));
}

std::string edited_lines(std::string_view source, const Edit& edit) {
    std::string lines;
    for (auto first = edit.patches.begin(); first != edit.patches.end();) {
        const size_t begin = first->offset == 0 ? 0 : source.rfind('\n', first->offset - 1) + 1;
        size_t end = first->offset;
        auto last = first;
        for (; last != edit.patches.end() && last->offset <= end; ++last) {
            end = std::min(source.find('\n', last->offset + last->size), source.size());
        }
        const std::string changed =
            with_patches(source.substr(begin, end - begin), {first, last}, begin);
        for (const std::string_view line : split_lines(changed)) {
            lines.append(lines.empty() || trim(line).empty() ? "" : "\n").append(trim(line));
        }
        first = last;
    }
    return lines;
}

}  // namespace judge::mutate
