#include "support/oracles.hpp"

#include <algorithm>
#include <cmath>

namespace spinodal::test {
namespace {

using Matrix = std::vector<std::vector<double>>;

/// The edges of one sign, as arcs. An undirected edge is half an arc each way.
Matrix layer_of(const Graph& graph, double sign) {
  Matrix arcs(graph.node_count(), std::vector<double>(graph.node_count()));
  const double back = graph.kind() == GraphKind::undirected ? 0.5 : 0.0;
  graph.for_each_edge([&](NodeId from, NodeId to, double weight) {
    arcs[from][to] += std::max(0.0, sign * weight) * (1 - back);
    arcs[to][from] += std::max(0.0, sign * weight) * back;
  });
  return arcs;
}

bool could_link(const Graph& graph, NodeId from, NodeId to) {
  return graph.kind() == GraphKind::bipartite ? graph.side(from) < graph.side(to) : from != to;
}

Matrix expected_in(const Matrix& arcs, const Graph& graph, NullModel null) {
  const NodeId nodes = graph.node_count();
  std::vector<double> out(nodes);
  std::vector<double> in(nodes);
  double total = 0;
  double pairs = 0;
  for (NodeId from = 0; from < nodes; ++from) {
    for (NodeId to = 0; to < nodes; ++to) {
      out[from] += arcs[from][to];
      in[to] += arcs[from][to];
      total += arcs[from][to];
      pairs += could_link(graph, from, to) ? 1 : 0;
    }
  }
  const double constant = graph.kind() == GraphKind::undirected ? 0.5 : 1.0;
  Matrix expected(nodes, std::vector<double>(nodes));
  for (NodeId from = 0; from < nodes; ++from) {
    for (NodeId to = 0; to < nodes; ++to) {
      if (null == NullModel::configuration) {
        expected[from][to] = total > 0 ? out[from] * in[to] / total : 0;
      } else if (could_link(graph, from, to)) {
        expected[from][to] = null == NullModel::uniform ? total / pairs : constant;
      }
    }
  }
  return expected;
}

}  // namespace

PairwiseEnergy::PairwiseEnergy(const Graph& graph, const Model& model)
    : rewards_(graph.node_count(), std::vector<double>(graph.node_count())) {
  const double negative = model.null == NullModel::constant ? 0 : model.negative_resolution;
  for (const auto& [sign, resolution] : {std::pair{1.0, model.resolution}, {-1.0, negative}}) {
    const Matrix arcs = layer_of(graph, sign);
    const Matrix expected = expected_in(arcs, graph, model.null);
    for (std::size_t from = 0; from < arcs.size(); ++from) {
      for (std::size_t to = 0; to < arcs.size(); ++to) {
        rewards_[from][to] += sign * (arcs[from][to] - resolution * expected[from][to]);
      }
    }
  }
}

double PairwiseEnergy::operator()(const Partition& partition) const {
  double energy = 0;
  for (std::size_t from = 0; from < partition.size(); ++from) {
    for (std::size_t to = 0; to < partition.size(); ++to) {
      if (partition[from] == partition[to]) energy -= rewards_[from][to];
    }
  }
  return energy;
}

void for_each_partition(NodeId nodes, const std::function<void(const Partition&)>& visit) {
  Partition partition(nodes);
  const std::function<void(NodeId, Label)> extend = [&](NodeId node, Label used) {
    if (node == nodes) return visit(partition);
    for (Label label = 0; label <= used; ++label) {
      partition[node] = label;
      extend(node + 1, std::max(used, label + 1));
    }
  };
  extend(0, 0);
}

}  // namespace spinodal::test
