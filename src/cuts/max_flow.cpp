// Push-relabel (Goldberg and Tarjan 1988), with the global relabelling and gap rules of Cherkassky
// and Goldberg (1997). A node's label is a lower bound on its distance from a node that can still
// absorb flow, and excess is pushed downhill, highest label first. A cut needs no more than that:
// excess that can reach no such node stays where it is.
#include "cuts/max_flow.hpp"

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

namespace spinodal {
namespace {

// Push-relabel is exact only in integers. All the pulls together come to this many units.
using Capacity = std::int64_t;
constexpr double flow_units = 0x1p60;

constexpr std::uint64_t flow_steps_per_check = 1 << 15;

std::uint64_t most_flow_steps(FlowPatience patience, std::uint64_t arcs) {
  return patience == FlowPatience::brief ? 5'000'000 + 15 * arcs : 30'000'000 + 30 * arcs;
}

class Preflow {
 public:
  Preflow(const Adjacency& links, std::span<const double> pulls, double total_pull)
      : offsets_(links.offsets),
        count_(links.node_count()),
        arcs_(links.entry_count()),
        excess_(count_),
        labels_(count_),
        cursors_(count_, 0),
        next_(count_),
        first_(count_ + 1, no_node),
        sizes_(count_ + 1) {
    const auto units = [&](double weight) {
      return static_cast<Capacity>(std::clamp(weight / total_pull, -1.0, 1.0) * flow_units);
    };
    for (NodeId node = 0; node < count_; ++node) {
      excess_[node] = units(pulls[node]);
      links.for_each_link(node, [&](NodeId other, double weight) {
        if (node >= other) return;
        const NodeId forth = cursors_[node]++;
        const NodeId back = cursors_[other]++;
        arcs_[offsets_[node] + forth] = {units(weight), other, back};
        arcs_[offsets_[other] + back] = {units(weight), node, forth};
      });
    }
  }

  /// Returns false if it gave up. Labels are made exact again whenever pushing has cost as much.
  bool saturate(std::uint64_t most_steps, const Deadline& deadline) {
    std::uint64_t next_check = 0;
    while (relabel_all()) {
      const std::uint64_t stale_at = steps_ + arcs_.size() + count_;
      while (steps_ < stale_at) {
        if (steps_ >= next_check) {
          if (steps_ > most_steps || deadline.passed()) return false;
          next_check = steps_ + flow_steps_per_check;
        }
        while (highest_ > 0 && first_[highest_] == no_node) --highest_;
        const NodeId node = first_[highest_];
        if (node == no_node) break;
        first_[highest_] = next_[node];
        discharge(node);
      }
    }
    return true;
  }

  /// 1 for each node that can reach no node that absorbs flow.
  [[nodiscard]] Sides source_side() const {
    Sides sides(count_);
    for (NodeId node = 0; node < count_; ++node) sides[node] = labels_[node] == no_node;
    return sides;
  }

 private:
  struct Arc {
    Capacity residual;
    NodeId head;
    NodeId reverse;  ///< Its place in the row of the head.
  };

  std::span<Arc> row(NodeId node) {
    return {arcs_.data() + offsets_[node], arcs_.data() + offsets_[node + 1]};
  }
  Arc& reverse(const Arc& arc) { return arcs_[offsets_[arc.head] + arc.reverse]; }
  void activate(NodeId node) {
    next_[node] = std::exchange(first_[labels_[node]], node);
    highest_ = std::max(highest_, labels_[node]);
  }

  /// By a breadth-first search. Returns whether any excess can still be absorbed.
  bool relabel_all() {
    std::fill_n(first_.begin(), highest_ + 1, no_node);
    std::ranges::fill(sizes_, 0);
    highest_ = 0;
    queue_.clear();
    for (NodeId node = 0; node < count_; ++node) {
      labels_[node] = excess_[node] < 0 ? 0 : no_node;
      cursors_[node] = 0;
      if (excess_[node] < 0) queue_.push_back(node);
    }
    bool any = false;
    for (std::size_t place = 0; place < queue_.size(); ++place) {
      const NodeId node = queue_[place];
      ++sizes_[labels_[node]];
      if (excess_[node] > 0) {
        activate(node);
        any = true;
      }
      for (const Arc& arc : row(node)) {
        if (labels_[arc.head] != no_node || reverse(arc).residual == 0) continue;
        labels_[arc.head] = labels_[node] + 1;
        queue_.push_back(arc.head);
      }
    }
    steps_ += arcs_.size();
    return any;
  }

  /// Pushes the excess downhill, and lifts the node if some is left.
  void discharge(NodeId node) {
    const std::span<Arc> arcs = row(node);
    const NodeId label = labels_[node];
    for (NodeId& cursor = cursors_[node]; cursor < arcs.size(); ++cursor) {
      Arc& arc = arcs[cursor];
      ++steps_;
      if (arc.residual == 0 || labels_[arc.head] >= label) continue;
      const Capacity amount = std::min(excess_[node], arc.residual);
      arc.residual -= amount;
      reverse(arc).residual += amount;
      const Capacity before = std::exchange(excess_[arc.head], excess_[arc.head] + amount);
      if (before <= 0 && before + amount > 0) activate(arc.head);
      excess_[node] -= amount;
      if (excess_[node] == 0) return;
    }
    NodeId lowest = no_node;
    for (const Arc& arc : arcs) {
      if (arc.residual > 0) lowest = std::min(lowest, labels_[arc.head]);
    }
    steps_ += arcs.size();
    cursors_[node] = 0;
    // No path leads across a label that no node has.
    if (--sizes_[label] == 0 || lowest >= count_ - 1) {
      labels_[node] = no_node;
      return;
    }
    ++sizes_[labels_[node] = lowest + 1];
    activate(node);
  }

  std::span<const std::size_t> offsets_;
  NodeId count_;
  Buffer<Arc> arcs_;
  Buffer<Capacity> excess_;  ///< Negative where a node can still absorb flow.
  Buffer<NodeId> labels_;    ///< no_node where none of those can be reached.
  Buffer<NodeId> cursors_;   ///< The first arc of each row that may lead downhill.
  Buffer<NodeId> next_;      ///< Links the nodes with excess that have one label.
  Buffer<NodeId> first_;     ///< Of each such list.
  Buffer<NodeId> sizes_;     ///< The number of nodes with each label.
  std::vector<NodeId> queue_;
  NodeId highest_ = 0;
  std::uint64_t steps_ = 0;
};

}  // namespace

std::optional<Sides> minimum_cut(const Adjacency& links, std::span<const double> pulls,
                                 FlowPatience patience, const Deadline& deadline) {
  double total_pull = 0;
  for (const double pull : pulls) total_pull += std::max(pull, 0.0);
  if (total_pull == 0) return Sides(links.node_count(), 0);
  Preflow flow(links, pulls, total_pull);
  if (!flow.saturate(most_flow_steps(patience, links.entry_count()), deadline)) return std::nullopt;
  return flow.source_side();
}

}  // namespace spinodal
