// Edits of string literals: the words that are printed, and the formats of output and input.

#include <algorithm>
#include <map>

#include "base/strings.hpp"
#include "mutate/editor.hpp"
#include "syntax/expressions.hpp"
#include "syntax/literal.hpp"

namespace judge::mutate {
namespace {

constexpr size_t kMaxLineForms = 12;
constexpr size_t kMaxFormTexts = 10;
constexpr size_t kMaxLiterals = 200;

// A line of an answer, as the texts round its numbers.
using LineForm = std::vector<std::string>;

LineForm form_of_line(std::string_view line) {
    LineForm form{""};
    for (size_t at = 0; at < line.size();) {
        const bool is_signed = line[at] == '-' && (at == 0 || !is_digit(line[at - 1]));
        size_t end = at + (is_signed ? 1 : 0);
        if (end == line.size() || !is_digit(line[end])) {
            form.back() += line[at++];
            continue;
        }
        while (end < line.size() &&
               (is_digit(line[end]) ||
                (line[end] == '.' && end + 1 < line.size() && is_digit(line[end + 1])))) {
            ++end;
        }
        form.emplace_back();
        at = end;
    }
    return form;
}

class TextEditor {
public:
    TextEditor(Editor& editor, const AnswerLines& answers) : editor_(editor), code_(editor.code) {
        for (const std::string& line : answers) {
            learn(line);
        }
        for (const Part& part : editor.read.parts) {
            for (size_t at = part.span.begin; at < part.span.end && printed_.size() < kMaxLiterals;
                 ++at) {
                if (std::optional<syntax::Literal> literal = syntax::Literal::at(code_, at)) {
                    (syntax::prints(code_, part.span) ? printed_ : others_)
                        .push_back({at, std::move(*literal), &part});
                }
            }
        }
    }

    void add_all() {
        add_removals();
        for (const Found& found : printed_) {
            add_wordings(found);
            add_separators(found);
        }
        add_blanks_everywhere();
        add_field_changes();
        add_other_branches();
        for (const Found& found : others_) {
            add_wordings(found);
            add_file_mode(found);
        }
        for (const Part& part : editor_.read.parts) {
            add_stream_formats(part);
        }
    }

private:
    struct Found {
        size_t at;
        syntax::Literal literal;
        const Part* part;
    };

    void learn(const std::string& line) {
        all_answers_ += line + "\n";
        const LineForm form = form_of_line(trim(line));
        if (form.size() <= kMaxFormTexts && forms_.size() < kMaxLineForms &&
            std::ranges::count(forms_, form) == 0) {
            forms_.push_back(form);
        }
        if (const size_t point = line.find('.');
            point != std::string::npos && point > 0 && is_digit(line[point - 1])) {
            decimals_.insert(
                std::min(line.find_first_not_of("0123456789", point + 1), line.size()) - point - 1);
        }
    }

    bool is_foreign(const syntax::Literal& literal) const {
        return std::ranges::any_of(split_words(literal.printed()), [&](const std::string& word) {
            return !contains(all_answers_, word) && std::ranges::none_of(word, is_digit);
        });
    }

    Patch respelling(const Found& found, const syntax::Literal& literal) const {
        return editor_.replacing(found.at, literal.spelled());
    }

    // Every line that it changes is at fault.
    void add(FaultKind kind, Rarity rarity, std::vector<Patch> patches, bool is_removal = false) {
        if (Edit* edit = editor_.add(kind, rarity, std::move(patches))) {
            edit->lines.clear();
            for (const Patch& patch : edit->patches) {
                edit->lines.push_back(code_.line_at_offset(patch.offset));
            }
            edit->removes_foreign_text = is_removal;
            edit->is_of_printing = kind != FaultKind::kConstant;
        }
    }

    // Writing for appending, and the other way round.
    void add_file_mode(const Found& found) {
        syntax::Literal mode = found.literal;
        std::string& text = mode.texts.front();
        if (found.at > 0 && code_[found.at - 1] == "," && mode.fields.empty() &&
            (text == "a" || text == "w" || text == "ab" || text == "wb")) {
            text.front() = text.front() == 'a' ? 'w' : 'a';
            add(FaultKind::kConstant, Rarity::kFair, {respelling(found, mode)});
        }
    }

    // In the forms of the answers' lines, the likeliest first.
    std::vector<syntax::Literal> rewordings(const syntax::Literal& old) const {
        std::vector<syntax::Literal> all;
        const bool is_format = !old.fields.empty() && old.fields.front().starts_with('%');
        for (const LineForm& form : forms_) {
            if (form.size() == old.texts.size()) {
                syntax::Literal& literal = all.emplace_back(old);
                std::ranges::transform(form, literal.texts.begin(), [&](const std::string& text) {
                    return syntax::escaped_for_literal(text, is_format);
                });
                literal.texts.back() += "\\n";
            }
        }
        std::ranges::stable_sort(all, std::greater(), [&](const syntax::Literal& literal) {
            const std::vector<std::string> words = split_words(to_lower(literal.printed()));
            return std::ranges::count_if(words, [&](const std::string& word) {
                return contains(to_lower(old.printed()), word);
            });
        });
        return all;
    }

