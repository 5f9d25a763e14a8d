#include "engine/rules/cycles.hpp"

#include <algorithm>
#include <utility>

namespace judge::engine {
namespace {

// Appends the unseen nodes that `start` leads to, each after its successors.
void finish_from(const Successors& graph, size_t start, std::vector<bool>& seen,
                 std::vector<size_t>& finished) {
    if (seen[start]) {
        return;
    }
    seen[start] = true;
    std::vector<std::pair<size_t, size_t>> path{{start, 0}};
    while (!path.empty()) {
        const auto [node, next] = path.back();
        ++path.back().second;
        if (next == graph[node].size()) {
            finished.push_back(node);
            path.pop_back();
        } else if (const size_t successor = graph[node][next]; !seen[successor]) {
            seen[successor] = true;
            path.emplace_back(successor, 0);
        }
    }
}

}  // namespace

// By Kosaraju's strongly connected components.
std::vector<bool> nodes_on_cycles(const Successors& graph) {
    std::vector<bool> seen(graph.size());
    std::vector<size_t> order;
    Successors reversed(graph.size());
    for (size_t node = 0; node < graph.size(); ++node) {
        finish_from(graph, node, seen, order);
        for (const size_t successor : graph[node]) {
            reversed[successor].push_back(node);
        }
    }
    std::vector<bool> on_cycle(graph.size());
    seen.assign(graph.size(), false);
    std::ranges::reverse(order);
    for (const size_t root : order) {
        std::vector<size_t> component;
        finish_from(reversed, root, seen, component);
        for (const size_t node : component) {
            on_cycle[node] = component.size() > 1 || std::ranges::count(graph[node], node) != 0;
        }
    }
    return on_cycle;
}

std::vector<size_t> nodes_reached(const Successors& graph, size_t start) {
    std::vector<bool> seen(graph.size());
    std::vector<size_t> nodes{start};
    seen[start] = true;
    for (size_t next = 0; next < nodes.size(); ++next) {
        for (const size_t successor : graph[nodes[next]]) {
            if (!seen[successor]) {
                seen[successor] = true;
                nodes.push_back(successor);
            }
        }
    }
    return nodes;
}

}  // namespace judge::engine
