#include "search/anneal.hpp"

#include <algorithm>
#include <cmath>

#include "moves/blocks.hpp"
#include "moves/fold.hpp"
#include "search/ledger.hpp"
#include "search/lineages.hpp"
#include "search/recombine.hpp"

namespace spinodal {
namespace {

/// Small graphs get many tasks, since their optimum is within reach and each task is cheap.
std::uint64_t annealing_work(Effort effort, std::size_t cost) {
  if (effort == Effort::fast) return 1;
  const double tasks =
      std::clamp(480 / std::pow(static_cast<double>(cost) / 22000, 0.9), 2.0, 960.0);
  const double generations = (effort == Effort::strong ? 10 : 1) * tasks / Lineages::brood;
  return 1 + Lineages::brood * static_cast<std::uint64_t>(std::ceil(generations));
}

/// Some deep basins are narrow, and wider at a higher resolution. A long search has seen the wide
/// ones, and turns to those.
double starting_sharpness(std::uint64_t work, Random& random) {
  return work > 500 && random.uniform() < 0.7 ? 1.35 : 1;
}

}  // namespace

Solution anneal(const Problem& whole, const SolveOptions& options, const Deadline& deadline) {
  const Effort effort = options.budget.effort;
  const std::uint64_t work = annealing_work(effort, whole.system().cost());
  Ledger ledger(whole, options, deadline, work);
  ledger.run(1, [&](std::size_t, Drive& drive) { return first_pass(whole, drive); });
  if (!ledger.open()) return ledger.solution();

  const Pieces folded = fold(whole.system(), ledger.best().spins);
  const Problem problem = whole.contracted(folded);
  ledger.continue_on(problem);
  Lineages lineages(evaluate(problem.system(), spins_of_blocks(folded, ledger.best().spins)),
                    problem.least_gain());
  // Slow anneals make long tasks, and an effort has fewer of those.
  const std::uint64_t steps = work * whole.system().cost() * (problem.slow_sweeps() / 8 + 50);
  while (ledger.open()) {
    std::vector<State> children =
        ledger.run(lineages.plan_generation(ledger.work()), [&](std::size_t child, Drive& drive) {
          const std::span<const State> parents = lineages.parents_of(child);
          if (!parents.empty()) return recombine(problem, parents, drive);
          return search_afresh(problem, drive, starting_sharpness(ledger.work(), drive.random));
        });
    lineages.advance(children);
    if (ledger.steps() > steps || (effort == Effort::normal && lineages.agree()))
      ledger.end_effort();
  }
  return ledger.solution();
}

}  // namespace spinodal