    static syntax::Literal without_words(syntax::Literal literal) {
        std::ranges::fill(literal.texts, " ");
        literal.texts.front().clear();
        literal.texts.back() = literal.fields.empty() ? "" : "\\n";
        return literal;
    }

    // Without the characters that no answer has, such as quotation marks round the right text.
    syntax::Literal without_strays(syntax::Literal literal) const {
        for (std::string& text : literal.texts) {
            std::string kept;
            for (size_t at = 0; at < text.size(); ++at) {
                const std::string unit = text.substr(at, text[at] == '\\' ? 2 : 1);
                at += unit.size() - 1;
                if (unit == "\\n" || unit == "\\t" ||
                    contains(all_answers_, unit.substr(unit.size() - 1))) {
                    kept += unit;
                }
            }
            text = std::move(kept);
        }
        return literal;
    }

    // Prompts and labels come in numbers, so they are removed together too.
    void add_removals() {
        std::vector<Patch> prompts;
        std::vector<Patch> bare;
        std::vector<Patch> reworded;
        std::vector<Patch> silent;
        for (const Found& found : printed_) {
            // printf() still works out the values that it is given.
            const Patch silence = respelling(found, {found.literal.quote, {""}});
            if (!is_foreign(found.literal)) {
                add(FaultKind::kOutput, Rarity::kRare, {silence});
                continue;
            }
            bare.push_back(respelling(found, without_words(found.literal)));
            silent.push_back(silence);
            for (const Patch& patch :
                 {bare.back(), respelling(found, without_strays(found.literal)), silence}) {
                add(FaultKind::kOutput, Rarity::kUsual, {patch}, true);
            }
            if (found.literal.fields.empty()) {
                prompts.push_back(bare.back());
            }
            const std::vector<syntax::Literal> better = rewordings(found.literal);
            reworded.push_back(better.empty() ? bare.back() : respelling(found, better.front()));
        }
        // Prompts that count, and then perhaps a result with a label.
        std::vector<Patch> all_but_last = silent;
        if (!silent.empty()) {
            all_but_last.back() = reworded.back();
        }
        for (std::vector<Patch>* patches : {&prompts, &bare, &reworded, &silent, &all_but_last}) {
            add(FaultKind::kOutput, Rarity::kUsual, std::move(*patches), true);
        }
    }

    // The literal, and with it those that are spelled alike.
    void change(FaultKind kind, Rarity rarity, const Found& found, const syntax::Literal& literal) {
        const bool is_removal = kind == FaultKind::kOutput && is_foreign(found.literal) &&
                                syntax::prints(code_, found.part->span);
        add(kind, rarity, {respelling(found, literal)}, is_removal);
        std::vector<Patch> alike;
        for (const Found& other : printed_) {
            if (code_[other.at] == code_[found.at]) {
                alike.push_back(respelling(other, literal));
            }
        }
        add(kind, rarity, std::move(alike), is_removal);
    }

    void add_wordings(const Found& found) {
        const bool is_printed = syntax::prints(code_, found.part->span);
        if (!is_printed &&
            (!found.literal.fields.empty() || trim(found.literal.printed()).empty())) {
            return;
        }
        const FaultKind kind = is_printed ? FaultKind::kOutput : FaultKind::kConstant;
        const Rarity rarity = is_foreign(found.literal) ? Rarity::kUsual : Rarity::kRare;
        for (const syntax::Literal& literal :
             is_printed ? rewordings(found.literal) : std::vector<syntax::Literal>()) {
            change(kind, rarity, found, literal);
        }
        if (!found.literal.fields.empty()) {
            change(kind, rarity, found, without_words(found.literal));
            return;
        }
        // A piece of a line, as streams and concatenation print them.
        for (const LineForm& form : forms_) {
            for (const std::string& text : form) {
                change(kind, rarity, found,
                       {found.literal.quote, {syntax::escaped_for_literal(text, false)}});
            }
        }
    }

    void add_separators(const Found& found) {
        for (size_t i = 0; i < found.literal.texts.size(); ++i) {
            const std::string& text = found.literal.texts[i];
            for (const std::string& other :
                 {text + " ", " " + text, text + "\\n", replace_all(text, " ", ""),
                  replace_all(text, "\\n", "")}) {
                syntax::Literal literal = found.literal;
                literal.texts[i] = other;
                change(FaultKind::kOutput, Rarity::kFair, found, literal);
            }
        }
        for (const std::string_view separator : {" ", "\\t", "\\n"}) {
            syntax::Literal literal = found.literal;
            for (size_t i = 0; i < literal.texts.size(); ++i) {
                std::string& text = literal.texts[i];
                const bool ends_line = i > 1 && i + 1 == literal.texts.size();
                if (!text.empty() && !ends_line &&
                    trim(syntax::Literal{literal.quote, {text}}.printed()).empty()) {
                    text = separator;
                }
            }
            change(FaultKind::kOutput, Rarity::kFair, found, literal);
        }
    }

