#pragma once

// What the makers of edits share.

#include <set>

#include "mutate/edit.hpp"

namespace judge::mutate {

class Editor {
public:
    explicit Editor(const ReadCode& source) : read(source), code(source.code) {}

    Patch replacing(syntax::Span span, std::string text) const;
    Patch replacing(size_t at, std::string text) const {
        return replacing({at, at + 1}, std::move(text));
    }
    Patch before(size_t at, std::string text) const {
        return {code.offset(at), 0, std::move(text)};
    }
    Patch after(size_t at, std::string text) const {
        return {code.end_offset(at), 0, std::move(text)};
    }
    // `statement` has no semicolon.
    Patch inserting(const Part& gap, const std::string& statement) const;

    // It points at the line of its first patch. Null if it is not new, or there is no more room.
    Edit* add(FaultKind kind, Rarity rarity, std::vector<Patch> patches);
    bool has_room(Rarity rarity) const;
    const std::vector<Edit>& edits() const { return edits_; }
    std::vector<Edit> take() { return std::move(edits_); }

    bool is_python() const { return code.dialect() == syntax::CodeDialect::kPython; }
    bool is_java() const { return code.dialect() == syntax::CodeDialect::kJava; }

    const ReadCode& read;
    const syntax::Code& code;

private:
    std::vector<Edit> edits_;
    std::set<std::vector<Patch>> known_;
    std::array<size_t, 4> counts_{};  // by rarity
};

// Each adds one family of edits.
void add_operator_edits(Editor& editor, const Part& part);
void add_operand_edits(Editor& editor, const Part& part);
void add_condition_edits(Editor& editor, const Part& part);
void add_statement_edits(Editor& editor);
void add_structure_edits(Editor& editor);
void add_declaration_edits(Editor& editor);
void add_format_edits(Editor& editor);
void add_python_edits(Editor& editor);
// Of the edits that are there already.
void add_twin_edits(Editor& editor);
void add_text_edits(Editor& editor, const AnswerLines& answers);

}  // namespace judge::mutate
