#include "engine/rules/gcc_names.hpp"

#include <cxxabi.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <memory>

#include "base/strings.hpp"
#include "engine/pattern.hpp"

namespace judge::engine {
namespace {

// C has each of these three times, as pow, powf and powl.
constexpr std::string_view kMathFunctions[] = {
    "acos", "asin",  "atan", "atan2", "cbrt", "ceil",  "cos",   "cosh",  "exp",    "exp2",
    "fabs", "floor", "fmax", "fmin",  "fmod", "hypot", "ldexp", "log",   "log10",  "log2",
    "pow",  "round", "sin",  "sinh",  "sqrt", "tan",   "tanh",  "trunc", "tgamma", "lgamma"};
constexpr std::string_view kInnerNamespaces[] = {"chrono", "filesystem", "numbers",    "pmr",
                                                 "ranges", "views",      "this_thread"};
// Names in other languages, such as Python's int.
constexpr std::string_view kCppKeywords[] = {"and", "bool",  "char", "delete",   "double", "float",
                                             "int", "long",  "not",  "operator", "or",     "short",
                                             "xor", "union", "void", "register", "sizeof"};
constexpr std::string_view kBuiltIn = "__builtin_";

bool is_inner_namespace(std::string_view name) {
    return std::ranges::count(kInnerNamespaces, name) != 0;
}

// The word as a rule has it: "pow" of "__builtin_powl", and "gcd" of "__gcd".
std::string usual_word(std::string word) {
    word.erase(0, word.starts_with(kBuiltIn) ? kBuiltIn.size() : word.starts_with("__") ? 2 : 0);
    const std::string stem = word.substr(0, word.size() - 1);
    const bool has_suffix = word.ends_with('f') || word.ends_with('l') || word == "powi";
    return has_suffix && std::ranges::count(kMathFunctions, stem) != 0 ? stem : word;
}

// The class or namespace in which the compiler missed a name; empty if it names none.
std::string scope_in(std::string_view error) {
    for (const char* pattern : {"is not a member of '{}'", "error: '{}' has no member named",
                                "in namespace '{}' does not name", "' in '{}' does not name",
                                "has not been declared in '{}'"}) {
        if (const auto scope = find_pattern(error, pattern)) {
            const auto alias = find_pattern(error, "{aka '{}'}");
            const std::string_view name = (alias ? alias : scope)->front();
            const std::string dotted = dotted_name(name.substr(0, name.find('\'')));
            // Any other namespace is the student's name for a library's.
            return dotted.starts_with("std") || contains(error, "has no member") ? dotted : "";
        }
    }
    return "";
}

}  // namespace

std::string dotted_name(std::string_view declaration) {
    std::string outside;  // of all brackets
    std::string open;
    for (size_t at = 0; at < declaration.size(); ++at) {
        const char c = declaration[at];
        const std::string_view rest = declaration.substr(at);
        if (open.empty() && rest.starts_with("operator") && rest.size() > 8 &&
            contains(" ()[]<>=!+-*/%&|^~,\"", rest.substr(8, 1)) &&
            (at == 0 || contains(" :", declaration.substr(at - 1, 1)))) {
            outside += "operator";
            break;
        }
        if (c == '(' || c == '[' || c == '{' || (c == '<' && !contains(open, "("))) {
            open += c;
        } else if (c == ')' || c == ']' || c == '}' || (c == '>' && open.ends_with('<'))) {
            open.resize(open.empty() ? 0 : open.size() - 1);
        } else if (open.empty()) {
            outside += c == '&' || c == '*' ? ' ' : c;
        }
    }
    std::vector<std::string> words = split_words(replace_all(outside, " const::", "::"));
    std::erase_if(words,
                  [](const std::string& word) { return word == "const" || word == "volatile"; });
    std::vector<std::string> parts = problem::parts_of_name(words.empty() ? "" : words.back());
    std::erase(parts, "");
    return fmt::to_string(fmt::join(parts, "."));
}

std::string demangled(const std::string& symbol) {
    const std::unique_ptr<char, void (*)(void*)> text(
        symbol.starts_with("_Z") ? abi::__cxa_demangle(symbol.c_str(), nullptr, nullptr, nullptr)
                                 : nullptr,
        std::free);
    return text ? text.get() : symbol;
}

std::string last_part(const std::string& dotted) {
    return dotted.substr(dotted.rfind('.') + 1);
}

WordSet forbidden_words(const problem::SourceRules& rules) {
    WordSet words;
    for (const std::string& name : rules.forbid) {
        const std::string word = last_part(plain_name(name));
        if (name.starts_with('<') || std::ranges::count(kCppKeywords, word) != 0) {
            continue;
        }
        for (const std::string_view start :
             {std::string_view(), std::string_view("__"), kBuiltIn}) {
            for (const char* end : {"", "f", "l", "i"}) {
                if (std::string other = std::string(start) + word + end;
                    other == word || usual_word(other) == word) {
                    words.insert(std::move(other));
                }
            }
        }
    }
    return words;
}

void add_library_use(const std::string& dotted, CodePlace place, CodeFacts& facts) {
    std::vector<std::string> scopes = problem::parts_of_name(dotted);
    const std::string word = scopes.back();
    scopes.pop_back();
    std::erase_if(
        scopes, [](const std::string& scope) { return scope == "std" || scope.starts_with('_'); });
    std::string scope = "std.";
    for (const std::string& one : scopes) {
        scope += one + ".";
    }
    for (const std::string& name : {word, usual_word(word)}) {
        facts.uses.push_back({scope + name, place});
        facts.uses.push_back({replace_all(scope, ".basic_", ".") + name, place});
        if (std::ranges::all_of(scopes, is_inner_namespace)) {
            facts.uses.push_back({"std." + name, place});
        }
    }
}

void add_uses_of_word(const GccUnit& unit, const std::string& word, bool is_own_function,
                      CodeFacts& facts) {
    const auto found = unit.own_words().find(word);
    if (found != unit.own_words().end() && word.starts_with(kBuiltIn)) {
        add_library_use(word, found->second.front(), facts);
        return;
    }
    if (found == unit.own_words().end() || !unit.library_has(word)) {
        return;
    }
    // C can call a function before it is declared.
    sandbox::Request request = unit.request(
        {"-fsyntax-only",
         unit.is_c() && !is_own_function ? "-Werror=implicit-function-declaration" : "-w"},
        word);
    request.merges_stderr = true;
    const std::string errors =
        with_plain_quotes(unit.inspection().try_to_run(request).output.text());
    std::set<std::pair<size_t, size_t>> lines;
    for (const CodePlace& place : found->second) {
        lines.emplace(place.file, place.line);
    }
    for (const std::string_view error : split_lines(errors)) {
        const std::optional<CodePlace> place = unit.own_place(unit.spot_at(error));
        if (!place || !contains(error, ": error: ") ||
            !lines.contains({place->file, place->line})) {
            continue;
        }
        const std::string scope = contains(error, "'" + word + "'") ? scope_in(error) : "";
        add_library_use(std::string(scope).append(".").append(word).substr(scope.empty() ? 1 : 0),
                        *place, facts);
        for (const std::string_view inner : kInnerNamespaces) {  // as after `using namespace`
            if (scope.empty() && unit.own_words().contains(inner)) {
                add_library_use(std::string(inner).append(".").append(word), *place, facts);
            }
        }
    }
}

}  // namespace judge::engine
