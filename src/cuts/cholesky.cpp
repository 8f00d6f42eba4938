#include "cuts/cholesky.hpp"

#include <algorithm>
#include <utility>

namespace spinodal {
namespace {

constexpr std::size_t eliminations_per_check = 256;

struct FillLink {
  double weight;
  NodeId target;
};

/// The graph that is left, which may link a pair more than once. It gives up its nodes in order of
/// degree. Links and queue entries that have gone stale are dropped when they are met.
class EliminationGraph {
 public:
  explicit EliminationGraph(const Adjacency& links)
      : rows_(links.node_count()), degrees_(links.node_count()), sums_(links.node_count(), 0.0) {
    for (NodeId node = 0; node < links.node_count(); ++node) {
      rows_[node].reserve(links.degree(node));
      links.for_each_link(
          node, [&](NodeId other, double weight) { rows_[node].push_back({weight, other}); });
      degrees_[node] = links.degree(node);
      enqueue(node);
    }
  }

  /// Removes a node of least degree, and gives its links, merged, lightest first.
  NodeId remove_next(std::vector<FillLink>& star) {
    const NodeId node = dequeue();
    degrees_[node] = removed;
    star.clear();
    for (const FillLink& link : std::exchange(rows_[node], {})) {
      if (degrees_[link.target] == removed) continue;
      --degrees_[link.target];
      if (sums_[link.target] == 0) star.push_back({0, link.target});
      sums_[link.target] += link.weight;
    }
    for (FillLink& link : star) link.weight = std::exchange(sums_[link.target], 0);
    std::ranges::sort(star, {},
                      [](const FillLink& link) { return std::pair(link.weight, link.target); });
    return node;
  }

  void link(NodeId first, NodeId second, double weight) {
    rows_[first].push_back({weight, second});
    rows_[second].push_back({weight, first});
    ++degrees_[first];
    ++degrees_[second];
  }

  /// To be called when the node's degree may have changed.
  void enqueue(NodeId node) {
    const std::size_t degree = degrees_[node];
    if (degree >= by_degree_.size()) by_degree_.resize(degree + 1);
    by_degree_[degree].push_back(node);
    least_degree_ = std::min(least_degree_, degree);
  }

 private:
  static constexpr std::size_t removed = std::numeric_limits<std::size_t>::max();

  NodeId dequeue() {
    while (true) {
      while (by_degree_[least_degree_].empty()) ++least_degree_;
      const NodeId node = by_degree_[least_degree_].back();
      by_degree_[least_degree_].pop_back();
      if (degrees_[node] == least_degree_) return node;
    }
  }

  std::vector<std::vector<FillLink>> rows_;
  std::vector<std::size_t> degrees_;
  std::vector<double> sums_;
  std::vector<std::vector<NodeId>> by_degree_;
  std::size_t least_degree_ = 0;
};

}  // namespace

ApproximateCholesky::ApproximateCholesky(const Adjacency& links, Random& random,
                                         const Deadline& deadline) {
  EliminationGraph graph(links);
  std::vector<FillLink> star;
  std::vector<double> sums;
  while (order_.size() < links.node_count()) {
    if (order_.size() % eliminations_per_check == 0 && deadline.passed()) return;
    order_.push_back(graph.remove_next(star));
    double pivot = 0;
    sums.clear();
    for (const FillLink& link : star) sums.push_back(pivot += link.weight);
    inverse_pivots_.push_back(pivot > 0 ? 1 / pivot : 0);

    // Each neighbour links to one heavier neighbour, drawn by weight.
    for (std::size_t place = 0; place + 1 < star.size(); ++place) {
      const double heavier = pivot - sums[place];
      const auto drawn = std::upper_bound(&sums[place + 1], &sums.back(),
                                          sums[place] + heavier * random.uniform());
      graph.link(star[place].target, star[static_cast<std::size_t>(drawn - sums.data())].target,
                 star[place].weight * (heavier / pivot));
    }
    for (const FillLink& link : star) {
      graph.enqueue(link.target);
      columns_.targets.push_back(link.target);
      columns_.weights.push_back(link.weight / pivot);
    }
    columns_.offsets.push_back(columns_.entry_count());
  }
}

void ApproximateCholesky::solve(std::span<double> values) const {
  for (NodeId step = 0; step < order_.size(); ++step) {
    const double value = values[order_[step]];
    columns_.for_each_link(step, [&](NodeId other, double part) { values[other] += part * value; });
  }
  for (NodeId step = columns_.node_count(); step-- > 0;) {
    double value = values[order_[step]] * inverse_pivots_[step];
    columns_.for_each_link(step, [&](NodeId other, double part) { value += part * values[other]; });
    values[order_[step]] = value;
  }
}

}  // namespace spinodal
