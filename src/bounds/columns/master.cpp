#include "bounds/columns/master.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <numeric>
#include <ranges>

namespace spinodal::bounds {
namespace {

/// The penalty on a price bends at these distances from the centre, in shares of the node's
/// strength. Like a square, it then spreads a change over many nodes.
constexpr std::array penalty_bends{-0.1, -0.03, -0.01, 0.0, 0.01, 0.03, 0.1};
constexpr double least_amount = 1e-9;
constexpr std::size_t first_columns_per_node = 3;
constexpr std::size_t fewest_columns_kept = 200;

}  // namespace

Master::Master(const PricingProblem& problem)
    : problem_(problem),
      program_(std::reduce(problem.strengths.begin(), problem.strengths.end(), 1.0)),
      most_columns_(first_columns_per_node * problem.size() + 2 * fewest_columns_kept) {
  program_.add(std::vector<LinearProgram::Row>(problem.size(), {{}, 1}));
  std::vector<LinearProgram::Column> columns;
  for (NodeId node = 0; node < problem.size(); ++node) {
    columns.insert(columns.end(), penalty_bends.size(), {{{static_cast<int>(node), 1}}, 0, {0, 0}});
  }
  program_.add(columns);
}

std::size_t Master::add(const std::set<Community>& communities) {
  if (communities_.size() > most_columns_) drop_dear_columns();
  std::vector<LinearProgram::Column> columns;
  for (const Community& community : communities) {
    if (!known_.insert(community).second) continue;
    communities_.push_back(community);
    values_.push_back(problem_.value(community));
    columns.push_back({{}, values_.back(), {0, std::numeric_limits<double>::infinity()}});
    for (const NodeId node : community) columns.back().entries.emplace_back(node, 1);
  }
  program_.add(columns);
  return columns.size();
}

void Master::stabilise(std::span<const double> centre, double strength) {
  std::vector<double> objectives;
  for (NodeId node = 0; node < problem_.size(); ++node) {
    for (const double bend : penalty_bends) {
      objectives.push_back(centre[node] + bend * problem_.strengths[node]);
    }
  }
  const double reach = strength / penalty_bends.size();
  program_.set_objectives(objectives);
  program_.set_ranges(std::vector<LinearProgram::Range>(objectives.size(), {-reach, reach}));
}

Steps Master::solve() {
  return program_.solve(LinearProgram::Simplex::primal);
}

std::span<const double> Master::amounts() const {
  return program_.values().last(communities_.size());
}

std::vector<Community> Master::support() const {
  std::vector<Community> used;
  for (const auto& [community, amount] : std::views::zip(communities_, amounts())) {
    if (amount > least_amount) used.push_back(community);
  }
  return used;
}

PairTable Master::together() const {
  PairTable table(problem_.size());
  for (const auto& [community, amount] : std::views::zip(communities_, amounts())) {
    if (amount <= least_amount) continue;
    for (const NodeId first : community) {
      for (const NodeId second : community) {
        if (second < first) table.set(first, second, table[first, second] + amount);
      }
    }
  }
  return table;
}

// Keeps the half that lose least at the last prices. The limit grows, so the rounds cannot cycle.
void Master::drop_dear_columns() {
  std::vector<double> losses;
  const std::vector<double> last_prices = prices();
  for (const auto& [community, value] : std::views::zip(communities_, values_)) {
    losses.push_back(-value);
    for (const NodeId node : community) losses.back() += last_prices[node];
  }
  std::vector<double> sorted = losses;
  std::ranges::sort(sorted);
  const double most_loss = sorted[sorted.size() / 2];
  const std::span<const double> used = amounts();
  const std::size_t first_column = penalty_bends.size() * problem_.size();
  std::vector<int> dropped;
  std::size_t kept = 0;
  for (std::size_t place = 0; place < losses.size(); ++place) {
    if (losses[place] > most_loss && used[place] <= least_amount) {
      dropped.push_back(static_cast<int>(first_column + place));
      known_.erase(communities_[place]);
    } else {
      std::swap(communities_[kept], communities_[place]);
      values_[kept++] = values_[place];
    }
  }
  communities_.resize(kept);
  values_.resize(kept);
  program_.remove_columns(dropped);
  constexpr std::size_t rounds_to_double = 32;
  most_columns_ += most_columns_ / rounds_to_double;
}

}  // namespace spinodal::bounds
