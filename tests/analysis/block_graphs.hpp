// Random graphs whose groups are known, for the tests of scales.
#pragma once

#include <functional>
#include <ranges>

#include "graph/labels.hpp"
#include "tasks/random.hpp"

namespace spinodal::test {

/// Links each pair, lower node first, with the chance that the function gives.
inline EdgeList edges_by_chance(NodeId nodes, const std::function<double(NodeId, NodeId)>& chance,
                                std::uint64_t seed = 1) {
  Random random(seed);
  EdgeList edges{nodes};
  for (NodeId second = 0; second < nodes; ++second) {
    for (NodeId first = 0; first < second; ++first) {
      if (random.uniform() < chance(first, second)) edges.add(first, second);
    }
  }
  return edges;
}

/// Consecutive nodes in groups of that size. The last group may be smaller.
inline Partition runs_of(NodeId size, NodeId nodes) {
  return std::views::iota(0U, nodes) |
         std::views::transform([size](NodeId node) { return node / size; }) |
         std::ranges::to<Partition>();
}

}  // namespace spinodal::test
