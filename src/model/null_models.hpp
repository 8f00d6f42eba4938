// A null model is a list of terms. To add one, give it a value of NullModel in spinodal/model.hpp,
// and a function and a row of the table in null_models.cpp. Options, solvers and scores follow.
// The function gets graphs of every kind: directed, bipartite and signed ones too. With layers it
// is called for each, and must give equally many terms of the same shapes.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "spinodal/graph.hpp"
#include "spinodal/model.hpp"

namespace spinodal {

/// Charges each community `factor` times the product of two sums over its nodes. A node's numbers
/// in those sums are its masses, and none may be negative. Newman's null model is one term, with
/// the strengths as both masses and resolution / 4m as the factor. That is half of the usual
/// resolution / 2m, since the product of two sums holds each pair of nodes twice.
struct NullTerm {
  double factor = 0;
  Buffer<double> out;
  Buffer<double> in{};  ///< Empty when it is the same as `out`.
  /// Whether the product of a node's own two masses is charged, as if it could link to itself.
  bool expects_loops = true;
};

/// What a null model is made for: a graph, or one layer. Masses are for these nodes alone.
struct GraphPart {
  // NOLINTNEXTLINE(google-explicit-constructor): a graph is its own largest part.
  GraphPart(const Graph& whole) : GraphPart(whole, 0, whole.node_count()) {}
  /// No edge may leave the part.
  GraphPart(const Graph& whole, NodeId begin, NodeId end)
      : graph(whole), first(begin), size(end - begin) {}

  const Graph& graph;
  NodeId first;
  NodeId size;
};

struct NullModelEntry {
  NullModel id;
  std::string_view name;  ///< As options and summaries spell it.
  std::vector<NullTerm> (*terms)(const GraphPart&, const Model&);
  /// Whether it expects as much weight as the graph has, of each sign. The resolution is then a
  /// pure number near 1. Otherwise it has the unit of the weights, and serves both signs.
  bool matches_weight;
};

std::span<const NullModelEntry> null_models();
const NullModelEntry& entry_of(NullModel null);
/// The model itself if it matches the weight, or else the one that spreads the weight evenly.
NullModel matching_weight(NullModel null);

/// Whether -H over the total weight is the modularity at the model's resolution.
inline bool gives_modularity(const Model& model) {
  return model.null == NullModel::configuration;
}
/// The model that does, at the same resolutions.
inline Model modularity_model(Model model) {
  model.null = NullModel::configuration;
  return model;
}

}  // namespace spinodal
