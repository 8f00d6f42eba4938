#pragma once

#include <vector>

#include "spinodal/graph.hpp"

namespace spinodal {

struct MergedRows {
  Adjacency rows;             ///< Sorted, without repeats, loops or zeros.
  std::vector<double> loops;  ///< Empty when none was listed.
  RepeatTally tally;
};

/// Under rule.both_directions_once, the targets of merge_repeats carry the direction in which they
/// were listed.
inline NodeId with_direction(NodeId target, bool reversed) {
  return target << 1 | static_cast<NodeId>(reversed);
}

/// Works in place. The result does not depend on the order of the entries within a row.
MergedRows merge_repeats(Adjacency rows, const RepeatRule& rule);

}  // namespace spinodal
