#include "engine/rules/breaches.hpp"

#include <algorithm>

#include "base/strings.hpp"
#include "engine/rules/cycles.hpp"

namespace judge::engine {
namespace {

constexpr std::string_view kCHeaders[] = {
    "assert", "ctype",  "errno",  "fenv",   "float",  "inttypes", "limits",
    "locale", "math",   "setjmp", "signal", "stdarg", "stddef",   "stdint",
    "stdio",  "stdlib", "string", "time",   "uchar",  "wchar",    "wctype"};

// A rule may leave out the first parts of a name.
bool is_meant_by(const std::string& plain, const std::string& name) {
    return name == plain || name.ends_with("." + plain);
}

auto order_of(const CodePlace& place) {
    return std::pair(place.file, place.line);
}

std::optional<CodePlace> first_use(const std::string& name, const CodeFacts& facts) {
    const std::string plain = plain_name(name);
    std::optional<CodePlace> first;
    for (const CodeFacts::Use& use : facts.uses) {
        const bool is_meant = use.name.starts_with('<')
                                  ? plain_name(use.name) == plain
                                  : is_meant_by(plain, use.name) || use.name == plain + ".*";
        if (is_meant && (!first || order_of(use.place) < order_of(*first))) {
            first = use.place;
        }
    }
    return first;
}

Successors call_graph(const CodeFacts& facts, bool with_possible) {
    Successors graph;
    for (const CodeFacts::Function& function : facts.functions) {
        graph.push_back(function.calls);
        if (with_possible) {
            std::ranges::copy(function.possible_calls, std::back_inserter(graph.back()));
        }
    }
    return graph;
}

// With one more node, the last, which leads to these.
Successors with_root(Successors graph, const std::vector<size_t>& starts) {
    graph.push_back(starts);
    return graph;
}

bool recurses(const std::vector<size_t>& overloads, const CodeFacts& facts) {
    const Successors graph = with_root(call_graph(facts, true), overloads);
    const std::vector<bool> on_cycle = nodes_on_cycles(graph);
    // The destructor of a tree recurses, whatever the function that holds the tree does.
    return std::ranges::any_of(nodes_reached(graph, graph.size() - 1), [&](size_t node) {
        return on_cycle[node] && facts.functions[node].place &&
               !contains(facts.functions[node].name, "~");
    });
}

std::optional<RuleBreach> first_loop(const std::string& name, const std::vector<size_t>& overloads,
                                     const CodeFacts& facts) {
    const Successors graph = with_root(call_graph(facts, false), overloads);
    for (const size_t node : nodes_reached(graph, graph.size() - 1)) {
        if (const auto loop = node < facts.functions.size() ? facts.functions[node].loop
                                                            : std::optional<CodePlace>()) {
            return RuleBreach{std::ranges::count(overloads, node) != 0
                                  ? RuleBreach::Kind::kLoop
                                  : RuleBreach::Kind::kLoopInHelper,
                              name, *loop};
        }
    }
    return std::nullopt;
}

}  // namespace

std::string plain_name(const std::string& name) {
    for (const std::string_view header : kCHeaders) {
        if (name == std::string("<c").append(header) + ">") {
            return std::string("<").append(header) + ".h>";
        }
    }
    return replace_all(name, "::", ".");
}

std::vector<size_t> functions_called(const std::string& name, const CodeFacts& facts) {
    const std::string plain = plain_name(name);
    std::vector<size_t> found;
    for (size_t i = 0; i < facts.functions.size(); ++i) {
        if (facts.functions[i].place && is_meant_by(plain, facts.functions[i].name)) {
            found.push_back(i);
        }
    }
    return found;
}

std::vector<RuleBreach> breaches_of(const problem::SourceRules& rules, const CodeFacts& facts) {
    using enum RuleBreach::Kind;
    std::vector<RuleBreach> breaches;
    for (const std::string& name : rules.forbid) {
        if (const std::optional<CodePlace> place = first_use(name, facts)) {
            breaches.push_back({kForbidden, name, *place});
        }
    }
    for (const std::string& name : rules.recursive) {
        if (const std::vector<size_t> overloads = functions_called(name, facts);
            overloads.empty()) {
            breaches.push_back({kNoFunction, name});
        } else if (!recurses(overloads, facts)) {
            breaches.push_back({kNotRecursive, name,
                                facts.functions[overloads.front()].place.value_or(CodePlace())});
        }
    }
    for (const std::string& name : rules.no_loops) {
        const std::vector<size_t> overloads = functions_called(name, facts);
        if (overloads.empty() && std::ranges::count(rules.recursive, name) == 0) {
            breaches.push_back({kNoFunction, name});
        } else if (std::optional<RuleBreach> loop = first_loop(name, overloads, facts)) {
            breaches.push_back(std::move(*loop));
        }
    }
    std::ranges::stable_sort(breaches, {},
                             [](const RuleBreach& breach) { return order_of(breach.place); });
    return breaches;
}

}  // namespace judge::engine
