#pragma once

#include <cstddef>
#include <vector>

namespace judge::engine {

// The successors of each node.
using Successors = std::vector<std::vector<size_t>>;

// For each node, whether it leads back to itself.
std::vector<bool> nodes_on_cycles(const Successors& graph);
// With `start`, and the nearest first.
std::vector<size_t> nodes_reached(const Successors& graph, size_t start);

}  // namespace judge::engine
