// What is drawn of a graph. Its size is bounded, whatever the graph's.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "report/layout.hpp"
#include "spinodal/graph.hpp"

namespace spinodal::report {

inline constexpr NodeId most_drawn_nodes = 1500;
inline constexpr Label most_drawn_blocks = 300;

struct Picture {
  std::vector<Disc> discs;  ///< Disc i is node i, or block i.
  std::vector<Link> links;
  std::size_t link_count = 0;  ///< Between the discs; only the heaviest of too many are drawn.
};

/// For at most `most_drawn_nodes`. Labels run from 0 without gaps.
Picture draw_nodes(const Adjacency& links, const Partition& groups);

/// A disc for each of the first `most_drawn_blocks`, with an area that follows its size. If the
/// nodes have `sides`, which no block straddles, each side gets a region.
Picture draw_blocks(const Adjacency& links, const Partition& blocks, const Partition& sides = {});

/// The links among the first members of a community, whose ends are places in its list.
struct InnerLinks {
  std::size_t drawn = 0;
  std::vector<Link> links;
  std::size_t link_count = 0;  ///< As in a Picture.
};

/// For one community after another, until a budget of links is spent. Each has at most `quota`
/// members drawn. Placing them all would take long, so the page does that for those it opens.
std::vector<InnerLinks> links_within(const Adjacency& links,
                                     std::span<const std::vector<NodeId>> communities,
                                     std::size_t quota);

}  // namespace spinodal::report
