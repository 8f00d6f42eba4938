// Whether a list of edges holds the mirror image of each, with the same weight.
#pragma once

#include <tuple>

#include "io/listed_graph.hpp"

namespace spinodal::io {

/// Compares 64-bit fingerprints of the entries and of their mirror images, which needs no sorting.
bool equals_its_transpose(const EdgeList& edges);

/// Directed, unless the entries of a square matrix, with repeats added up, are symmetric; then it
/// declares nothing. If it is to be undirected, only the lower triangle is kept.
std::optional<GraphKind> kind_of_square_matrix(ListedGraph& listed, const InputOptions& options);

/// The ends and weight of the lowest entry without a mirror image. There must be one.
std::tuple<NodeId, NodeId, double> first_unmirrored(const EdgeList& edges);

/// Drops the edges for which keep(from, to) is false, in order, and returns their count.
template <class Keep>
std::size_t keep_edges(EdgeList& edges, Keep keep) {
  const bool weighted = !edges.weights.empty();
  const std::size_t count = edges.from.size();
  std::size_t kept = 0;
  for (std::size_t edge = 0; edge < count; ++edge) {
    if (!keep(edges.from[edge], edges.to[edge])) continue;
    if (weighted) edges.weights[kept] = edges.weights[edge];
    edges.from[kept] = edges.from[edge];
    edges.to[kept++] = edges.to[edge];
  }
  edges.from.resize(kept);
  edges.to.resize(kept);
  edges.weights.resize(weighted ? kept : 0);
  return count - kept;
}

}  // namespace spinodal::io
