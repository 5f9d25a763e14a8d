#include "engine/rules/gcc_headers.hpp"

#include "base/strings.hpp"
#include "engine/pattern.hpp"
#include "engine/rules/gcc_names.hpp"

namespace judge::engine {
namespace {

// Each private file of libstdc++ names the header to include in its place.
std::map<std::string, std::string> headers_by_private_file(const GccUnit& unit) {
    sandbox::Request request = unit.inspection().request({});
    request.command = {"/bin/sh", "-c", "grep -s -o -H '@headername *{[^}]*}' /dev/null \"$@\"",
                       "-"};
    std::set<std::string> paths;
    for (const GccUnit::File& file : unit.files()) {
        if (file.origin == GccUnit::Origin::kLibrary && paths.insert(file.path).second) {
            request.command.push_back(file.path);
        }
    }
    const std::string found = unit.inspection().try_to_run(request).output.text();
    std::map<std::string, std::string> headers;
    for (const std::string_view line : split_lines(found)) {
        if (const auto parts = find_pattern(line, "{}:@headername{}{{}}")) {
            headers.emplace(parts->front(), parts->back());
        }
    }
    return headers;
}

std::string header_of(const GccUnit& unit, size_t number,
                      const std::map<std::string, std::string>& by_private_file) {
    for (; unit.files()[number].origin == GccUnit::Origin::kLibrary && number != 0;
         number = unit.files()[number].includer) {
        const GccUnit::File& file = unit.files()[number];
        if (!contains(file.path, "/bits/")) {
            return "<" + file.included + ">";
        }
        if (const auto named = by_private_file.find(file.path); named != by_private_file.end()) {
            return "<" + named->second + ">";
        }
    }
    return "";
}

// The compiler calls destructors, allocators and iterators where the student names none of them.
bool is_named_in(const GccUnit& unit, const std::string& symbol) {
    std::vector<std::string> parts = problem::parts_of_name(dotted_name(demangled(symbol)));
    // std::ranges::sort is an object of the class __sort_fn.
    if (parts.size() > 1 && parts.back() == "operator" && parts.end()[-2].ends_with("_fn")) {
        parts.pop_back();
        parts.back() = replace_all(replace_all(parts.back(), "_fn", ""), "__", "");
    }
    return parts.back() != "operator" &&
           unit.own_words().contains(replace_all(parts.back(), "basic_", ""));
}

void add_if_declared_in(const std::string& header, const GccUnit& unit,
                        const std::vector<CodeFacts::Use>& functions, CodeFacts& facts) {
    std::string text = "#include " + header + "\n";
    for (const CodeFacts::Use& function : functions) {
        text += "_Static_assert(sizeof &" + function.name + ", \"\");\n";
    }
    sandbox::Request request = unit.inspection().request(
        {"-x", "c", "-fsyntax-only", "-w", "-fno-diagnostics-show-caret", "header.c"});
    request.files = {{"header.c", Blob::of(text)}};
    request.merges_stderr = true;
    const std::string errors = unit.inspection().try_to_run(request).output.text();
    std::set<size_t> lines;
    for (const std::string_view error : split_lines(errors)) {
        if (const auto line = find_pattern(error, "header.c:{}:{}error: ")) {
            lines.insert(line_number(line->front()));
        }
    }
    for (size_t i = 0; i < functions.size() && !lines.contains(1); ++i) {
        if (!lines.contains(i + 2)) {
            facts.uses.push_back({header, functions[i].place});
        }
    }
}

}  // namespace

void add_header_uses(const CompiledUnit& compiled, const problem::SourceRules& rules,
                     const std::vector<CodeFacts::Use>& unresolved, CodeFacts& facts) {
    const auto& [unit, symbols] = compiled;
    if (std::ranges::none_of(rules.forbid,
                             [](const std::string& name) { return name[0] == '<'; })) {
        return;
    }
    const std::map<std::string, std::string> by_private_file = headers_by_private_file(unit);
    for (const auto& named : symbols) {
        const GccSymbol& caller = named.second;
        if (!unit.own_place(caller.spot)) {
            continue;
        }
        for (const auto& [name, place] : caller.calls) {
            auto callee = symbols.find(name);
            if (callee != symbols.end() && !callee->second.alias_of.empty()) {
                callee = symbols.find(callee->second.alias_of);
            }
            const auto spot = callee == symbols.end() ? std::nullopt : callee->second.spot;
            if (place && spot && is_named_in(unit, name)) {
                facts.uses.push_back({header_of(unit, spot->file, by_private_file), *place});
            }
        }
        // These are all that <iostream> declares.
        for (const std::string stream : {"cin", "cout", "cerr", "clog"}) {
            const auto word = unit.own_words().find(stream);
            const std::string symbol = "_ZSt" + std::to_string(stream.size()) + stream;
            if (word != unit.own_words().end() &&
                std::ranges::count(caller.references, symbol) != 0) {
                facts.uses.push_back({"<iostream>", word->second.front()});
            }
        }
    }
    for (const std::string& name : rules.forbid) {
        if (name.starts_with('<') && plain_name(name).ends_with(".h>") && !unresolved.empty()) {
            add_if_declared_in(plain_name(name), unit, unresolved, facts);
        }
    }
}

}  // namespace judge::engine
