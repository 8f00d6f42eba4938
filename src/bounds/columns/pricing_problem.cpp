#include "bounds/columns/pricing_problem.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace spinodal::bounds {
namespace {

/// Of the sum of all couplings, sizes and prices. A double holds whole numbers of 53 bits.
constexpr int pricing_bits = 49;

/// What the sizes leave of each weight. For two masses a node, the inequality of the means makes
/// that negative wherever there is no link.
PairTable couplings_of(const Part& part, std::span<const double> sizes) {
  PairTable table = part.weights();
  for (NodeId first = 0; first < part.size(); ++first) {
    for (NodeId second = 0; second < first; ++second) {
      const double product = sizes[first] * sizes[second];
      const double rest = table[first, second] + product;
      table.set(first, second, std::abs(rest) <= rounding_error(0, product / 4) ? 0 : rest);
    }
  }
  return table;
}

}  // namespace

PricingProblem::PricingProblem(const Part& part, std::span<const NodePair> apart)
    : sizes(part.size()), weights(part.size()) {
  for (NodeId node = 0; node < size(); ++node) sizes[node] = std::sqrt(part.expected(node, node));
  PairTable table = couplings_of(part, sizes);
  const std::vector<double> attractions = table.positive_sums();
  const double total_size = std::reduce(sizes.begin(), sizes.end());
  double magnitude = total_size * total_size + std::reduce(attractions.begin(), attractions.end());
  const double least_repulsion = magnitude / size() / size();
  const auto prohibitive = [&](NodeId first, NodeId second) {
    return -2 * std::min(attractions[first], attractions[second]) - least_repulsion;
  };
  for (const auto& [first, second] : apart) table.set(first, second, prohibitive(first, second));
  for (NodeId first = 0; first < size(); ++first) {
    for (NodeId second = 0; second < first; ++second) {
      if (table[first, second] == 0) continue;
      const double weight = std::max(table[first, second], prohibitive(first, second));
      couplings.emplace_back(first, second, weight);
      magnitude += std::abs(weight);
    }
  }

  // An even exponent scales the sizes exactly too.
  const int half_exponent = magnitude > 0 ? (pricing_bits - std::ilogb(magnitude)) / 2 : 0;
  unit = std::ldexp(1.0, -2 * half_exponent);
  for (NodeId first = 0; first < size(); ++first) {
    sizes[first] = std::ldexp(sizes[first], half_exponent);
    for (NodeId second = 0; second < first; ++second) {
      weights.set(first, second, -sizes[first] * sizes[second]);
    }
  }
  for (auto& [first, second, weight] : couplings) {
    weight = std::ceil(weight / unit);
    weights.set(first, second, weights[first, second] + weight);
  }
  strengths = weights.positive_sums();
}

double PricingProblem::value(const Community& community) const {
  double total = 0;
  for (std::size_t place = 0; place < community.size(); ++place) {
    const std::span<const double> row = weights.row(community[place]);
    double own = 0;
    for (const NodeId other : std::span(community).first(place)) own += row[other];
    total += own;
  }
  return total;
}

}  // namespace spinodal::bounds
