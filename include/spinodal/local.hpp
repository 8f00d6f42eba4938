// The community around given nodes, found without partitioning the rest of the graph.
#pragma once

#include <atomic>
#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "spinodal/graph.hpp"
#include "spinodal/model.hpp"

namespace spinodal {

struct LocalOptions {
  std::optional<std::size_t> max_size{};
  /// Set it from any thread or a signal handler, and growth stops where it is.
  const std::atomic<bool>* interrupt = nullptr;
};

/// The scores mean what they do in CommunityScores.
struct LocalCommunity {
  std::vector<NodeId> nodes;  ///< In rising order.
  double inner = 0;
  double cut = 0;
  double volume = 0;
  std::optional<double> conductance{};
  double cohesion = 0;
  double adhesion = 0;
  std::size_t visited = 0;  ///< The nodes that were looked at.
  bool interrupted = false;
};

/// Prepares a graph once, in linear time. The cost of a community then follows its own size. The
/// graph must outlive it.
class LocalSearch {
 public:
  /// Finds the seeds' own group, at whatever scale it stands out. Scores are at resolution 1.
  explicit LocalSearch(const Graph& graph);
  /// Grows communities at this model's resolution (Reichardt and Bornholdt 2006; igraph's
  /// spinglass_single): admits the neighbour that lowers the energy most, and expels members that
  /// have come to raise it. Throws UsageError for a resolution out of range.
  LocalSearch(const Graph& graph, const Model& model);

  /// The seeds stay, and every member has a path of positive links to one. Safe to call from many
  /// threads. Throws UsageError for no seed, a seed out of range, or more seeds than max_size.
  [[nodiscard]] LocalCommunity grow(std::span<const NodeId> seeds,
                                    const LocalOptions& options = {}) const;

 private:
  struct Prepared;
  std::shared_ptr<const Prepared> prepared_;
};

}  // namespace spinodal
