// A link of weight w passes on the share (e^(w/T) - 1) / (e^(w/T) + q - 1) of a small random
// disturbance. The glass sets in when the squares of those shares, each times the number of links
// that lead on from its far end, average 1.
#include "model/transition.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <vector>

namespace spinodal {
namespace {

constexpr std::size_t weighted_links_consulted = 2048;
/// So that a graph of lone pairs has a temperature too.
constexpr double least_branches = 1e-3;
/// Chains and trees never reach the threshold. They are taken to this share of what they can reach.
constexpr double attainable_share = 0.8;

struct OnwardLink {
  double weight;
  double branches;
};

std::vector<OnwardLink> typical_links(const Adjacency& links) {
  const auto branches_at = [&](NodeId node) {
    return std::max(static_cast<double>(links.degree(node)) - 1, least_branches);
  };
  if (!links.weighted()) {
    double sum = 0;
    for (NodeId node = 0; node < links.node_count(); ++node) {
      sum += static_cast<double>(links.degree(node)) * branches_at(node);
    }
    return {{1, sum / static_cast<double>(links.entry_count())}};
  }
  std::vector<OnwardLink> chosen;
  const std::size_t stride = 1 + links.entry_count() / weighted_links_consulted;
  for (std::size_t entry = 0; entry < links.entry_count(); entry += stride) {
    chosen.push_back({links.weights[entry], branches_at(links.targets[entry])});
  }
  return chosen;
}

double disturbance_growth(std::span<const OnwardLink> links, double spins, double temperature) {
  double sum = 0;
  for (const OnwardLink& link : links) {
    const double excess = std::expm1(std::min(link.weight / temperature, 100.0));
    const double share = excess / (excess + spins);
    sum += link.branches * share * share;
  }
  return sum / static_cast<double>(links.size());
}

}  // namespace

double glass_temperature(const SpinSystem& system, Label spin_count) {
  const Adjacency& links = system.links();
  if (links.entry_count() == 0) return 1;
  const std::vector<OnwardLink> consulted = typical_links(links);
  double heaviest = 0;
  for (const OnwardLink& link : consulted) heaviest = std::max(heaviest, std::abs(link.weight));
  if (heaviest == 0) return 1;
  const double spins = std::max<Label>(spin_count, 2);
  double cold = std::max(1e-9 * heaviest, std::numeric_limits<double>::min());
  double hot = std::min(1e5 * heaviest, std::numeric_limits<double>::max() / 16);
  const double threshold =
      std::min(1.0, attainable_share * disturbance_growth(consulted, spins, cold));
  while (hot > 1.001 * cold) {
    const double middle = cold * std::sqrt(hot / cold);
    (disturbance_growth(consulted, spins, middle) > threshold ? cold : hot) = middle;
  }
  return hot;
}

}  // namespace spinodal
