#include "engine/rules/gcc_symbols.hpp"

#include "base/strings.hpp"
#include "engine/pattern.hpp"
#include "engine/rules/cycles.hpp"

namespace judge::engine {
namespace {

// The title of a local symbol starts with its file, and one that asm() gave with a star.
std::string symbol_in_title(std::string_view title) {
    return std::string(title.substr(title.find_last_of(":*") + 1));
}

void read_call_graph(std::string_view graph, const GccUnit& unit, GccSymbols& symbols) {
    for (const std::string_view line : split_lines(graph)) {
        if (const auto node = find_pattern(line, R"(node: { title: "{}" label: "{}\n{}")")) {
            GccSymbol& symbol = symbols[symbol_in_title(node->front())];
            symbol.is_function = true;
            symbol.spot = unit.spot_at(node->back());
        } else if (const auto edge =
                       find_pattern(line, R"(edge: { sourcename: "{}" targetname: "{}"{})")) {
            GccSymbol& caller = symbols[symbol_in_title(edge->front())];
            const auto label = find_pattern(edge->back(), R"(label: "{}")");
            if (edge->at(1) == "__indirect_call") {
                ++caller.indirect_calls;
            } else {
                caller.calls.emplace(symbol_in_title(edge->at(1)),
                                     unit.own_place(unit.spot_at(label ? label->front() : "")));
            }
        }
    }
}

std::vector<std::string> names_in_operands(std::string_view operands) {
    std::string text(operands);
    std::ranges::replace_if(
        text, [](char c) { return contains(",()[]+-*@:#", std::string_view(&c, 1)); }, ' ');
    std::vector<std::string> names = split_words(text);
    for (std::string& name : names) {
        name.erase(0, name.starts_with('$') ? 1 : 0);
    }
    std::erase_if(names, [](const std::string& name) {
        return name.empty() || name.starts_with('%') || is_digit(name.front()) ||
               (name.starts_with(".L") && !name.starts_with(".LTHUNK"));
    });
    return names;
}

// It alone shows whose address is taken, what tables hold, and which symbols are the same.
void read_assembly(std::string_view assembly, GccSymbols& symbols) {
    GccSymbol outside;
    GccSymbol* current = &outside;
    for (const std::string_view line : split_lines(assembly)) {
        const std::string_view text = trim(line);
        const std::string_view first = text.substr(0, text.find_first_of(" \t"));
        const std::string_view operands = trim(text.substr(first.size()));
        if (line.ends_with(':') && !line.starts_with('\t') && !line.starts_with(".L")) {
            current = &symbols[std::string(line.substr(0, line.size() - 1))];
            current->is_defined = true;
        } else if (first == ".globl" || first == ".global" || first == ".weak") {
            symbols[std::string(operands)].is_global = true;
        } else if (first == ".comm" || first == ".set") {
            const size_t comma = std::min(operands.find(','), operands.size());
            GccSymbol& symbol = symbols[std::string(operands.substr(0, comma))];
            symbol.is_defined = true;
            symbol.references = names_in_operands(operands.substr(comma));
            if (first == ".set" && !symbol.references.empty()) {  // as a constructor has two names
                symbol.alias_of = symbol.references.front();
            }
        } else if (first == ".quad" || first == ".xword" || first == ".8byte") {
            const std::vector<std::string> names = names_in_operands(operands);
            current->references.push_back(names.empty() ? "" : names.front());
        } else if (!first.starts_with('.') && !first.starts_with('#')) {
            std::ranges::move(names_in_operands(operands), std::back_inserter(current->references));
        }
    }
}

// The blocks of one function in the dump of its control flow.
class FlowGraph {
public:
    void read(std::string_view line, const GccUnit& unit) {
        if (const auto edges =
                line.starts_with(";; ") ? find_pattern(line, ";; {} succs {{}}") : std::nullopt) {
            for (const std::string& word : split_words(edges->back())) {
                make_room_for(std::max(line_number(word), line_number(edges->front())));
                successors_[line_number(edges->front())].push_back(line_number(word));
            }
        } else if (line.starts_with("  <bb ")) {
            make_room_for(block_ = line_number(line.substr(line.find("bb ") + 3)));
        } else if (const auto statement = block_ != 0 && trim(line).starts_with('[')
                                              ? find_pattern(line, "[{}] {}")
                                              : std::nullopt) {
            const std::optional<CodePlace> place = unit.own_place(unit.spot_at(statement->front()));
            std::optional<CodePlace>& first = places_[block_];
            first = place && (!first || place->line < first->line) ? place : first;
            // The compiler's own loops, which make and destroy arrays, count in a nameless
            // variable.
            const std::vector<std::string> words = split_words(statement->back());
            if (words.size() == 5 && words[0].starts_with("D.") && words[0] == words[2]) {
                successors_[block_].clear();
            }
        }
    }

    std::optional<CodePlace> first_loop() const {
        const std::vector<bool> on_cycle = nodes_on_cycles(successors_);
        std::optional<CodePlace> first;
        for (size_t block = 0; block < on_cycle.size(); ++block) {
            const std::optional<CodePlace>& place = places_[block];
            first =
                on_cycle[block] && place && (!first || place->line < first->line) ? place : first;
        }
        return first;
    }

private:
    void make_room_for(size_t block) {
        successors_.resize(std::max(successors_.size(), block + 1));
        places_.resize(successors_.size());
    }

    Successors successors_;
    std::vector<std::optional<CodePlace>> places_;  // the first line of each block
    size_t block_ = 0;
};

void read_control_flow(std::string_view dump, const GccUnit& unit, GccSymbols& symbols) {
    GccSymbol* function = nullptr;
    bool is_own = false;
    FlowGraph graph;
    for (const std::string_view line : split_lines(dump)) {
        if (line.starts_with(";; Function ")) {
            const std::string_view head = line.substr(0, line.rfind(", funcdef_no="));
            function = &symbols[symbol_in_title(head.substr(head.rfind('(') + 1))];
            is_own = unit.own_place(function->spot).has_value();
            graph = {};
        } else if (function != nullptr && line == "}") {
            function->loop = graph.first_loop();
        } else if (is_own) {
            graph.read(line, unit);
        }
        if (function != nullptr && contains(line, "OBJ_TYPE_REF(")) {
            // OBJ_TYPE_REF(_4;(const struct Shape)_1->0B)
            if (const auto call = find_pattern(line, ";({}){}->{})")) {
                const std::string_view type = call->front();
                function->virtual_calls.push_back(
                    {std::string(type.substr(type.rfind(' ') + 1)), line_number(call->back())});
            }
        }
    }
}

}  // namespace

GccSymbols symbols_of(const GccUnit& unit, bool with_unused) {
    sandbox::Request request =
        unit.request({"-w", "-S", "-o", "out/unit.s", "-fcallgraph-info",
                      "-fdump-tree-cfg-lineno=out/unit.cfg", "-fkeep-static-functions",
                      with_unused ? "-fkeep-inline-functions" : "-fno-keep-inline-functions"});
    const sandbox::Facts facts = unit.inspection().run(request);
    GccSymbols symbols;
    read_call_graph(Inspection::file_of(facts, "unit.ci"), unit, symbols);
    read_assembly(Inspection::file_of(facts, "unit.s"), symbols);
    // A unit with no function has no dump.
    if (std::ranges::any_of(symbols, [](const auto& symbol) {
            return symbol.second.is_function && symbol.second.is_defined;
        })) {
        read_control_flow(Inspection::file_of(facts, "unit.cfg"), unit, symbols);
    }
    return symbols;
}

}  // namespace judge::engine
