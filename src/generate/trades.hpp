// Two Markov chains with one stationary distribution: uniform over the graphs in which each node
// has as many links of each class as it had at the start.
#pragma once

#include <algorithm>
#include <cmath>
#include <span>
#include <vector>

#include "generate/link_classes.hpp"
#include "tasks/task.hpp"

namespace spinodal::generators {

/// Holds the sum over links of the product of their ends' levels a little below its first value. A
/// node's level is the mean logarithm of its weights, drawn towards that of all. Left alone, trades
/// inside classes of weight would join strong nodes to strong and weak to weak, and that raises
/// false alarms.
class AssortativityGuard {
 public:
  AssortativityGuard(const ClassifiedLinks& links, NodeId node_count);

  /// Whether links ab and cd may become ad and cb. If so, the change is counted.
  bool admit(NodeId a, NodeId b, NodeId c, NodeId d) {
    if (levels_.empty()) return true;
    const double drift = drift_ + (levels_[a] - levels_[c]) * (levels_[d] - levels_[b]);
    if (std::abs(drift) > nearest_ + tolerance_) return false;
    drift_ = drift;
    nearest_ = std::min(nearest_, std::abs(drift));
    return true;
  }

 private:
  std::vector<double> levels_;  ///< Empty when they are all the same.
  double tolerance_ = 0;
  double drift_ = 0;  ///< How far the sum is above its aim.
  /// The nearest that it has come. The aim may be out of reach, as when a few heavy links set the
  /// levels. To admit only trades that approach it would then sort all other links into groups.
  double nearest_ = 0;
};

/// The rows and columns of the smallest matrix that holds every link.
struct LinkFrame {
  LinkFrame(const Graph& graph, const ClassifiedLinks& links);

  bool two_sided = false;  ///< Otherwise the rows and the columns are the same nodes.
  std::vector<NodeId> rows;
  std::vector<NodeId> columns;
};

/// For sparse graphs: each pass takes time in proportion to the links.
void trade_ends(ClassifiedLinks& links, NodeId node_count, AssortativityGuard guard,
                unsigned passes, Task& task);

/// For dense graphs: each pass takes time in proportion to the frame.
void trade_cells(ClassifiedLinks& links, const LinkFrame& frame, AssortativityGuard guard,
                 unsigned passes, Task& task);

}  // namespace spinodal::generators
