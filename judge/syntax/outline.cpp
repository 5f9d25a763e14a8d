#include "syntax/outline.hpp"

#include <algorithm>

#include "base/strings.hpp"
#include "syntax/lexer.hpp"

namespace judge::syntax {
namespace {

using Names = Outline::Names;

class Outliner {
public:
    Outliner(std::string_view text, const char* extension)
        : words_(lex_all(text.substr(text.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0),
                         extension)) {}

    Outline of_c() {
        static const Names kReaders{"cin",     "wcin",   "scanf", "scanf_s",          "getchar",
                                    "gets",    "gets_s", "stdin", "getchar_unlocked", "read",
                                    "getline", "fgets",  "fread", "STDIN_FILENO"};
        static const Names kFrameworks{
            "gtest.h", "gmock.h", "doctest.h", "catch.hpp", "catch_test_macros.hpp", "unity.h"};
        size_t depth = 0;
        std::vector<bool> is_namespace;
        std::string scope;  // the namespaces opened so far, which is near enough
        for (size_t at = 0; at < words_.size(); ++at) {
            if (text(at) == "{") {
                is_namespace.push_back(text(at - 1) == "namespace" || text(at - 2) == "namespace" ||
                                       text(at - 2) == "extern");
                depth += is_namespace.back() ? 0 : 1;
                scope += is_namespace.back() ? std::string(text(at - 1)) + "::" : "";
                if (depth == 1 && !is_namespace.back() && !contains(scope, "namespace::")) {
                    read_signature(at, scope);
                }
            } else if (text(at) == "}" && !is_namespace.empty()) {
                depth -= is_namespace.back() ? 0 : 1;
                is_namespace.pop_back();
            } else if (text(at) == "#" && text(at + 1) == "include") {
                read_include(at + 2);
            } else if (is_word(at)) {
                outline_.mentions.emplace(text(at));
                outline_.reads_input |= kReaders.contains(text(at));
                outline_.starts |= is_main_function(at);
                if (depth == 0 && text(at) != "main" && is_defined_at(at)) {
                    outline_.provides.emplace(text(at));
                }
            }
        }
        outline_.uses_test_framework =
            std::ranges::any_of(outline_.includes, [](const Outline::Include& include) {
                return kFrameworks.contains(last_name_in(include.path));
            });
        return std::move(outline_);
    }

    Outline of_java() {
        static const Names kTypes{"class", "interface", "enum", "record"};
        std::vector<std::optional<Outline::MainClass>> open;  // for each brace, the class it opens
        std::optional<Outline::MainClass> declared;
        bool is_public = false;
        std::string package;
        for (size_t at = 1; text(0) == "package" && at < words_.size() && text(at - 1) != ";";
             ++at) {
            package += text(at);
        }
        for (size_t at = 0; at < words_.size(); ++at) {
            const std::string_view word = text(at);
            if (word == "{") {
                open.push_back(std::exchange(declared, std::nullopt));
            } else if (word == "}" && !open.empty()) {
                open.pop_back();
            } else if (kTypes.contains(word) && text(at - 1) != "." && is_word(at + 1)) {
                declared = {std::string(text(at + 1)), is_public && open.empty()};
                outline_.provides.emplace(text(at + 1));
                if (open.empty()) {
                    outline_.definitions.insert(package + std::string(text(at + 1)));
                }
            } else if (word == "main" && text(at - 1) == "void" && text(at + 1) == "(") {
                outline_.starts = true;
                if (!open.empty() && open.back()) {
                    outline_.main_classes.push_back(*std::exchange(open.back(), std::nullopt));
                }
            } else if (is_word(at)) {
                outline_.mentions.emplace(word);
                outline_.reads_input |= word == "in" && text(at - 1) == ".";
            }
            is_public = word == "public" || (is_public && is_word(at));
        }
        outline_.uses_test_framework =
            outline_.mentions.contains("junit") || outline_.mentions.contains("testng");
        return std::move(outline_);
    }

