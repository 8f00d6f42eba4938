#include "cuts/exact.hpp"

namespace spinodal {
namespace {

constexpr std::uint64_t hopeful_enumeration_steps = 200'000;
constexpr std::uint64_t enumeration_steps_per_check = 1 << 12;

/// Each node is the one most tied to those before it, so that a bad branch shows early.
std::vector<NodeId> maximum_adjacency_order(const Adjacency& links) {
  std::vector<NodeId> order;
  std::vector<double> ties(links.node_count(), 0.0);
  while (order.size() < links.node_count()) {
    const auto node = static_cast<NodeId>(std::ranges::max_element(ties) - ties.begin());
    order.push_back(node);
    ties[node] = -std::numeric_limits<double>::infinity();
    links.for_each_link(node, [&](NodeId other, double weight) { ties[other] += weight; });
  }
  return order;
}

/// Starts with node 0 on side 0. Totals only ever grow, so weights of any range keep their
/// precision.
class CutEnumeration {
 public:
  CutEnumeration(const CutProblem& problem, Cut& best, const Deadline& deadline)
      : problem_(problem),
        best_(best),
        deadline_(deadline),
        greatest_divisor_(problem.divisor(problem.total_mass() / 2)),
        order_(maximum_adjacency_order(problem.links())),
        sides_(problem.node_count(), unplaced) {
    sides_[0] = 0;
  }

  /// Tries every side for the nodes from that turn on. Returns false if it had to stop.
  bool place(NodeId turn, const CutTotals& totals) {
    if (best_.feasible() && totals.weight >= best_.rank.cost * greatest_divisor_) return true;
    if (++steps_ > hopeful_enumeration_steps && order_.size() > surely_enumerated_nodes)
      return false;
    if (steps_ % enumeration_steps_per_check == 0 && deadline_.passed()) return false;
    if (turn == order_.size()) {
      if (problem_.rank(totals) < best_.rank) keep_better(best_, problem_.measure(sides_));
      return true;
    }
    const NodeId node = order_[turn];
    std::array<double, unplaced + 1> linked{};
    problem_.links().for_each_link(
        node, [&](NodeId other, double weight) { linked[sides_[other]] += weight; });
    const auto place_on = [&](Side side) {
      CutTotals next = totals;
      next.weight += linked[opposite(side)];
      next.masses[side] += problem_.mass(node);
      ++next.sizes[side];
      sides_[node] = side;
      return place(turn + 1, next);
    };
    const Side nearer = linked[1] > linked[0] ? 1 : 0;
    const bool complete = place_on(nearer) && place_on(opposite(nearer));
    sides_[node] = unplaced;
    return complete;
  }

 private:
  static constexpr Side unplaced = 2;

  const CutProblem& problem_;
  Cut& best_;
  const Deadline& deadline_;
  double greatest_divisor_;
  std::vector<NodeId> order_;
  Sides sides_;
  std::uint64_t steps_ = 0;
};

}  // namespace

bool enumerate_cuts(const CutProblem& problem, Cut& best, const Deadline& deadline) {
  const CutTotals first_node{.masses = {problem.mass(0), 0}, .sizes = {1, 0}};
  return CutEnumeration(problem, best, deadline).place(1, first_node);
}

}  // namespace spinodal
