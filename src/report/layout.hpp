// Force-directed placement of discs. Every pair of discs interacts, so callers bound their number.
#pragma once

#include <span>
#include <vector>

#include "spinodal/graph.hpp"

namespace spinodal::report {

struct Disc {
  double radius = 0;
  double x = 0;
  double y = 0;
};

struct Link {
  NodeId from = 0;
  NodeId to = 0;
  double weight = 0;  ///< A negative link does not pull.
};

/// Puts linked discs near one another, without overlaps. The result depends on nothing else.
void place(std::span<Disc> discs, std::span<const Link> links);

/// The same, with a region of the plane for each group. Groups are numbered from 0 without gaps.
void place_in_groups(std::span<Disc> discs, std::span<const Link> links,
                     std::span<const Label> groups);

}  // namespace spinodal::report
