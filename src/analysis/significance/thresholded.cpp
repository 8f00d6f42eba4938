// A threshold leaves too little of a correlation matrix to rotate, but the links that pass it still
// close more triangles than a rewiring's. The null correlates series of pure noise, as short as the
// spread of the weights implies. It raises or lowers each node's correlations until the
// strengths are spread as in the graph, and then deals out the graph's own weights by rank.
#include <Eigen/Core>
#include <boost/math/special_functions/erf.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <ranges>

#include "analysis/significance/null_graphs.hpp"

namespace spinodal {
namespace {

double pair_count(const Graph& graph) {
  return graph.node_count() * (graph.node_count() - 1.0) / 2;
}

double standard_normal(Random& random) {
  const double radius = std::sqrt(-2 * std::log(1 - random.uniform()));
  return radius * std::cos(2 * std::numbers::pi * random.uniform());
}

/// The weights in rising order, ranked among all pairs with the unlinked ones at zero.
struct RankedWeights {
  explicit RankedWeights(const Graph& graph) : pairs(pair_count(graph)) {
    graph.for_each_edge([&](NodeId from, NodeId to, double weight) {
      if (from != to) weights.push_back(weight);
    });
    std::ranges::sort(weights);
    negatives = rank_of(0);
  }

  [[nodiscard]] std::size_t rank_of(double weight) const {
    return static_cast<std::size_t>(std::ranges::lower_bound(weights, weight) - weights.begin());
  }

  /// The standard normal value with that rank, or with that rank among absolute values.
  [[nodiscard]] double score(std::size_t rank, bool folded = false) const {
    const double below = static_cast<double>(rank) + 0.5 +
                         (rank < negatives ? 0 : pairs - static_cast<double>(weights.size()));
    return -std::numbers::sqrt2 *
           boost::math::erfc_inv(folded ? 1 + below / pairs : 2 * below / pairs);
  }

  double pairs;
  std::vector<double> weights;
  std::size_t negatives = 0;
};

/// The straight line through the positive weights against their normal scores. After Fisher's
/// transform, correlations of noise lie on one of slope 1 / sqrt(observations - 3).
struct TailFit {
  double mean = 0;
  double deviation = 0;
  double explained = 0;  ///< The share of the variance.
  bool folded = false;   ///< Whether the weights were taken for absolute values.
};

TailFit fit_tail(const RankedWeights& ranked, bool folded, double power = 1) {
  const std::size_t positives = ranked.weights.size() - ranked.negatives;
  const std::size_t count = std::min<std::size_t>(positives, 500);
  if (count < 2) return {};
  Eigen::ArrayXd scores(count);
  Eigen::ArrayXd values(count);
  for (std::size_t point = 0; point < count; ++point) {
    const std::size_t rank = ranked.negatives + (2 * point + 1) * positives / (2 * count);
    scores[static_cast<Eigen::Index>(point)] = ranked.score(rank, folded);
    values[static_cast<Eigen::Index>(point)] =
        std::atanh(std::min(std::pow(ranked.weights[rank], 1 / power), 0.999));
  }
  const double covariance = ((scores - scores.mean()) * values).sum();
  const double slope = covariance / (scores - scores.mean()).square().sum();
  return {values.mean() - slope * scores.mean(), slope,
          slope * covariance / (values - values.mean()).square().sum(), folded};
}

/// Positive weights on all pairs are taken for absolute values, or for a power of them, such as the
/// square or the soft threshold of co-expression networks. That bears only on the fit: how many
/// signs were lost is not known, and the cautious null is the one with none lost.
TailFit fit_tail(const RankedWeights& ranked) {
  constexpr int highest_power = 12;
  if (ranked.negatives > 0 || static_cast<double>(ranked.weights.size()) <= 0.95 * ranked.pairs) {
    return fit_tail(ranked, false);
  }
  for (int power = 2; power <= highest_power; ++power) {
    // Some root of most skewed weights is nearly normal, so a power must fit noise closely.
    const TailFit fit = fit_tail(ranked, true, power);
    if (fit.explained > 0.992 && std::abs(fit.mean) < 0.08 * fit.deviation) return fit;
  }
  return fit_tail(ranked, true);
}

class ThresholdedNoise {
 public:
  explicit ThresholdedNoise(const Graph& graph)
      : graph_(&graph), ranked_(graph), targets_(Eigen::ArrayXf::Zero(graph.node_count())) {
    // Longer series would differ little from independent cells, and cost more to correlate.
    const double longest = std::clamp(4e9 / ranked_.pairs, 100.0, 1000.0);
    const TailFit fit = fit_tail(ranked_);
    const double deviation = std::max(fit.deviation, 1e-3);
    observations_ = std::lround(std::min(longest, 2 + 1 / (deviation * deviation)));
    interaction_ = static_cast<float>(deviation / std::max(fit.mean, deviation));
    const std::size_t count = ranked_.weights.size();
    if (ranked_.negatives > 0) low_ = static_cast<float>(ranked_.score(ranked_.negatives - 1));
    if (ranked_.negatives < count) high_ = static_cast<float>(ranked_.score(ranked_.negatives));
    graph.for_each_edge([&](NodeId from, NodeId to, double weight) {
      if (from == to) return;
      const std::size_t last = ranked_.rank_of(std::nextafter(weight, HUGE_VAL)) - 1;
      const auto score = static_cast<float>(ranked_.score((ranked_.rank_of(weight) + last) / 2));
      targets_[from] += score;
      targets_[to] += score;
    });
    std::ranges::sort(targets_);
  }

  Graph operator()(Task& task) const {
    Eigen::ArrayXXf scores = correlated_noise(task);
    match_strengths(scores, task.deadline);
    return deal_weights(scores, task.deadline);
  }

