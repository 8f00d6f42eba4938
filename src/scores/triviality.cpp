#include "scores/triviality.hpp"

#include <algorithm>
#include <ranges>
#include <vector>

namespace spinodal {
namespace {

/// Short of 1, so that a few stray pairs do not make a trivial partition look like a result.
constexpr double nearly_all = 0.9;

template <class Test>
bool has_positive_link(const Graph& graph, NodeId node, Test to_such_a_node) {
  bool found = false;
  graph.links().for_each_link(node, [&](NodeId other, double weight) {
    found = found || (weight > 0 && to_such_a_node(other));
  });
  return found;
}

bool cuts_a_link(const Graph& graph, std::span<const Label> labels) {
  return std::ranges::any_of(std::views::iota(NodeId{0}, graph.node_count()), [&](NodeId node) {
    return has_positive_link(graph, node,
                             [&](NodeId other) { return labels[other] != labels[node]; });
  });
}

}  // namespace

Triviality triviality(const Graph& graph, std::span<const Label> labels) {
  using enum Triviality::Kind;
  std::vector<NodeId> sizes(graph.node_count());
  NodeId linked = 0;
  for (NodeId node = 0; node < graph.node_count(); ++node) {
    const bool counts = graph.is_signed()
                            ? has_positive_link(graph, node, [](NodeId) { return true; })
                            : graph.links().degree(node) > 0;
    if (!counts) continue;
    ++linked;
    ++sizes[labels[node]];
  }
  if (linked == 0) return {no_links};
  const auto alone = static_cast<NodeId>(std::ranges::count(sizes, 1U));
  if (alone >= nearly_all * linked) return {single_nodes, linked, alone};
  const NodeId largest = std::ranges::max(sizes);
  if (largest >= nearly_all * linked && !cuts_a_link(graph, labels))
    return {one_community, linked, largest};
  return {none, linked};
}

}  // namespace spinodal
