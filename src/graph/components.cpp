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
      NodeId expected = second;
      if (first == second ||
          std::atomic_ref(parents_[second]).compare_exchange_strong(expected, first)) {
        break;
      }
    }
    return first;
  }

  Pieces into_pieces() && {
    Label count = 0;
    for (NodeId node = 0; node < parents_.size(); ++node) {
      parents_[node] = parents_[node] == node ? count++ : parents_[parents_[node]];
    }
    return {std::move(parents_), count};
  }

 private:
  NodeId parent(NodeId node) {
    return std::atomic_ref(parents_[node]).load(std::memory_order_relaxed);
  }

  Labels parents_;
};

template <class Together>
Pieces join_links(const Adjacency& links, Together together) {
  Forest forest(links.node_count());
  parallel_ranges(links.node_count(), nodes_per_task, [&](NodeId begin, NodeId end) {
    for (NodeId node = begin; node < end; ++node) {
      NodeId root = node;
      for (const NodeId other : links.neighbours(node)) {
        if (other < node && together(node, other)) root = forest.join(root, other);
      }
    }
  });
  return std::move(forest).into_pieces();
}

}  // namespace

Pieces connected_components(const Adjacency& links) {
  return join_links(links, [](NodeId, NodeId) { return true; });
}

Pieces connected_pieces(const Adjacency& links, std::span<const Label> communities) {
  return join_links(links, [communities](NodeId first, NodeId second) {
    return communities[first] == communities[second];
  });
}

}  // namespace spinodal
