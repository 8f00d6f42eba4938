// Lock-free union-find. A root is always the lowest node of its set, so the result does not depend
// on the order in which threads join sets.
#include "graph/components.hpp"

#include <atomic>

#include "tasks/parallel.hpp"

namespace spinodal {
namespace {

constexpr std::size_t nodes_per_task = 1 << 13;

class Forest {
 public:
  explicit Forest(NodeId node_count) : parents_(singletons(node_count)) {}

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
  bool shared_ = parents_.size() > nodes_per_task&& thread_count() > 1;
};

}  // namespace

Pieces connected_components(const Adjacency& links) {
  return connected_pieces(links, Labels(links.node_count(), 0));
}

Pieces connected_pieces(const Adjacency& links, std::span<const Label> communities,
                        double* inner_weight) {
  Forest forest(links.node_count());
  const double weight =
      parallel_sum(links.node_count(), nodes_per_task, [&](NodeId begin, NodeId end) {
        Buffer<std::size_t> inner;
        double sum = 0;
        for (NodeId node = begin; node < end; ++node) {
          if (links.degree(node) > inner.size()) inner.resize(2 * links.degree(node));
          const Label own = communities[node];
          std::size_t count = 0;
          // Listing the links to lower nodes first, without a branch, lets the cache misses
          // overlap.
          for (std::size_t entry = links.offsets[node], last = links.offsets[node + 1];
               entry < last; ++entry) {
            const NodeId other = std::min(node, links.targets[entry]);
            inner[count] = entry;
            count += static_cast<std::size_t>(other != node) &
                     static_cast<std::size_t>(communities[other] == own);
          }
          NodeId root = node;
          for (const std::size_t entry : std::span(inner).first(count)) {
            root = forest.join(root, links.targets[entry]);
            sum += links.weight(entry);
          }
        }
        return sum;
      });
  if (inner_weight != nullptr) *inner_weight = weight;
  return std::move(forest).into_pieces();
}

}  // namespace spinodal
