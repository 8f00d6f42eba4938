#include "analysis/hierarchy/family.hpp"

#include <numeric>

#include "graph/labels.hpp"

namespace spinodal {
namespace {

/// Only a child that has nearly half of all links needs many.
constexpr int loop_fitting_rounds = 200;

/// A group holds both sides of a bipartite graph. Arcs from the first side have the same null
/// model.
GraphKind kind_of_parts(const Graph& graph) {
  return graph.kind() == GraphKind::undirected ? GraphKind::undirected : GraphKind::directed;
}

/// Treats the loops as missing data, and fills them in until they agree with the strengths that
/// they give. Without them, the links between the largest children would seem too many.
std::vector<double> expected_loops(const EdgeList& edges) {
  const bool directed = edges.kind == GraphKind::directed;
  std::vector<double> out(edges.node_count);
  std::vector<double> in(edges.node_count);
  for (std::size_t edge = 0; edge < edges.from.size(); ++edge) {
    const double weight = edges.weights.empty() ? 1 : edges.weights[edge];
    out[edges.from[edge]] += weight;
    in[edges.to[edge]] += weight;
  }
  const double links = std::reduce(out.begin(), out.end());
  if (!directed) {
    for (NodeId node = 0; node < edges.node_count; ++node)
      out[node] = in[node] = std::midpoint(out[node], in[node]);
  }
  std::vector<double> loops(edges.node_count);
  for (int round = 0; round < loop_fitting_rounds && links > 0; ++round) {
    const double total = std::reduce(loops.begin(), loops.end(), links);
    for (NodeId node = 0; node < edges.node_count; ++node)
      loops[node] = (out[node] + loops[node]) * (in[node] + loops[node]) / total;
  }
  return loops;
}

}  // namespace

Graph Family::graph() && {
  if (weights == Weights::counts) {
    const std::vector<double> loops = expected_loops(edges);
    for (NodeId node = 0; node < edges.node_count; ++node) edges.add(node, node, loops[node]);
  }
  return Graph(std::move(edges));
}

std::vector<Family> families_within(const Graph& graph, Weights weights,
                                    std::span<const Label> groups) {
  std::vector<Family> families(label_bound(groups), {{.kind = kind_of_parts(graph)}, weights});
  Buffer<NodeId> places(groups.size());
  for (NodeId node = 0; node < groups.size(); ++node)
    places[node] = families[groups[node]].edges.node_count++;
  graph.for_each_edge([&](NodeId from, NodeId to, double weight) {
    if (from != to && groups[from] == groups[to])
      families[groups[from]].edges.add(places[from], places[to], weight);
  });
  return families;
}

Family family_between(const Graph& graph, const Describer& describer,
                      std::span<const Label> groups) {
  Family family{{label_bound(groups), kind_of_parts(graph)}, Weights::counts};
  describer.for_each_count([&](NodeId from, NodeId to, double count) {
    if (groups[from] != groups[to]) family.edges.add(groups[from], groups[to], count);
  });
  return family;
}

}  // namespace spinodal
