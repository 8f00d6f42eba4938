#include "bounds/inequalities.hpp"

#include <algorithm>
#include <cmath>
#include <set>

namespace spinodal::bounds {
namespace {

constexpr double least_triangle_violation = 1e-6;
constexpr double least_star_violation = 0.02;
/// The priority of a triangle is its violation, with these added.
constexpr double priority_of_a_fitting_sign = 0.05;
constexpr double priority_of_chance = 0.02;
constexpr std::size_t most_star_nodes = 24;
constexpr std::size_t stars_per_node = 3;

struct Triangle {
  double priority = 0;
  NodeId centre = 0;
  NodeId first = 0;
  NodeId second = 0;
};

/// Grows an inequality by the node that adds most to its violation, on either side.
class StarSearch {
 public:
  explicit StarSearch(const PairTable& together) : together_(together) {}

  /// Empty unless it is violated. Only a search that may `add_centres` goes beyond stars.
  std::optional<Inequality> from(NodeId centre, bool add_centres, Random& random) {
    inequality_ = {};
    violation_ = 0;
    leaf_gains_.assign(together_.size(), 0.0);
    used_.assign(together_.size(), false);
    add(centre, true);
    while (inequality_.centres.size() + inequality_.leaves.size() < most_star_nodes) {
      NodeId next = best_node(false, least_triangle_violation, random);
      const bool is_centre = next == no_node && add_centres;
      // A centre that gains nothing by itself can make room for more leaves.
      if (is_centre) next = best_node(true, -least_star_violation, random);
      if (next == no_node) break;
      add(next, is_centre);
    }
    if (violation_ < least_star_violation || inequality_.leaves.size() < 3) return std::nullopt;
    std::ranges::sort(inequality_.centres);
    std::ranges::sort(inequality_.leaves);
    return inequality_;
  }

  double steps = 0;

 private:
  [[nodiscard]] double gain(NodeId node, bool as_centre) const {
    return as_centre ? -leaf_gains_[node] - 1 : leaf_gains_[node];
  }

  /// A node that is wholly with a centre would block all other leaves, so it comes last.
  NodeId best_node(bool as_centre, double least_gain, Random& random) const {
    NodeId best = no_node;
    double best_score = 0;
    for (NodeId node = 0; node < together_.size(); ++node) {
      const double own = gain(node, as_centre);
      if (own < least_gain || used_[node]) continue;
      const bool blocks = inequality_.leaves.empty() && own > 1 - least_star_violation;
      const double score = (blocks ? least_star_violation : own + 1) * (1 + random.uniform() / 4);
      if (score <= best_score) continue;
      best = node;
      best_score = score;
    }
    return best;
  }

  void add(NodeId node, bool as_centre) {
    violation_ += gain(node, as_centre);
    used_[node] = true;
    (as_centre ? inequality_.centres : inequality_.leaves).push_back(node);
    const std::span<const double> row = together_.row(node);
    for (NodeId other = 0; other < row.size(); ++other) {
      leaf_gains_[other] += as_centre ? row[other] : -row[other];
    }
    steps += 4.0 * together_.size();
  }

  const PairTable& together_;
  Inequality inequality_;
  double violation_ = 0;
  std::vector<double> leaf_gains_;
  std::vector<bool> used_;
};

}  // namespace

Separation violated_triangles(const PairTable& together, const PairTable& weights, std::size_t most,
                              Random& random) {
  const NodeId size = together.size();
  std::vector<std::vector<NodeId>> supports(size);
  for (NodeId node = 0; node < size; ++node) {
    for (NodeId other = 0; other < size; ++other) {
      if (together[node, other] > least_triangle_violation) supports[node].push_back(other);
    }
  }
  Separation found{.violated = {}, .steps = 5.0 * size * size};
  std::vector<Triangle> triangles;
  std::vector<Triangle> best(size);  // For each second leaf.
  for (NodeId first = 0; first < size; ++first) {
    for (const NodeId centre : supports[first]) {
      found.steps += 2.0 * static_cast<double>(supports[centre].size());
      for (const NodeId second : supports[centre]) {
        if (second >= first) break;
        const double violation =
            together[first, centre] + together[centre, second] - together[first, second] - 1;
        if (violation <= least_triangle_violation) continue;
        const int fitting = int{weights[first, centre] > 0} + int{weights[centre, second] > 0} +
                            int{weights[first, second] < 0};
        const double priority = violation + priority_of_a_fitting_sign * fitting +
                                priority_of_chance * random.uniform();
        if (priority > best[second].priority) best[second] = {priority, centre, first, second};
      }
    }
    for (Triangle& triangle : best) {
      if (triangle.priority > 0) triangles.push_back(std::exchange(triangle, {}));
    }
  }
  std::ranges::stable_sort(triangles, std::greater(), &Triangle::priority);
  triangles.resize(std::min(most, triangles.size()));
  for (const Triangle& triangle : triangles) {
    found.violated.push_back({{triangle.centre}, {triangle.second, triangle.first}});
  }
  return found;
}

Separation violated_stars(const PairTable& together, Random& random) {
  StarSearch search(together);
  std::set<Inequality> stars;
  for (NodeId centre = 0; centre < together.size(); ++centre) {
    for (std::size_t attempt = 0; attempt < stars_per_node; ++attempt) {
      if (auto star = search.from(centre, attempt > 0, random)) stars.insert(std::move(*star));
    }
  }
  return {{std::from_range, stars}, search.steps};
}

}  // namespace spinodal::bounds