    Outline of_python(const fs::path& path) {
        static const Names kReaders{"input", "raw_input", "stdin", "fileinput"};
        const fs::path module = path.stem() == "__init__" ? path.parent_path() : path.stem();
        outline_.provides = {module.filename().string()};
        outline_.starts = !words_.empty() && path.stem() != "__init__";
        bool is_import = false;
        size_t depth = 0;
        for (size_t at = 0; at < words_.size(); ++at) {
            const std::string_view word = text(at);
            depth += word == "(" ? 1 : 0;
            depth -= word == ")" && depth > 0 ? 1 : 0;
            is_import &= word != ";" && (!words_[at].starts_line || depth > 0);
            is_import |= word == "import" || word == "import_module" || word == "__import__" ||
                         (word == "from" && text(at - 1) != "yield");
            if (words_[at].kind == Lexeme::Kind::kString) {
                (is_import ? outline_.mentions : outline_.strings)
                    .emplace(last_name_in(unquoted(word)));
            } else if (is_import && is_word(at) && text(at - 1) != "as") {
                outline_.mentions.emplace(word);
            }
            outline_.reads_input |= kReaders.contains(word) ||
                                    ((word == "open" || word == "read") && text(at + 2) == "0");
        }
        outline_.uses_test_framework =
            outline_.mentions.contains("unittest") || outline_.mentions.contains("pytest");
        return std::move(outline_);
    }

    // Of a language that a course added, any file may be the program, and name any other.
    Outline of_other(const fs::path& path) {
        outline_ = {.starts = !words_.empty(), .reads_input = true};
        outline_.provides = {path.stem().string()};
        for (size_t at = 0; at < words_.size(); ++at) {
            if (words_[at].kind == Lexeme::Kind::kString) {
                outline_.strings.emplace(last_name_in(unquoted(text(at))));
            }
        }
        outline_.mentions = outline_.strings;
        return std::move(outline_);
    }

private:
    // Empty outside the file, on either side.
    std::string_view text(size_t at) const { return at < words_.size() ? words_[at].text : ""; }

    bool is_word(size_t at) const {
        return at < words_.size() && words_[at].kind == Lexeme::Kind::kWord;
    }

    static std::string_view unquoted(std::string_view literal) {
        return literal.size() < 2 ? "" : literal.substr(1, literal.size() - 2);
    }

    bool is_main_function(size_t at) const {
        static const Names kBeforeCalls{".", "->", "::", "return", "="};
        return text(at) == "main" && text(at + 1) == "(" && !kBeforeCalls.contains(text(at - 1));
    }

    // A function, a variable, or the class of a method.
    bool is_defined_at(size_t at) const {
        static const Names kAfterNames{"(", "=", "[", ";", "::"};
        return kAfterNames.contains(text(at + 1)) && text(at) != "std" &&
               text(at - 1) != "namespace";
    }

    // Of the function whose body opens here, if other files can call it.
    void read_signature(size_t brace, const std::string& scope) {
        static const Names kEnds{"", ";", "}", "{", "#"};
        static const Names kLocal{"static", "inline", "constexpr", "template", "main", "="};
        size_t first = brace;
        while (!kEnds.contains(text(first - 1))) {
            --first;
        }
        if (text(first - 1) == "#") {  // the directive's own words
            while (first < brace && !words_[first].starts_line) {
                ++first;
            }
        }
        std::string signature = scope;
        for (size_t at = first; at < brace; ++at) {
            if (kLocal.contains(text(at))) {
                return;
            }
            signature.append(text(at)).push_back(' ');
        }
        if (contains(signature, "(")) {
            outline_.definitions.insert(std::move(signature));
        }
    }

    void read_include(size_t at) {
        if (text(at).starts_with('"')) {
            outline_.includes.push_back({std::string(unquoted(text(at)))});
        } else if (text(at) == "<") {
            std::string path;
            while (++at < words_.size() && text(at) != ">" && text(at) != "#") {
                path += text(at);
            }
            outline_.includes.push_back({path, false});
        }
    }

    std::vector<Lexeme> words_;
    Outline outline_;
};

}  // namespace

Family family_of(const Language& language) {
    const std::string& extension = language.extensions.front();
    return extension == ".c" || extension == ".cpp" ? Family::kC
           : extension == ".py"                     ? Family::kPython
           : extension == ".java"                   ? Family::kJava
                                                    : Family::kOther;
}

Outline outline_of(const fs::path& path, std::string_view text, Family family) {
    switch (family) {
        case Family::kC:
            return Outliner(text, ".cpp").of_c();
        case Family::kPython:
            return Outliner(text, ".py").of_python(path);
        case Family::kJava:
            return Outliner(text, ".java").of_java();
        default:
            return Outliner(text, ".cpp").of_other(path);
    }
}

std::string_view last_name_in(std::string_view path) {
    return path.substr(path.find_last_of("/\\") + 1);
}

}  // namespace judge::syntax
