#include "engine/harness/interface.hpp"

#include <algorithm>

#include "base/strings.hpp"
#include "engine/student_files.hpp"
#include "syntax/declarations.hpp"

namespace judge::engine {
namespace {

syntax::Declarations declarations_of(const Source& source) {
    syntax::Declarations found;
    std::vector<StudentFile> files = student_files(source);
    // A header's declaration is the one that a caller sees.
    std::ranges::reverse(files);
    for (const StudentFile& file : files) {
        syntax::add_declarations(found, file.text, source.language->extensions.front());
    }
    return found;
}

}  // namespace

Text interface_fault(const Source& solution, const Source& model, const Driver& driver,
                     std::string_view messages) {
    const std::string& extension = solution.language->extensions.front();
    // One that a macro writes stays in the source.
    if (std::ranges::any_of(split_lines(messages), [](std::string_view line) {
            // The quotes depend on the locale and the linker.
            const std::string words = replace_all(replace_all(line, "‘", "'"), "’", "'");
            return (contains(words, "multiple definition of") &&
                    (contains(words, "`main'") || contains(words, "'main'"))) ||
                   contains(words, "redefinition of 'int main(") ||
                   contains(words, "redefinition of 'main'");
        })) {
        return say("driver.own_main");
    }
    syntax::Syntax::Names used;
    for (const compile::SourceFile& file : driver) {
        used.merge(syntax::words_of(file.text, extension));
    }
    const syntax::Declarations own = declarations_of(solution);
    std::vector<std::string> own_names;
    for (const auto& [name, declaration] : own) {
        own_names.push_back(name);
    }
    const syntax::Declarations wanted = declarations_of(model);
    Text fault;
    for (const auto& entry : wanted) {
        const std::string& name = entry.first;
        if (!used.contains(name) || !contains(messages, name) ||
            (!fault.empty() && !entry.second.is_class)) {
            continue;
        }
        const syntax::Declaration& expected = wanted.lower_bound(name)->second;
        const auto [first, last] = own.equal_range(name);
        const bool is_mentioned =
            std::ranges::any_of(student_files(solution), [&](const StudentFile& file) {
                return syntax::words_of(file.text, extension).contains(name);
            });
        if (!is_mentioned) {
            std::erase_if(own_names,
                          [&](const std::string& other) { return wanted.contains(other); });
            const std::optional<std::string> near = closest_name(name, own_names);
            fault = near ? say("driver.misnamed", name, *near, expected.text)
                         : say("driver.missing", name, expected.text);
        } else if (fault.empty() && first != last && !expected.is_class &&
                   std::none_of(first, last, [&](const auto& mine) {
                       return mine.second.shape == expected.shape;
                   })) {
            fault = say("driver.signature", name, expected.text, first->second.text);
        }
    }
    return fault;
}

}  // namespace judge::engine
