// Lock-free union-find. A root is always the lowest node of its set, so the result does not depend
// on the order in which threads join sets.
#include "graph/components.hpp"

#include <atomic>

#include "graph/link_prefetcher.hpp"
#include "graph/link_sum.hpp"
#include "graph/row_tasks.hpp"
#include "tasks/parallel.hpp"

namespace spinodal {
namespace {

class Forest {
 public:
  explicit Forest(const Adjacency& links)
      : parents_(singletons(links.node_count())),
        shared_(links.node_count() > rows_per_task(links) && thread_count() > 1) {}

  NodeId root(NodeId node) {
    NodeId above = parent(node);
    for (NodeId top = parent(above); top != above; top = parent(above)) {
      std::atomic_ref(parents_[node]).store(top, std::memory_order_relaxed);
      node = above;
      above = top;
    }
    return above;
  }

  /// Returns a member of the joined set that was lately its root.
  NodeId join(NodeId first, NodeId second) {
    while (parent(second) != first) {
      first = root(first);
      second = root(second);
      if (first > second) std::swap(first, second);
      if (first == second || hang(second, first)) break;
    }
    return first;
  }

  [[nodiscard]] const NodeId* address_of(NodeId node) const { return parents_.data() + node; }

  Pieces into_pieces() && {
    Label count = 0;
    for (NodeId node = 0; node < parents_.size(); ++node) {
      const bool is_root = parents_[node] == node;
      const Label inherited = parents_[parents_[node]];
      parents_[node] = is_root ? count : inherited;
      count += static_cast<Label>(is_root);
    }
    return {std::move(parents_), count};
  }

 private:
  /// Fails if another thread has hung that root first. One thread alone needs no lock.
  bool hang(NodeId root, NodeId under) {
    if (shared_) return std::atomic_ref(parents_[root]).compare_exchange_strong(root, under);
    parents_[root] = under;
    return true;
  }

  NodeId parent(NodeId node) {
    return std::atomic_ref(parents_[node]).load(std::memory_order_relaxed);
  }

  Labels parents_;
  bool shared_;
};

/// Joins nodes to the lower neighbours in their communities, and returns the weight of those links.
template <bool sorted, bool weighted>
double join_inner_links(const Adjacency& links, const Label* communities, NodeId begin, NodeId end,
                        bool scattered, Forest& forest) {
  const NodeId* const targets = links.targets.data();
  const double* const weights = links.weights.data();
  Labels inner;
  double weight = 0;
  std::size_t total = 0;
  for (NodeId node = begin; node < end; ++node) {
    if (scattered && node + 4 < end) {
      for (const NodeId other : links.neighbours(node + 4)) {
        if (sorted && other > node) break;
        __builtin_prefetch(communities + other);
        __builtin_prefetch(forest.address_of(other));
      }
    }
    if (links.degree(node) > inner.size()) inner = Labels(2 * links.degree(node));
    const Label own = communities[node];
    std::size_t count = 0;
    const std::size_t last = links.offsets[std::size_t{node} + 1];
    // Listing them first, without a branch, lets the cache misses overlap.
    for (std::size_t entry = links.offsets[node]; entry < last; ++entry) {
      const NodeId other = inner[count] = targets[entry];
      if (sorted && other > node) break;
      const std::size_t keep = static_cast<std::size_t>(sorted || other < node) &
                               static_cast<std::size_t>(communities[other] == own);
      count += keep;
      if constexpr (weighted) weight += weight_if(keep != 0, weights[entry]);
    }
    total += count;
    NodeId root = node;
    for (const NodeId other : std::span(inner).first(count)) root = forest.join(root, other);
  }
  return weighted ? weight : static_cast<double>(total);
}

}  // namespace

Pieces connected_components(const Adjacency& links) {
  return connected_pieces(links, Labels(links.node_count(), 0));
}

Pieces connected_pieces(const Adjacency& links, std::span<const Label> communities,
                        double* inner_weight) {
  Forest forest(links);
  const bool weighs = links.weighted() && inner_weight != nullptr;
  const auto join = links.sorted
                        ? (weighs ? join_inner_links<true, true> : join_inner_links<true, false>)
                        : (weighs ? join_inner_links<false, true> : join_inner_links<false, false>);
  const bool scattered = links_are_scattered(links);
  const double weight =
      parallel_sum(links.node_count(), rows_per_task(links), [&](NodeId begin, NodeId end) {
        return join(links, communities.data(), begin, end, scattered, forest);
      });
  if (inner_weight != nullptr) *inner_weight = weight;
  return std::move(forest).into_pieces();
}

}  // namespace spinodal
