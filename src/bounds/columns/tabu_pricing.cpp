#include "bounds/columns/tabu_pricing.hpp"

#include <algorithm>
#include <limits>

namespace spinodal::bounds {
namespace {

constexpr std::size_t tabu_patience = 30;
constexpr std::size_t least_tenure = 4;
constexpr std::size_t tenure_spread = 10;
/// Above the rounding of a profit, in the unit of the problem.
constexpr double least_profit = 16;

}  // namespace

TabuPricing::TabuPricing(const PricingProblem& problem, std::span<const double> prices,
                         Random& random)
    : problem_(problem), prices_(prices), random_(random) {}

void TabuPricing::improve(const Community& start) {
  start_from(start);
  search();
}

void TabuPricing::explore(const Community& near) {
  const Community group = random_group();
  if (const int kind = random_.below(3); kind > 0) {
    start_from(near);
    for (const NodeId node : group) {
      if ((signs_[node] > 0) == (kind == 1)) flip(node);
    }
  }
  search();
}

void TabuPricing::start_from(const Community& start) {
  signs_.assign(problem_.size(), 1.0);
  fields_.resize(problem_.size());
  std::ranges::transform(prices_, fields_.begin(), std::negate());
  profit_ = 0;
  for (const NodeId node : start) flip(node);
}

void TabuPricing::flip(NodeId node) {
  const double sign = std::exchange(signs_[node], -signs_[node]);
  profit_ += sign * fields_[node];
  const std::span<const double> row = problem_.weights.row(node);
  for (std::size_t other = 0; other < row.size(); ++other) fields_[other] += sign * row[other];
  steps += 0.3 * problem_.size();
}

Community TabuPricing::members() const {
  Community community;
  for (NodeId node = 0; node < problem_.size(); ++node) {
    if (signs_[node] < 0) community.push_back(node);
  }
  return community;
}

// It grows by the node that has the greatest share of its strength inside, and stays as the
// members.
Community TabuPricing::random_group() {
  start_from({random_.below(problem_.size())});
  const auto count = static_cast<NodeId>(random_.log_uniform(2, problem_.size() / 2.0 + 2));
  for (NodeId size = 1; size < count; ++size) {
    NodeId best = no_node;
    double best_share = 0;
    for (NodeId node = 0; node < problem_.size(); ++node) {
      const double weight = signs_[node] > 0 ? fields_[node] + prices_[node] : 0;
      if (weight <= best_share * problem_.strengths[node] || weight < least_profit) continue;
      best = node;
      best_share = weight / problem_.strengths[node];
    }
    steps += problem_.size();
    if (best == no_node) break;
    flip(best);
  }
  return members();
}

void TabuPricing::search() {
  std::vector<std::size_t> free_from(problem_.size());
  Community best;
  double best_profit = std::numeric_limits<double>::lowest();
  bool at_best = false;
  for (std::size_t step = 0, last_gain = 0; step < last_gain + tabu_patience; ++step) {
    if (profit_ > best_profit + least_profit) {
      best_profit = profit_;
      last_gain = step;
      at_best = true;
    }
    NodeId chosen = no_node;
    double chosen_gain = std::numeric_limits<double>::lowest();
    const double record_gain = best_profit + least_profit - profit_;
    for (NodeId node = 0; node < problem_.size(); ++node) {
      const double gain = signs_[node] * fields_[node];
      if (gain <= chosen_gain || (free_from[node] > step && gain <= record_gain)) continue;
      chosen = node;
      chosen_gain = gain;
    }
    steps += problem_.size();
    if (at_best && chosen_gain <= record_gain) {
      if (best_profit > least_profit) best = members();
      at_best = false;
    }
    if (chosen == no_node) break;
    flip(chosen);
    free_from[chosen] = step + least_tenure + random_.below(tenure_spread);
  }
  if (best.size() > 1) found.insert(std::move(best));
}

}  // namespace spinodal::bounds
