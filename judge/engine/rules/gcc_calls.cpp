#include "engine/rules/gcc_calls.hpp"

#include "base/strings.hpp"
#include "engine/pattern.hpp"
#include "engine/rules/gcc_names.hpp"

namespace judge::engine {
namespace {

class CallLinker {
public:
    explicit CallLinker(const std::vector<CompiledUnit>& units) : locals_(units.size()) {
        for (size_t unit = 0; unit < units.size(); ++unit) {
            for (const auto& [name, symbol] : units[unit].symbols) {
                auto& numbers = symbol.is_global ? globals_ : locals_[unit];
                if (symbol.is_defined && numbers.emplace(name, nodes_.size()).second) {
                    nodes_.push_back({unit, name, &symbol});
                    const std::optional<CodePlace> place = units[unit].unit.own_place(symbol.spot);
                    functions_.push_back(
                        {place ? dotted_name(demangled(name)) : "", place, symbol.loop});
                }
            }
        }
    }

    std::vector<CodeFacts::Function> link() {
        for (size_t node = 0; node < nodes_.size(); ++node) {
            link_references(node);
        }
        for (size_t node = 0; node < nodes_.size(); ++node) {
            link_indirect_calls(node);
        }
        functions_.push_back({.possible_calls = {pointed_to_.begin(), pointed_to_.end()}});
        return std::move(functions_);
    }

private:
    struct Node {
        size_t unit;
        std::string name;
        const GccSymbol* symbol;
    };

    std::optional<size_t> find(const Node& from, const std::string& name) const {
        for (const auto* numbers : {&locals_[from.unit], &globals_}) {
            if (const auto found = numbers->find(name); found != numbers->end()) {
                return found->second;
            }
        }
        return std::nullopt;
    }

    void link_references(size_t number) {
        const Node& node = nodes_[number];
        CodeFacts::Function& function = functions_[number];
        // To make an object is not to call its virtual functions.
        if (node.name.starts_with("_ZTV")) {
            read_table(node);
            return;
        }
        if (contains(node.name, "_Function_handler") && contains(node.name, "9_M_invoke")) {
            invokers_.emplace(demangled(node.name), number);
        }
        for (const std::string& name : node.symbol->references) {
            const std::optional<size_t> target = find(node, name);
            if (!target) {
                continue;
            }
            function.calls.push_back(*target);
            const CodeFacts::Function& callee = functions_[*target];
            if (callee.place && !node.symbol->calls.contains(name)) {
                pointed_to_.insert(*target);
            }
            // As when power<3> calls power<2>.
            if (function.place && callee.place && function.name == callee.name &&
                function.place->file == callee.place->file &&
                function.place->line == callee.place->line && is_instance(node.name) &&
                is_instance(name) && !function.name.ends_with("operator")) {
                function.calls.push_back(number);
            }
        }
    }

    static bool is_instance(const std::string& symbol) {
        const std::string text = demangled(symbol);
        return contains(text, ">(") || contains(text, ">::");
    }

    // Each part of a class's table follows the class's type information.
    void read_table(const Node& table) {
        const std::vector<std::string>& entries = table.symbol->references;
        const std::string type = "_ZTI" + table.name.substr(4);
        const WordSet classes = lineage_of(table, type);
        const bool has_parts = std::ranges::count(entries, type) > 1;
        size_t slot = 0;
        for (const std::string& entry : entries) {
            if (const std::optional<size_t> target =
                    entry == type ? std::nullopt : find(table, entry)) {
                for (const std::string& name : classes) {
                    overriders_[{name, slot}].emplace(*target, !has_parts);
                }
            }
            slot = entry == type ? 0 : slot + 1;
        }
    }

    WordSet lineage_of(const Node& table, const std::string& type) const {
        WordSet classes;
        std::vector<std::string> types{type};
        for (size_t next = 0; next < types.size(); ++next) {
            classes.insert(last_part(dotted_name(demangled(types[next]))));
            if (const std::optional<size_t> information = find(table, types[next])) {
                for (const std::string& name : nodes_[*information].symbol->references) {
                    if (name.starts_with("_ZTI") && std::ranges::count(types, name) == 0) {
                        types.push_back(name);
                    }
                }
            }
        }
        return classes;
    }

    void link_indirect_calls(size_t number) {
        const GccSymbol& symbol = *nodes_[number].symbol;
        CodeFacts::Function& function = functions_[number];
        for (const GccSymbol::VirtualCall& call : symbol.virtual_calls) {
            for (const auto& [target, is_sure] : overriders_[{call.type, call.slot}]) {
                (is_sure ? function.calls : function.possible_calls).push_back(target);
            }
        }
        if (symbol.indirect_calls <= symbol.virtual_calls.size()) {
            return;
        }
        if (function.place) {
            function.possible_calls.push_back(any_pointer());
        }
        // A std::function calls whatever was stored in one of its type.
        const std::string name = demangled(nodes_[number].name);
        const auto type = name.starts_with("std::function<")
                              ? find_pattern(name, "std::function<{}>::operator()")
                              : std::nullopt;
        const std::string start =
            type ? std::string("std::_Function_handler<").append(trim(type->front())) + "," : "";
        std::vector<size_t> targets;
        for (auto one = invokers_.lower_bound(start);
             type && one != invokers_.end() && one->first.starts_with(start); ++one) {
            targets.push_back(one->second);
        }
        std::ranges::copy(
            targets,
            std::back_inserter(targets.size() == 1 ? function.calls : function.possible_calls));
    }

    // One more node, which may call each of the student's functions whose address is taken.
    size_t any_pointer() const { return nodes_.size(); }

    std::vector<Node> nodes_;
    std::vector<CodeFacts::Function> functions_;
    std::map<std::string, size_t> globals_;
    std::vector<std::map<std::string, size_t>> locals_;
    std::set<size_t> pointed_to_;
    std::multimap<std::string, size_t> invokers_;
    // By class and slot, each with whether it is sure to be one.
    std::map<std::pair<std::string, size_t>, std::set<std::pair<size_t, bool>>> overriders_;
};

}  // namespace

std::vector<CodeFacts::Function> link_functions(const std::vector<CompiledUnit>& units) {
    return CallLinker(units).link();
}

}  // namespace judge::engine
