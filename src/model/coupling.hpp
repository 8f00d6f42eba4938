// The term of H that draws the copies of a node together: -coupling for each coupled pair that
// shares a community. It adds to no strength, and so to no null model.
#pragma once

#include <algorithm>
#include <ranges>
#include <span>
#include <vector>

#include "graph/labels.hpp"
#include "model/sparse_masses.hpp"
#include "spinodal/layers.hpp"

namespace spinodal {

double coupled_pairs(const Layers& layers, NodeId node);
double coupled_pairs(const Layers& layers);

/// Counts one node's coupled pairs without listing them. It calls visit(label, pairs inside that
/// community, pairs that leave it), perhaps many times for a label.
template <class Visit>
void tally_pairs(const Layers& layers, NodeId node, std::span<const Label> labels, Visit visit) {
  auto own = layers.copies_of(node) | std::views::transform([&](NodeId c) { return labels[c]; });
  if (layers.ordered()) {
    for (const auto [before, after] : own | std::views::pairwise) {
      visit(before, before == after ? 1.0 : 0.0, before == after ? 0.0 : 1.0);
      if (before != after) visit(after, 0.0, 1.0);
    }
    return;
  }
  std::vector sorted(std::from_range, own);
  std::ranges::sort(sorted);
  for (const auto group : sorted | std::views::chunk_by(std::equal_to())) {
    const auto size = static_cast<double>(group.size());
    visit(group[0], size * (size - 1) / 2, size * (static_cast<double>(sorted.size()) - size));
  }
}

/// The coupled pairs that share a community.
double pairs_together(const Layers& layers, std::span<const Label> labels);

/// Joins those pieces of communities that a coupled pair holds together.
Pieces join_coupled(const Layers& layers, std::span<const Label> labels, Pieces pieces);

/// The copies of each node as one block.
Pieces blocks_of_nodes(const Layers& layers);

// A search sees couplings as links. But among many unordered copies the pairs would outnumber all
// else. So a node with many gets a term instead, which pays for each pair in a community as a null
// model charges for it, and a few links without weight, which show a copy where the others are.

/// The graph's links, and those of a finite coupling.
Adjacency with_coupling_links(const Graph& graph, double coupling);
/// Adds the terms, and returns the constant that they add to H.
double add_coupling_terms(const Layers& layers, double coupling, NullForm& form,
                          SparseMasses& masses);

}  // namespace spinodal
