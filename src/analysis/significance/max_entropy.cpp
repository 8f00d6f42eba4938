#include "analysis/significance/max_entropy.hpp"

#include <algorithm>
#include <cmath>
#include <map>

namespace spinodal {

MaxEntropyNull::MaxEntropyNull(const Graph& graph, const Adjacency& links)
    : bipartite_(graph.kind() == GraphKind::bipartite), class_of_(links.node_count()) {
  std::map<std::pair<std::size_t, int>, std::size_t> numbers;
  const double scale = std::sqrt(static_cast<double>(links.entry_count()) + 1);
  for (NodeId node = 0; node < links.node_count(); ++node) {
    const int side = bipartite_ ? graph.side(node) : 0;
    const auto [entry, is_new] = numbers.try_emplace({links.degree(node), side}, classes_.size());
    const auto degree = static_cast<double>(links.degree(node));
    if (is_new) classes_.push_back({.degree = degree, .side = side, .x = degree / scale});
    ++classes_[class_of_[node] = entry->second].size;
  }
  // Degrees that force some links, as a clique's do, have their solution at infinity. The limit on
  // steps keeps every x and every product of two finite.
  constexpr int most_steps = 400;
  for (int step = 0; step < most_steps; ++step) {
    if (refit() < 1e-9) break;
  }
}

bool MaxEntropyNull::may_link(const NodeClass& first, const NodeClass& second) const {
  return first.degree > 0 && second.degree > 0 && (!bipartite_ || first.side != second.side);
}

/// Half a Newton step in each log x, since both ends of a link move at once.
double MaxEntropyNull::refit() {
  std::vector<NodeClass> fitted = classes_;
  double worst = 0;
  for (std::size_t index = 0; index < classes_.size(); ++index) {
    const NodeClass& own = classes_[index];
    double mean = 0;
    double variance = 0;
    for (const NodeClass& other : classes_) {
      if (!may_link(own, other)) continue;
      const double unlinked = 1 / (1 + own.x * other.x);
      const double links = (other.size - (&other == &own ? 1 : 0)) * own.x * other.x * unlinked;
      mean += links;
      variance += links * unlinked;
    }
    if (variance == 0) continue;
    worst = std::max(worst, std::abs(mean / own.degree - 1));
    fitted[index].x *= std::exp(std::clamp((own.degree - mean) / variance, -1.0, 1.0) / 2);
  }
  classes_ = std::move(fitted);
  return worst;
}

std::vector<PairGroup> MaxEntropyNull::pairs_among(std::span<const NodeId> nodes) const {
  std::map<std::size_t, double> sizes;
  for (const NodeId node : nodes) ++sizes[class_of_[node]];
  std::vector<PairGroup> groups;
  for (auto first = sizes.begin(); first != sizes.end(); ++first) {
    for (auto second = first; second != sizes.end(); ++second) {
      const NodeClass& one = classes_[first->first];
      const NodeClass& other = classes_[second->first];
      const double pairs =
          first->second * (first == second ? (first->second - 1) / 2 : second->second);
      if (pairs > 0 && may_link(one, other)) groups.push_back({pairs, one.x * other.x});
    }
  }
  return groups;
}

}  // namespace spinodal
