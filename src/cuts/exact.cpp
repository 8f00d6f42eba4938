#include "cuts/exact.hpp"

namespace spinodal {
namespace {

/// Places the nodes in order. Totals only ever grow, so weights of any range keep their precision.
class CutEnumeration {
 public:
  explicit CutEnumeration(const CutProblem& problem)
      : problem_(problem),
        greatest_divisor_(problem.divisor(problem.total_mass() / 2)),
        sides_(problem.node_count(), 0) {
    place(1, {.masses = {problem.mass(0), 0}, .sizes = {1, 0}});
  }

  [[nodiscard]] Cut best() const { return problem_.measure(best_.sides); }

 private:
  void place(NodeId node, const CutTotals& totals) {
    if (best_.feasible() && totals.weight >= best_.rank.cost * greatest_divisor_) return;
    if (node == problem_.node_count()) {
      const CutRank rank = problem_.rank(totals);
      if (rank < best_.rank) best_ = {sides_, totals, rank};
      return;
    }
    std::array<double, 2> linked{};
    problem_.links().for_each_link(node, [&](NodeId other, double weight) {
      if (other < node) linked[sides_[other]] += weight;
    });
    const Side nearer = linked[1] > linked[0] ? 1 : 0;
    for (const Side side : {nearer, opposite(nearer)}) {
      CutTotals next = totals;
      next.weight += linked[opposite(side)];
      next.masses[side] += problem_.mass(node);
      ++next.sizes[side];
      sides_[node] = side;
      place(node + 1, next);
    }
  }

  const CutProblem& problem_;
  double greatest_divisor_;
  Sides sides_;
  Cut best_;
};

}  // namespace

Cut exact_cut(const CutProblem& problem) {
  return CutEnumeration(problem).best();
}

}  // namespace spinodal
