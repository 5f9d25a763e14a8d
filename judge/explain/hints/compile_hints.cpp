#include "explain/hints/compile_hints.hpp"

#include <algorithm>
#include <span>

#include "base/strings.hpp"
#include "compile/preamble.hpp"
#include "engine/pattern.hpp"
#include "explain/hints/diagnostics.hpp"
#include "explain/hints/habits.hpp"
#include "explain/hints/library_names.hpp"
#include "explain/hints/syntax_hints.hpp"
#include "syntax/blanking.hpp"
#include "syntax/lexer.hpp"

namespace judge::explain {
namespace {

constexpr size_t kMaxCompileHints = 3;

// Errors whose words alone settle the cause. The message gets the line.
struct PlainRule {
    std::string_view pattern;
    const char* id;
    std::string_view message;
};

constexpr PlainRule kPlainRules[] = {
    {"'::main' must return 'int'", "void-main", "compile_hint.void_main"},
    {"no class has public static void main", "no-main", "compile_hint.no_main"},
    {"Missing parentheses in call to 'print'", "python2-print", "compile_hint.print"},
    {"error: 'gets' was not declared", "gets", "compile_hint.gets"},
    {"invalid character '\uFFFD'", "other-encoding", "compile_hint.encoding"},
    {"'utf-8' codec can't decode", "other-encoding", "compile_hint.encoding"},
    {"error: unmappable character", "other-encoding", "compile_hint.encoding"},
    {"TabError: ", "indentation", "compile_hint.tabs"},
    {"IndentationError: ", "indentation", "compile_hint.indent"},
};

constexpr std::string_view kUnknownNamePatterns[] = {
    "error: '{}' was not declared",
    "error: '{}' does not name a t",
    "error: '{}' has not been declared",
    "error: '{}' is not a member of 'std'",
    "error: '{}' in namespace 'std' does not name",
    "error: '{}' undeclared",
    "error: unknown type name '{}'",
    "error: implicit declaration of function '{}'",
    "undefined reference to '{}'",
    " 'std::{} {}incomplete type",
};

bool is_among(const std::vector<std::string>& names, std::string_view name) {
    return std::ranges::find(names, name) != names.end();
}

const LibraryNames* row_of(std::span<const LibraryNames> rows, std::string_view name) {
    const auto row = std::ranges::find_if(
        rows, [&](const LibraryNames& each) { return is_among(split_words(each.names), name); });
    return row == rows.end() ? nullptr : &*row;
}

std::string_view unknown_name(const CompileError& error) {
    for (const std::string_view pattern : kUnknownNamePatterns) {
        if (const auto found = engine::find_pattern(error.message, pattern)) {
            return found->front().substr(0, found->front().find('<'));
        }
    }
    return "";
}

// GCC also suggests <map> for an undeclared array called map, and std::count for a counter.
bool is_library_use(std::string_view line, std::string_view name, const LibraryNames* row) {
    const auto precedes = [&](std::string_view next) {
        return is_among(syntax::names_before(line, next), name);
    };
    if (row != nullptr) {
        return precedes(row->next);
    }
    return precedes("(") || contains(line, "std::" + std::string(name)) || name.ends_with("_t") ||
           to_lower(name) != name;
}

class HintFinder {
public:
    explicit HintFinder(const Source& source)
        : source_(source.units.front().text),
          code_(syntax::code_only(source_)),
          is_c_(source.units.front().path.ends_with(".c")) {}

    std::vector<Hint> find(const std::vector<CompileError>& errors) {
        // After a slip in the syntax, the other errors are mostly its echoes.
        if (std::optional<Hint> slip = syntax_hint(source_, errors)) {
            return {*slip};
        }
        for (const CompileError& error : errors) {
            plain_rules(error);
            missing_file(error);
            missing_import(error);
            clash(error);
            if (const std::string_view name = unknown_name(error); !name.empty()) {
                missing_name(error, name);
            }
        }
        hints_.resize(std::min(hints_.size(), kMaxCompileHints));
        return hints_;
    }

private:
    // Only the first hint on each subject is kept.
    void add(const char* id, std::string_view subject, Text message) {
        std::string key = id + std::string(subject);
        if (!is_among(subjects_, key)) {
            subjects_.push_back(std::move(key));
            hints_.push_back({id, std::move(message)});
        }
    }

    void plain_rules(const CompileError& error) {
        for (const PlainRule& rule : kPlainRules) {
            if (engine::find_pattern(error.message, rule.pattern)) {
                add(rule.id, "", say(rule.message, error.line));
            }
        }
    }