 private:
  Eigen::ArrayXXf correlated_noise(Task& task) const {
    Eigen::MatrixXf series(observations_, graph_->node_count());
    for (float& value : series.reshaped()) value = static_cast<float>(standard_normal(task.random));
    series.colwise().normalize();
    Eigen::MatrixXf products(series.cols(), series.cols());
    constexpr Eigen::Index width = 64;
    for (Eigen::Index left = 0; left < series.cols(); left += width) {
      task.deadline.abandon_if_passed();
      const Eigen::Index columns = std::min(width, series.cols() - left);
      products.middleCols(left, columns).noalias() =
          series.transpose() * series.middleCols(left, columns);
    }
    return products.array();
  }

  static void standardise(Eigen::ArrayXXf& scores) {
    scores.matrix().diagonal().setZero();
    const auto cells = static_cast<float>(scores.size() - scores.rows());
    scores -= scores.sum() / cells;
    scores.matrix().diagonal().setZero();
    scores *= std::sqrt(cells) / scores.matrix().norm();
  }

  /// Adds an offset for each end of a cell, by damped Newton steps on each node's sum of the scores
  /// that pass the threshold. For normal scores the sum of their squares estimates the slope.
  /// Nodes take the targets in order of their own sums. To force each node's own on it would add
  /// offsets that only undo chance, and those would drown the triangles.
  void match_strengths(Eigen::ArrayXXf& scores, const Deadline& deadline) const {
    Eigen::ArrayXf sums(targets_.size());
    Eigen::ArrayXf squares(targets_.size());
    Eigen::ArrayXf offsets(targets_.size());
    Eigen::ArrayXf totals = Eigen::ArrayXf::Zero(targets_.size());
    auto order = std::views::iota(Eigen::Index{0}, sums.size()) | std::ranges::to<std::vector>();
    for (int step = 0; step < 8; ++step) {
      deadline.abandon_if_passed();
      standardise(scores);
      for (const Eigen::Index node : order) {
        const auto column = scores.col(node);
        const auto kept = (column >= high_ || column <= low_).select(column, 0);
        sums[node] = kept.sum();
        squares[node] = kept.square().sum();
      }
      std::ranges::stable_sort(order, {}, [&](Eigen::Index node) { return sums[node]; });
      for (const auto [node, target] : std::views::zip(order, targets_)) {
        offsets[node] = (target - sums[node]) / (std::max(squares[node], std::abs(target)) + 4);
      }
      // Loadings on a common factor multiply, so two offsets add their product as well.
      const Eigen::ArrayXf before = totals;
      totals += offsets;
      for (const Eigen::Index node : order) {
        scores.col(node) += offsets + offsets[node] +
                            interaction_ * (totals * totals[node] - before * before[node]);
      }
    }
  }

  [[nodiscard]] Graph deal_weights(const Eigen::ArrayXXf& scores, const Deadline& deadline) const {
    struct Cell {
      float score;
      NodeId from;
      NodeId to;
    };
    std::vector<Cell> cells;
    cells.reserve(static_cast<std::size_t>(ranked_.pairs));
    for (NodeId from = 0; from < graph_->node_count(); ++from) {
      for (NodeId to = 0; to < from; ++to) cells.push_back({scores(to, from), from, to});
    }
    const auto first_unlinked = cells.begin() + static_cast<std::ptrdiff_t>(ranked_.negatives);
    const auto first_positive = first_unlinked + std::ssize(cells) - std::ssize(ranked_.weights);
    std::ranges::nth_element(cells, first_positive, {}, &Cell::score);
    std::ranges::nth_element(cells.begin(), first_unlinked, first_positive, {}, &Cell::score);
    cells.erase(first_unlinked, first_positive);
    deadline.abandon_if_passed();
    std::ranges::sort(cells, {}, &Cell::score);
    EdgeList edges = loops_of(*graph_);
    for (const auto [cell, weight] : std::views::zip(cells, ranked_.weights)) {
      edges.add(cell.from, cell.to, weight);
    }
    return Graph(std::move(edges));
  }

  const Graph* graph_;
  RankedWeights ranked_;
  Eigen::ArrayXf targets_;  ///< Each node's sum of normal scores, in rising order.
  float interaction_ = 0;
  Eigen::Index observations_ = 0;
  float low_ = -HUGE_VALF;  ///< Scores between the two leave a pair unlinked.
  float high_ = HUGE_VALF;
};

}  // namespace

bool is_thresholded_correlations(const Graph& graph) {
  const Adjacency& links = graph.links();
  const double count = static_cast<double>(links.entry_count()) / 2;
  const double pairs = pair_count(graph);
  // A few weights fit any line. The null's cost follows the pairs, so large graphs must have a fair
  // share of them linked. Signed matrices with no gap are either correlations in full, or none.
  if (count < 30 || pairs > std::max(200 * count, 2e6) ||
      (graph.is_signed() && count > 0.8 * pairs) ||
      std::ranges::any_of(links.weights, [](double weight) { return std::abs(weight) > 1; })) {
    return false;
  }
  // Other weights can have a tail of that shape too, but no set of correlations has a mean much
  // below zero.
  const TailFit fit = fit_tail(RankedWeights(graph));
  return fit.explained > (fit.folded ? 0.985 : 0.95) && fit.deviation > 0.02 &&
         fit.deviation < 0.45 && fit.mean > -fit.deviation &&
         (!fit.folded || fit.mean < fit.deviation);
}

DrawGraph thresholded_noise(const Graph& graph) {
  return ThresholdedNoise(graph);
}

}  // namespace spinodal
