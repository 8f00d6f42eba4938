#pragma once

#include <algorithm>

#include "spinodal/graph.hpp"

namespace spinodal {

/// Whether over a fifth of the links lead further than the cache reaches, by a sample.
inline bool links_are_scattered(const Adjacency& links) {
  constexpr NodeId reach = 1 << 16;
  if (links.node_count() < 2 * reach) return false;
  int balance = 0;
  for (NodeId node = 0; node < links.node_count(); node += links.node_count() / 256) {
    if (links.degree(node) == 0) continue;
    const NodeId other = links.neighbours(node)[node % links.degree(node)];
    balance += std::max(node, other) - std::min(node, other) > reach ? 4 : -1;
  }
  return balance > 0;
}

/// Runs ahead of a pass over rising nodes, and asks the cache for what their links lead to. A visit
/// would wait for each miss in turn; this way many are under way at once.
class LinkPrefetcher {
 public:
  explicit LinkPrefetcher(const Adjacency& links)
      : offsets_(links.offsets.data()),
        targets_(links.targets.data()),
        limit_(std::max(links.entry_count(), stride) - stride) {}

  /// `address_of` takes a neighbour. It is always inlined, since GCC deletes a call that does
  /// nothing but prefetch.
  template <class Address>
  [[gnu::always_inline]] void fetch(NodeId node, Address address_of) {
    const std::size_t end = std::min(offsets_[node + 1], limit_);
    for (next_ = std::max(next_, offsets_[node]); next_ < end; next_ += stride) {
      for (std::size_t step = 0; step < stride; ++step) {
        __builtin_prefetch(address_of(targets_[next_ + step]));
      }
    }
  }

 private:
  /// Whole strides make the loop's length easier to predict, and serve the next row too.
  static constexpr std::size_t stride = 8;

  const std::size_t* offsets_;
  const NodeId* targets_;
  std::size_t limit_;
  std::size_t next_ = 0;
};

}  // namespace spinodal
