#include "cuts/problem.hpp"

#include <cmath>
#include <numeric>

#include "graph/contract.hpp"
#include "model/hamiltonian.hpp"

namespace spinodal {
namespace {

// An exact half must count as a share of 0.5, whichever way the sums round.
constexpr double share_tolerance = 1e-12;
// Against the imbalance of a random cut.
constexpr double corner_width = 0.1;

}  // namespace

Buffer<double> cut_masses(const Graph& graph, CutMeasure by) {
  const Hamiltonian modularity(graph, Model{});
  Buffer<double> masses(graph.node_count(), 1.0);
  if (by == CutMeasure::volume) std::ranges::copy(modularity.masses(), masses.begin());
  return masses;
}

CutProblem::CutProblem(const Adjacency& links, std::span<const double> masses, CutMeasure by,
                       double min_share)
    : links_(&links),
      masses_(masses),
      by_(by),
      min_share_(min_share),
      total_mass_(std::reduce(masses.begin(), masses.end())),
      link_weight_(net_weight(links)),
      least_mass_(min_share * total_mass_ * (1 - share_tolerance)),
      penalty_(total_mass_ > 0 ? 2 * link_weight_ / total_mass_ : 0),
      corner_(corner_width * total_mass_ / std::sqrt(node_count())) {}

CutProblem CutProblem::contracted(const Pieces& blocks) const {
  const auto arrays = std::make_shared<std::pair<Adjacency, Buffer<double>>>(
      contract(*links_, blocks.labels, blocks.count),
      community_masses(masses_, 1, blocks.labels, blocks.count));
  CutProblem coarse(arrays->first, arrays->second, by_, min_share_);
  coarse.storage_ = arrays;
  coarse.strict_ = false;
  // Blocks with few links between them are no cheaper to break up.
  coarse.penalty_ = std::max(coarse.penalty_, penalty_ / 2);
  return coarse;
}

CutProblem CutProblem::with_share(double min_share) const {
  return {*links_, masses_, by_, min_share};
}

double CutProblem::worth_of_mass(const CutTotals& totals) const {
  const double imbalance = std::abs(totals.masses[0] - totals.masses[1]);
  return totals.weight / divisor(totals) * (by_ == CutMeasure::pairs ? imbalance : 1);
}

Cut CutProblem::measure(Sides sides) const {
  CutTotals totals;
  for (NodeId node = 0; node < node_count(); ++node) {
    totals.masses[sides[node]] += mass(node);
    ++totals.sizes[sides[node]];
  }
  const Side fewer = totals.sizes[1] <= totals.sizes[0] ? 1 : 0;
  for (NodeId node = 0; node < node_count(); ++node) {
    if (sides[node] != fewer) continue;
    links().for_each_link(node, [&](NodeId other, double weight) {
      totals.weight += sides[other] == fewer ? 0 : weight;
    });
  }
  return {std::move(sides), totals, rank(totals)};
}

}  // namespace spinodal
