#pragma once

#include "generate/trades.hpp"
#include "spinodal/graph.hpp"
#include "tasks/task.hpp"

namespace spinodal {

/// Random graphs with the same weights and loops, in which each node has as many links of each sign
/// and direction (out, in and mutual) as before, and as many in each class of weight. So it keeps
/// its degree, and very nearly its strength.
class Rewiring {
 public:
  /// The graph must outlive it.
  explicit Rewiring(const Graph& graph);

  [[nodiscard]] Graph draw(Task& task) const;

 private:
  const Graph* graph_;
  generators::ClassifiedLinks links_;
  generators::LinkFrame frame_;
  generators::AssortativityGuard guard_;
};

}  // namespace spinodal
