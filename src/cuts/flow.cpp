#include "cuts/flow.hpp"

#include <queue>

#include "cuts/quench.hpp"
#include "graph/subgraph.hpp"

namespace spinodal {
namespace {

/// Places the nodes marked 1 so as to minimise the weight less `worth` times the mass on `side`.
std::optional<Cut> place_by_flow(const CutProblem& problem, Sides sides, const Labels& movable,
                                 Side side, double worth, FlowPatience patience,
                                 const Deadline& deadline) {
  if (deadline.passed()) return std::nullopt;
  const Subgraphs parts(problem.links(), movable, 2);
  const std::span<const NodeId> nodes = parts.nodes(1);
  std::vector<double> pulls;
  pulls.reserve(nodes.size());
  for (const NodeId node : nodes) {
    double pull = worth * problem.mass(node);
    problem.links().for_each_link(node, [&](NodeId other, double weight) {
      if (movable[other] == 0) pull += sides[other] == side ? weight : -weight;
    });
    pulls.push_back(pull);
  }
  const Adjacency links = parts.links(1);
  if (deadline.passed()) return std::nullopt;
  const std::optional<Sides> pulled = minimum_cut(links, pulls, patience, deadline);
  if (!pulled) return std::nullopt;
  for (std::size_t place = 0; place < nodes.size(); ++place) {
    sides[nodes[place]] = (*pulled)[place] == 1 ? side : opposite(side);
  }
  return problem.measure(std::move(sides));
}

/// Marks nodes in order of distance from the cut, up to that mass on each side.
Labels band_around(const CutProblem& problem, const Sides& sides, double mass) {
  Labels inside(problem.node_count(), 0);
  std::queue<NodeId> frontier;
  std::array<double, 2> room{mass, mass};
  const auto offer = [&](NodeId node) {
    if (inside[node] == 1 || problem.mass(node) > room[sides[node]]) return;
    room[sides[node]] -= problem.mass(node);
    inside[node] = 1;
    frontier.push(node);
  };
  for (NodeId node = 0; node < problem.node_count(); ++node) {
    const auto across = [&](NodeId other) { return sides[other] != sides[node]; };
    if (std::ranges::any_of(problem.links().neighbours(node), across)) offer(node);
  }
  for (; !frontier.empty(); frontier.pop()) {
    for (const NodeId other : problem.links().neighbours(frontier.front())) offer(other);
  }
  return inside;
}

}  // namespace

Cut shrink_by_flow(const CutProblem& problem, Cut start, Side side, double ratio,
                   FlowPatience patience, const Deadline& deadline) {
  Cut best = start;
  Cut subset = std::move(start);
  ratio = std::min(ratio, subset.totals.ratio(side));
  Labels movable(problem.node_count());
  while (subset.totals.masses[side] > problem.least_mass()) {
    std::ranges::transform(subset.sides, movable.begin(), [&](Side own) { return own == side; });
    std::optional<Cut> next =
        place_by_flow(problem, subset.sides, movable, side, ratio, patience, deadline);
    if (!next || next->totals.masses[side] == 0 || next->totals.ratio(side) >= ratio) break;
    subset = std::move(*next);
    ratio = subset.totals.ratio(side);
    keep_better(best, subset);
  }
  return best;
}

Cut redraw_by_flow(const CutProblem& problem, Cut start, double band_share,
                   const Deadline& deadline) {
  if (deadline.passed()) return start;
  const Side light = start.totals.lighter_side();
  const double band_mass = band_share * start.totals.masses[light];
  // Mass stops being worth anything once the sides are even.
  const double gap = start.totals.masses[opposite(light)] - start.totals.masses[light];
  const double worth = gap < band_mass ? 0 : problem.worth_of_mass(start.totals);
  const Labels band = band_around(problem, start.sides, band_mass);
  std::optional<Cut> redrawn =
      place_by_flow(problem, start.sides, band, light, worth, FlowPatience::brief, deadline);
  if (redrawn) keep_better(start, quench_cut(problem, std::move(*redrawn), deadline));
  return start;
}

}  // namespace spinodal