    void missing_file(const CompileError& error) {
        const auto found = engine::find_pattern(error.message, "fatal error: {}: No such file");
        if (!found) {
            return;
        }
        const std::string_view file = found->front();
        if (is_among(split_words(kWindowsHeaders), to_lower(file))) {
            add("windows-only", file, say("compile_hint.windows_header", file));
        } else if (is_c_ && (compile::is_standard_header(file) || file == "bits/stdc++.h")) {
            add("cpp-in-c", "", say("compile_hint.cpp_in_c"));
        } else if (contains(source_, '"' + std::string(file) + '"')) {
            add("missing-own-file", file, say("compile_hint.own_file", file));
        }
    }

    void missing_import(const CompileError& error) {
        const auto found = engine::find_pattern(error.notes, "  symbol: {}");
        const auto words = split_words(found ? found->front() : "");
        const LibraryNames* row = words.empty() ? nullptr : row_of(kJavaNames, words.back());
        if (row != nullptr) {
            add("missing-import", words.back(),
                say("compile_hint.import", words.back(), row->home));
        }
    }

    void clash(const CompileError& error) {
        std::string name;
        if (const auto used =
                engine::find_pattern(error.message, "reference to '{}' is ambiguous")) {
            name = contains(error.notes, "std::" + std::string(used->front())) ? used->front() : "";
        } else if (const auto made =
                       engine::find_pattern(error.message, "'{}' redeclared as different");
                   made && engine::find_pattern(error.notes, ".h:{}note: previous declaration")) {
            const std::string_view declaration = made->front();
            const auto names =
                syntax::names_before(declaration.substr(0, declaration.find_first_of("[(")), "");
            name = names.empty() ? "" : names.back();
        }
        if (!name.empty()) {
            add("name-clash", name, say("compile_hint.clash", name));
        }
    }

    void missing_name(const CompileError& error, std::string_view name) {
        const auto* windows = std::ranges::find(kWindowsNames, name, &WindowsName::name);
        if (windows != std::end(kWindowsNames)) {
            windows_name(*windows);
        } else if (name == "main") {
            missing_main();
        } else if (is_c_ && (name == "using" || name == "cin" || name == "cout")) {
            add("cpp-in-c", "", say("compile_hint.cpp_in_c"));
        } else if (error.line != 0) {
            missing_header(error, name);
        }
    }

    void windows_name(const WindowsName& row) {
        add("windows-only", row.name,
            say(row.instead.empty() ? "compile_hint.windows_pause" : "compile_hint.windows_name",
                row.name, row.instead));
    }

    void missing_main() {
        const std::vector<std::string> functions = syntax::names_before(code_, "(");
        const auto slips = split_words("Main MAIN mian main_ _main _tmain maim mani amin mai man");
        const auto slip = std::ranges::find_first_of(functions, slips);
        add("no-main", "",
            slip == functions.end() ? say("compile_hint.no_main")
                                    : say("compile_hint.misspelt_main", *slip));
    }

    void missing_header(const CompileError& error, std::string_view name) {
        const LibraryNames* cpp = is_c_ ? nullptr : row_of(kCppNames, name);
        const LibraryNames* row = cpp != nullptr ? cpp : row_of(kCNames, name);
        if (!is_library_use(engine::line_at(code_, error.line), name, row)) {
            return;
        }
        std::string header;
        if (const auto suggested =
                engine::find_pattern(error.notes, "' is defined in header '<{}>'")) {
            header = suggested->front();
        } else if (row != nullptr) {
            const std::string home(row->home);
            header = cpp != nullptr ? home : is_c_ ? home + ".h" : "c" + home;
        }
        const bool is_declared =
            contains(error.message + error.notes, "'std::" + std::string(name) + "'") &&
            !contains(error.notes, "is defined in header");
        if (!header.empty() && !is_declared && !contains(code_, "<" + header + ">") &&
            !contains(code_, "<bits/stdc++.h>")) {
            add("missing-header", header, say("compile_hint.header", name, header));
        }
        if ((cpp != nullptr || is_declared) && !contains(code_, "namespace std") &&
            !contains(engine::line_at(code_, error.line), "std::" + std::string(name))) {
            add("missing-std", "", say("compile_hint.std", name));
        }
    }

    std::string_view source_;
    std::string code_;
    bool is_c_;
    std::vector<std::string> subjects_;
    std::vector<Hint> hints_;
};

}  // namespace

std::vector<Hint> compile_hints(const Source& source, std::string_view diagnostics) {
    if (diagnostics.empty()) {  // as when it builds, and breaks a rule
        return {};
    }
    if (const std::optional<Hint> hint = other_language(source)) {
        return {*hint};
    }
    const std::vector<CompileError> errors = read_errors(diagnostics, source.name);
    return errors.empty() ? std::vector<Hint>() : HintFinder(source).find(errors);
}

}  // namespace judge::explain
