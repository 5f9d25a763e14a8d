#include "syntax/language_guess.hpp"

#include <algorithm>

#include "base/strings.hpp"

namespace judge::syntax {

std::string_view other_language(std::string_view text, std::string_view own) {
    const auto has_any = [&](std::initializer_list<std::string_view> parts) {
        return std::ranges::any_of(parts,
                                   [&](std::string_view part) { return contains(text, part); });
    };
    const bool is_c = has_any({"#include <", "#include<"}) && has_any({" main(", " main ("});
    const bool is_java = has_any({"static void main"}) && has_any({"System.out", "import java."});
    const bool is_python = !has_any({"#include", ";\n", ";\r", "main(String"}) &&
                           has_any({"print(", "sys.stdout"}) &&
                           has_any({"input(", "sys.stdin", "def "});
    if (is_python && own != ".py") {
        return ".py";
    }
    if (is_java && !is_c && own != ".java") {
        return ".java";
    }
    if (is_c && !is_java && (own == ".py" || own == ".java")) {
        return has_any({"iostream", "std::", "bits/"}) ? ".cpp" : ".c";
    }
    return "";
}

bool looks_like_python2(std::string_view text) {
    const auto calls = [&](const std::string& name) {
        return contains(text, name + "(") && !contains(text, "def " + name) &&
               !contains(text, name + " =") && !contains(text, name + "=");
    };
    return (text.starts_with("#!") && contains(text.substr(0, text.find('\n')), "python2")) ||
           calls("raw_input") || calls("xrange");
}

}  // namespace judge::syntax
