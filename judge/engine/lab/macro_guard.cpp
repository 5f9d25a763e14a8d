#include "engine/lab/macro_guard.hpp"

#include <fmt/format.h>
#include <re2/re2.h>

#include "base/strings.hpp"
#include "engine/student_files.hpp"
#include "syntax/declarations.hpp"
#include "syntax/lexer.hpp"
#include "syntax/outline.hpp"

namespace judge::engine {
namespace {

using Words = std::set<std::string, std::less<>>;

void add_words(Words& words, std::string_view code) {
    for (const syntax::Lexeme& lexeme : syntax::lex_all(code, ".cpp")) {
        if (lexeme.kind == syntax::Lexeme::Kind::kWord) {
            words.emplace(lexeme.text);
        }
    }
}

std::string spliced(std::string text) {
    static const RE2 splice(R"(\\[ \t\f\v\x00]*(\r\n|\n|\r))", RE2::Latin1);
    RE2::GlobalReplace(&text, splice, "");
    return text;
}

// For each name, whether it is only ever defined as one literal. Comments and strings are searched
// too, so that no spelling of a directive is missed. A name too many does no harm.
std::map<std::string, bool> touched_names(const Source& whole) {
    static const RE2 keyword("(define|undef)", RE2::Latin1);
    static const RE2 name(R"((?s)(?:[\s\v\x00]|/\*.*?\*/)+(\w+))", RE2::Latin1);
    static const RE2 literal(R"([ \t]+(-?\d[\w.']*|"[^"\\\r\n]*"|'[^'\\\r\n]')[ \t]*(//|\r|\n|$))",
                             RE2::Latin1);
    std::map<std::string, bool> names;
    for (const auto* files : {&whole.units, &whole.headers}) {
        for (const compile::SourceFile& file : *files) {
            const std::string text = spliced(file.is_provided ? "" : file.text);
            re2::StringPiece rest(text);
            for (std::string word; RE2::FindAndConsume(&rest, keyword, &word);) {
                re2::StringPiece ahead = rest;
                if (std::string found; RE2::Consume(&ahead, name, &found)) {
                    names.try_emplace(found, true).first->second &=
                        word == "define" && RE2::Consume(&ahead, literal);
                }
            }
        }
    }
    return names;
}

// Whether each definition of it is a function whose body is plain arithmetic on its parameters,
// which cannot leave a test or change one.
bool is_plain_function(const std::string& name, const Source& whole) {
    static const RE2 head(R"(\(([\w \t,]*)\)([^\r\n]*))", RE2::Latin1);
    static const RE2 plain(R"([\w \t()+\-*/%<>=!&|^~?:.]*)", RE2::Latin1);
    const RE2 start(R"((?s)(?:define|undef)(?:[\s\v\x00]|/\*.*?\*/)+)" + name + R"(\b)",
                    RE2::Latin1);
    for (const StudentFile& file : student_files(whole)) {
        const std::string text = spliced(std::string(file.text));
        for (re2::StringPiece rest(text); RE2::FindAndConsume(&rest, start);) {
            std::string parameters;
            std::string body;
            if (!RE2::Consume(&rest, head, &parameters, &body)) {
                return false;
            }
            body.resize(std::min(body.size(), body.find("//")));
            Words own;
            Words used;
            add_words(own, parameters);
            add_words(used, body);
            int depth = 0;
            const auto closes_too_many = [&](char c) {
                return (depth += c == '(' ? 1 : c == ')' ? -1 : 0) < 0;
            };
            if (!RE2::FullMatch(body, plain) || !std::ranges::includes(own, used) ||
                contains(body, "/*") || contains(body, "%:") || contains(body, "<%") ||
                contains(body, "%>") || std::ranges::any_of(body, closes_too_many) || depth != 0) {
                return false;
            }
        }
    }
    return true;
}

struct KnownMacros {
    std::map<std::string_view, std::string_view> lines;  // by name
    Words words;                                         // that their expansions may hold
};

KnownMacros macros_among(std::string_view known, const std::map<std::string, bool>& names) {
    KnownMacros macros;
    for (const std::string_view line : split_lines(known)) {
        if (std::ranges::none_of(names,
                                 [&](const auto& name) { return contains(line, name.first); })) {
            continue;
        }
        const std::string_view rest = line.substr(line.find(' ') + 1);
        const std::string_view name = rest.substr(0, rest.find_first_of("( "));
        const std::string_view head = rest.substr(0, rest.find(' '));
        macros.lines[name] = line;
        Words parameters;
        Words body;
        add_words(parameters, head.substr(name.size()));
        add_words(body, rest.substr(head.size()));
        std::ranges::set_difference(body, parameters,
                                    std::inserter(macros.words, macros.words.end()));
    }
    return macros;
}

bool includes_own_file(std::string_view line, const Source& whole) {
    static const RE2 include(R"(\s*#\s*include\s*["<]([^">]*)[">].*)", RE2::Latin1);
    std::string path;
    return RE2::FullMatch(re2::StringPiece(line.data(), line.size()), include, &path) &&
           std::ranges::any_of(student_files(whole), [&](const StudentFile& file) {
               return syntax::last_name_in(file.path) == syntax::last_name_in(path);
           });
}

std::string restoring_lines(const Source& whole, std::string_view known,
                            const std::set<std::string>& allowed) {
    Words used;
    Words declared_earlier;  // where a constant of the instructor's could be replaced unnoticed
    for (const auto* files : {&whole.units, &whole.headers}) {
        for (const compile::SourceFile& file : *files) {
            if (file.is_provided && contains(file.text, "#")) {
                add_words(used, file.text);
                add_words(declared_earlier,
                          std::string_view(file.text).substr(
                              0, files == &whole.units ? file.text.rfind("#include") + 1
                                                       : std::string::npos));
            }
        }
    }
    const std::map<std::string, bool> names = touched_names(whole);
    const KnownMacros macros = macros_among(known, names);
    std::string lines;
    for (const auto& [name, is_literal] : names) {
        const auto known_line = macros.lines.find(name);
        const bool is_assert = name == "NDEBUG" || name == "assert";
        const bool is_students = allowed.contains(name) ||
                                 (is_literal && !declared_earlier.contains(name)) ||
                                 (allowed.contains(name + "()") && is_plain_function(name, whole));
        if (name == "defined" || name.starts_with("__has_") || is_digit(name.front())) {
            continue;  // no macro can have such a name
        }
        if (is_assert || known_line != macros.lines.end() ||
            (macros.words.contains(name) && !allowed.contains(name)) ||
            (used.contains(name) && !is_students)) {
            lines += fmt::format("#undef {}\n{}\n", name,
                                 is_assert                          ? "#include <cassert>"
                                 : known_line != macros.lines.end() ? known_line->second
                                                                    : "");
        }
    }
    return lines;
}

}  // namespace

std::set<std::string> own_macros(const Source& whole) {
    const auto is_used = [&](const std::string& name) {
        return std::ranges::any_of(whole.units, [&](const compile::SourceFile& file) {
            return file.is_provided && contains(file.text, name + "(");
        });
    };
    std::set<std::string> names;
    for (const StudentFile& file : student_files(whole)) {
        for (const std::string_view line : syntax::macro_definitions(file.text)) {
            if (const std::vector<syntax::Lexeme> words = syntax::lex_all(line, ".cpp");
                words.size() > 1) {
                names.emplace(words[1].text);
            }
        }
        syntax::Declarations declared;
        syntax::add_declarations(declared, file.text, ".cpp");
        for (const auto& [name, declaration] : declared) {
            if (!declaration.is_class && is_used(name)) {
                names.insert(name + "()");
            }
        }
    }
    return names;
}

void guard_macros(Source& whole, std::string_view known, const std::set<std::string>& allowed) {
    const std::string restoring = restoring_lines(whole, known, allowed);
    if (restoring.empty()) {
        return;
    }
    std::vector<compile::SourceFile> guards;
    for (auto* files : {&whole.units, &whole.headers}) {
        for (compile::SourceFile& file : *files) {
            if (!file.is_provided) {
                continue;
            }
            std::string text;
            for (const std::string_view line : split_lines(file.text)) {
                // The student's file may have pushed a definition of its own.
                if (!includes_own_file(line, whole) &&
                    !trim(line).starts_with("#pragma pop_macro")) {
                    text.append(line).append("\n");
                    continue;
                }
                // In a header that the student's own unit includes, the macros stay theirs.
                const std::string name = fmt::format("judge-guard-{}.h", guards.size());
                guards.push_back(
                    {.path = fs::path(file.path).replace_filename(name).lexically_normal(),
                     .text = fmt::format("{}\n#ifdef JUDGE_TESTS\n{}#endif\n",
                                         line.substr(0, line.find("/*")), restoring),
                     .is_provided = true});
                text += "#include \"" + name + "\"\n";
            }
            file.text = contains(text, "judge-guard-") ? text : file.text;
        }
    }
    whole.headers.insert(whole.headers.end(), guards.begin(), guards.end());
}

}  // namespace judge::engine
