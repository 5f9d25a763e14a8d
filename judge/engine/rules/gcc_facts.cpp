#include "engine/rules/breaches.hpp"
#include "engine/rules/gcc_headers.hpp"
#include "engine/rules/gcc_names.hpp"

namespace judge::engine {
namespace {

// The student's units, and those of the problem's that hold the student's headers or may define a
// function of a forbidden name.
std::vector<CompiledUnit> units_to_inspect(const Inspection& inspection, const WordSet& words) {
    const Source& source = inspection.source();
    std::vector<CompiledUnit> units;
    WordSet own_words;
    for (const compile::SourceFile& file : source.units) {
        if (!file.is_provided) {
            units.push_back({GccUnit(inspection, file.path, words)});
            std::ranges::copy_if(words, std::inserter(own_words, own_words.end()),
                                 [&](const std::string& word) {
                                     return units.back().unit.own_words().contains(word);
                                 });
        }
    }
    if (units.size() == inspection.own_files().size() && own_words.empty()) {
        return units;
    }
    for (const compile::SourceFile& file : source.units) {
        if (!file.is_provided || file.path.starts_with(compile::kSupportFolder)) {
            continue;
        }
        GccUnit unit(inspection, file.path, words);
        if (std::ranges::count(unit.files(), GccUnit::Origin::kOwn, &GccUnit::File::origin) != 0 ||
            std::ranges::any_of(unit.provided_words(), [&](const std::string& word) {
                return own_words.contains(word);
            })) {
            units.push_back({std::move(unit)});
        }
    }
    return units;
}

bool is_defined_in(const std::vector<CompiledUnit>& units, const std::string& name) {
    return std::ranges::any_of(units, [&](const CompiledUnit& compiled) {
        const auto symbol = compiled.symbols.find(name);
        return symbol != compiled.symbols.end() && symbol->second.is_defined;
    });
}

// Symbols show what names cannot: a library's overload beside the student's own, and a function
// that the student declared in place of including its header. It returns those of the second kind.
std::vector<CodeFacts::Use> add_uses_of_symbols(const CompiledUnit& compiled,
                                                const std::vector<CompiledUnit>& units,
                                                CodeFacts& facts) {
    const auto& [unit, symbols] = compiled;
    std::vector<CodeFacts::Use> unresolved;
    for (const auto& named : symbols) {
        const GccSymbol& user = named.second;
        if (user.is_function ? !unit.own_place(user.spot) : named.first.starts_with("_ZT")) {
            continue;
        }
        for (const std::string& name : WordSet(user.references.begin(), user.references.end())) {
            const std::string dotted = dotted_name(demangled(name));
            const std::vector<std::string> parts = problem::parts_of_name(dotted);
            const auto word = unit.own_words().find(parts.back());
            const auto call = user.calls.find(name);
            const auto symbol = symbols.find(name);
            const auto spot = symbol == symbols.end() ? std::nullopt : symbol->second.spot;
            const bool is_librarys =
                spot && unit.files()[spot->file].origin == GccUnit::Origin::kLibrary;
            const bool is_constructor = parts.size() > 1 && parts.back() == parts.end()[-2];
            const bool is_unresolved =
                !is_librarys && dotted == name && !is_defined_in(units, name);
            // With asm(), a declaration gives a function another name.
            const bool is_renamed = is_unresolved && unit.own_place(spot);
            std::optional<CodePlace> place = call == user.calls.end() ? std::nullopt : call->second;
            place = place || word == unit.own_words().end() ? place : word->second.front();
            if (place && (is_librarys || is_unresolved) && !is_constructor &&
                (word != unit.own_words().end() || is_renamed)) {
                add_library_use(dotted, *place, facts);
                if (is_unresolved) {
                    unresolved.push_back({name, *place});
                }
            }
        }
    }
    return unresolved;
}

}  // namespace

CodeFacts facts_of_gcc(const Inspection& inspection, const problem::SourceRules& rules) {
    const WordSet words = forbidden_words(rules);
    std::vector<CompiledUnit> units = units_to_inspect(inspection, words);
    CodeFacts facts;
    const auto is_missing = [&](const std::string& name) {
        return functions_called(name, facts).empty();
    };
    const auto has_a_word = [&](const CompiledUnit& compiled) {
        return std::ranges::any_of(words, [&](const std::string& word) {
            return compiled.unit.own_words().contains(word) ||
                   compiled.unit.own_words().contains("asm") ||
                   compiled.unit.own_words().contains("__asm__");
        });
    };
    // Most programs that keep a ban on names have none of them, and need not be compiled again.
    const bool needs_symbols =
        !rules.recursive.empty() || !rules.no_loops.empty() ||
        std::ranges::any_of(units, has_a_word) ||
        std::ranges::any_of(rules.forbid, [](const std::string& name) { return name[0] == '<'; });
    for (const bool with_unused : {false, true}) {
        if (with_unused ? std::ranges::any_of(rules.recursive, is_missing) ||
                              std::ranges::any_of(rules.no_loops, is_missing)
                        : needs_symbols) {
            for (CompiledUnit& compiled : units) {
                compiled.symbols = symbols_of(compiled.unit, with_unused);
            }
            facts.functions = link_functions(units);
        }
    }
    for (const CompiledUnit& compiled : units) {
        std::ranges::move(compiled.unit.preprocessor_uses(), std::back_inserter(facts.uses));
        for (const std::string& word : words) {
            add_uses_of_word(compiled.unit, word, is_defined_in(units, word), facts);
        }
        add_header_uses(compiled, rules, add_uses_of_symbols(compiled, units, facts), facts);
    }
    return facts;
}

}  // namespace judge::engine
