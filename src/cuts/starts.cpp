#include "cuts/starts.hpp"

#include <tuple>

#include "cuts/walk.hpp"

namespace spinodal {
namespace {

CutWalk walk_from_nothing(const CutProblem& problem) {
  return {problem, problem.measure(Sides(problem.node_count(), 0))};
}

/// A node on the path of a depth-first search, with what is known of its subtree.
struct Subtree {
  NodeId node;
  std::size_t next_entry;
  double weight_above;
  double mass;
  NodeId
      earliest;  ///< The first visit that a link from the subtree, other than to above, leads to.
};

}  // namespace

Cut sweep_cut(const CutProblem& problem, std::span<const NodeId> order) {
  CutWalk walk = walk_from_nothing(problem);
  for (const NodeId node : order) walk.flip(node);
  return walk.best();
}

Cut breadth_first_cut(const CutProblem& problem, NodeId source) {
  std::vector<NodeId> order;
  order.reserve(problem.node_count());
  std::vector<bool> seen(problem.node_count(), false);
  const auto visit = [&](NodeId node) {
    if (!seen[node]) order.push_back(node);
    seen[node] = true;
  };
  visit(source);
  NodeId next_source = 0;
  for (std::size_t head = 0; head < problem.node_count(); ++head) {
    while (head == order.size()) visit(next_source++);
    for (const NodeId other : problem.links().neighbours(order[head])) visit(other);
  }
  return sweep_cut(problem, order);
}

Cut single_node_cut(const CutProblem& problem) {
  CutWalk walk = walk_from_nothing(problem);
  NodeId best = 0;
  for (NodeId node = 1; node < problem.node_count(); ++node) {
    if (walk.cost_after(node) < walk.cost_after(best)) best = node;
  }
  walk.flip(best);
  return walk.best();
}

Cut bridge_cut(const CutProblem& problem) {
  const Adjacency& links = problem.links();
  std::vector<NodeId> visits(links.node_count(), no_node);
  NodeId visited = 0;
  std::vector<Subtree> path;
  const auto descend = [&](NodeId node, double weight) {
    visits[node] = visited++;
    path.push_back({node, links.offsets[node], weight, problem.mass(node), visits[node]});
  };
  CutRank best;
  std::pair<NodeId, NodeId> best_visits;
  for (descend(0, 0); !path.empty();) {
    Subtree& top = path.back();
    if (top.next_entry < links.offsets[top.node + 1]) {
      const std::size_t entry = top.next_entry++;
      const NodeId other = links.targets[entry];
      if (visits[other] == no_node) {
        descend(other, links.weight(entry));
      } else if (path.size() > 1 && other != path[path.size() - 2].node) {
        top.earliest = std::min(top.earliest, visits[other]);
      }
      continue;
    }
    const Subtree done = top;
    path.pop_back();
    if (path.empty()) break;
    path.back().mass += done.mass;
    path.back().earliest = std::min(path.back().earliest, done.earliest);
    if (done.earliest < visits[done.node]) continue;
    const CutRank rank =
        problem.rank({done.weight_above, {problem.total_mass() - done.mass, done.mass}, {1, 1}});
    if (rank < best)
      std::tie(best, best_visits) = std::pair(rank, std::pair(done.earliest, visited));
  }
  Sides sides(links.node_count());
  std::ranges::transform(visits, sides.begin(), [&](NodeId visit) {
    return best_visits.first <= visit && visit < best_visits.second;
  });
  return problem.measure(std::move(sides));
}

Cut component_cut(const CutProblem& problem, const Pieces& components) {
  std::vector<double> masses(components.count, 0.0);
  for (NodeId node = 0; node < problem.node_count(); ++node) {
    masses[components.labels[node]] += problem.mass(node);
  }
  Labels order = singletons(components.count);
  std::ranges::stable_sort(order, std::greater<>(), [&](Label piece) { return masses[piece]; });
  Sides component_sides(components.count);
  CutTotals totals;
  for (const Label piece : order) {
    const Side side = piece == order.front() ? 0 : totals.lighter_side();
    component_sides[piece] = side;
    totals.masses[side] += masses[piece];
  }
  Sides sides(problem.node_count());
  std::ranges::transform(components.labels, sides.begin(),
                         [&](Label piece) { return component_sides[piece]; });
  return problem.measure(std::move(sides));
}

}  // namespace spinodal