    std::vector<std::string> other_fields(const std::string& field) const {
        std::vector<std::string> all;
        const std::string name = field.substr(0, field.find_first_of(":}"));
        const bool is_brace = field.starts_with('{');
        for (const size_t decimals : decimals_) {
            const std::string form = "." + std::to_string(decimals) + "f";
            all.push_back(is_brace ? std::string(name).append(":").append(form).append("}")
                                   : "%" + form);
        }
        if (is_brace) {
            all.insert(all.end(), {name + "}", name + ":02d}"});
        } else {
            all.insert(all.end(), {"%d", "%02d", "%f", "%c", "%s", "%g"});
            if (!editor_.is_java() && !editor_.is_python()) {
                all.insert(all.end(), {"%lld", "%lu"});
            }
        }
        return all;
    }

    // One field, all of a literal's, and all of the program's that are alike.
    void add_field_changes() {
        std::map<std::pair<std::string, std::string>, std::vector<Patch>> everywhere;
        for (const Found& found : printed_) {
            const std::vector<std::string>& fields = found.literal.fields;
            for (size_t i = 0; i < fields.size(); ++i) {
                for (const std::string& other : other_fields(fields[i])) {
                    syntax::Literal literal = found.literal;
                    literal.fields[i] = other;
                    add(FaultKind::kFormat, Rarity::kUsual, {respelling(found, literal)});
                    std::ranges::replace(literal.fields, fields[i], other);
                    add(FaultKind::kFormat, Rarity::kUsual, {respelling(found, literal)});
                    if (std::ranges::find(fields, fields[i]) ==
                        fields.begin() + static_cast<std::ptrdiff_t>(i)) {
                        everywhere[{fields[i], other}].push_back(respelling(found, literal));
                    }
                    // With the words too, since one format is one thought.
                    for (const syntax::Literal& reworded : rewordings(literal)) {
                        add(FaultKind::kFormat, Rarity::kRare, {respelling(found, reworded)});
                    }
                }
            }
        }
        for (auto& [change, patches] : everywhere) {
            add(FaultKind::kFormat, Rarity::kFair, std::move(patches));
        }
    }

    // Marks or numbers that run together, whichever line prints them.
    void add_blanks_everywhere() {
        std::vector<Patch> patches;
        for (const Found& found : printed_) {
            syntax::Literal literal = found.literal;
            if (!literal.texts.back().ends_with(' ') && !literal.texts.back().ends_with("\\n")) {
                literal.texts.back() += ' ';
                patches.push_back(respelling(found, literal));
            }
        }
        add(FaultKind::kOutput, Rarity::kUsual, std::move(patches));
    }

    // An `if` that prints one answer, and has no `else` for the other.
    void add_other_branches() {
        const syntax::Statements& statements = editor_.read.statements;
        for (const Found& found : printed_) {
            size_t owner = statements[found.part->statement].parent;
            owner = statements[owner].kind == syntax::CodeStatement::Kind::kBlock
                        ? statements[owner].parent
                        : owner;
            const syntax::CodeStatement& test = statements[owner];
            if (test.kind != syntax::CodeStatement::Kind::kIf || test.children.size() != 1 ||
                !found.literal.fields.empty() || found.part->role != Part::Role::kStatement ||
                code_.is(test.span.end, {"else", "elif"})) {
                continue;
            }
            const std::string keyword =
                editor_.is_python()
                    ? "\n" + std::string(code_.indentation(test.span.begin)) + "else: "
                    : " else ";
            for (const syntax::Literal& other : rewordings(found.literal)) {
                const Patch respelled = respelling(found, other);
                const std::string statement =
                    with_patches(code_.text(found.part->span), {&respelled, 1},
                                 code_.offset(found.part->span.begin));
                editor_.add(FaultKind::kMissing, Rarity::kFair,
                            {editor_.after(test.span.end - 1, keyword + statement)});
            }
        }
    }

    // What has no format string to change.
    void add_stream_formats(const Part& part) {
        const size_t stream = code_.find(part.span, {"cout"});
        if (part.role != Part::Role::kStatement || stream == part.span.end) {
            return;
        }
        for (size_t at = stream + 2; at < part.span.end; at = code_.next(at)) {
            if (code_.is(at, {"<<", ";"})) {
                add(FaultKind::kOutput, Rarity::kFair, {editor_.after(at - 1, " << \" \"")});
            }
        }
        for (const size_t decimals : decimals_) {
            add(FaultKind::kFormat, Rarity::kUsual,
                {editor_.before(part.span.begin,
                                "std::cout.precision(" + std::to_string(decimals) + "), "),
                 editor_.after(stream, " << std::fixed")});
        }
    }

    Editor& editor_;
    const syntax::Code& code_;
    std::string all_answers_;
    std::vector<LineForm> forms_;
    std::set<size_t> decimals_;
    std::vector<Found> printed_;
    std::vector<Found> others_;
};

}  // namespace

void add_text_edits(Editor& editor, const AnswerLines& answers) {
    TextEditor(editor, answers).add_all();
}

}  // namespace judge::mutate
