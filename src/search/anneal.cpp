// Lineages breed on the whole system, an epoch at a time. The nodes that all children of an epoch
// keep together form its backbone, on which the best state breeds on for a fraction of the price.
#include "search/anneal.hpp"

#include <algorithm>
#include <cmath>

#include "moves/blocks.hpp"
#include "moves/fold.hpp"
#include "search/draft.hpp"
#include "search/ledger.hpp"
#include "search/multilevel.hpp"
#include "search/population.hpp"

namespace spinodal {
namespace {

/// Small graphs get many children, since their optimum is within reach and each one is cheap.
std::uint64_t children_for(Effort effort, std::size_t cost) {
  if (effort == Effort::fast) return 0;
  const double children =
      std::clamp(320 / std::pow(static_cast<double>(cost) / 22000, 0.9), 2.0, 800.0);
  const double generations = (effort == Effort::strong ? 10 : 1) * children / Lineages::brood;
  return Lineages::brood * static_cast<std::uint64_t>(std::ceil(generations));
}

/// The count of children at which the next epoch ends. Epochs double, so that one ends with the
/// normal effort unless that is shorter than any; beyond it they stop growing. This must not
/// depend on the budget, since all budgets follow one sequence.
std::uint64_t end_of_epoch(std::uint64_t born, std::uint64_t normal) {
  constexpr std::uint64_t shortest = 12;
  constexpr std::uint64_t longest = 256;
  std::uint64_t end = normal;
  while (end / 2 >= std::max(shortest, born + shortest)) end /= 2;
  while (end < born + shortest) end += std::min(end, longest);
  return end + end % Lineages::brood;
}

/// Breeds from the champion for about that many steps, in tasks that extend the effort.
void search_backbone(Population& whole, Overlay epoch, std::uint64_t steps, Ledger& ledger) {
  const SpinSystem& system = whole.problem().system();
  epoch.add(whole.champion().spins);
  const Pieces backbone = epoch.pieces(system.links());
  if (2 * backbone.count > system.size()) return;
  const Problem problem = whole.problem().contracted(backbone);
  if (3 * problem.system().cost() > system.cost()) return;

  ledger.continue_on(problem);
  Population small(problem,
                   evaluate(problem.system(), spins_of_blocks(backbone, whole.champion().spins)));
  const std::uint64_t end = ledger.steps() + steps;
  while (ledger.steps() < end && small.born() < 4 * whole.born() && !small.agrees()) {
    const std::size_t count = small.next_brood();
    ledger.extend_effort(count);
    if (!ledger.open()) return;
    small.breed(count, ledger, nullptr);
  }
  ledger.continue_on(whole.problem());
  ledger.extend_effort(1);
  const auto free_nodes = [&](std::size_t, Drive& drive) {
    Labels spins = spins_of_nodes(backbone, small.champion().spins);
    cycle(system, spins, quench, drive);
    return whole.problem().settle(std::move(spins), drive);
  };
  for (const State& state : ledger.run(1, free_nodes)) whole.offer(state);
}

}  // namespace

Solution anneal(const Problem& whole, const SolveOptions& options, const Deadline& deadline) {
  const Effort effort = options.budget.effort;
  const std::size_t cost = whole.system().cost();
  const std::uint64_t work = 1 + children_for(effort, cost);
  Ledger ledger(whole, options, deadline, work);
  ledger.run(1, [&](std::size_t, Drive& drive) { return first_pass(whole, drive); });
  if (!ledger.open()) return ledger.solution();

  const Pieces folded = fold(whole.system(), ledger.best().spins);
  const Problem problem = whole.contracted(folded);
  ledger.continue_on(problem);
  Population population(problem,
                        evaluate(problem.system(), spins_of_blocks(folded, ledger.best().spins)));
  // Slow anneals make long tasks, and an effort has fewer of those.
  const std::uint64_t most_steps = work * cost * (problem.slow_sweeps() / 8 + 50);
  while (ledger.open()) {
    const std::uint64_t end = end_of_epoch(population.born(), children_for(Effort::normal, cost));
    const std::uint64_t steps_before = ledger.steps();
    Overlay epoch(problem.system().size());
    while (ledger.open() && population.born() < end) {
      population.breed(std::min<std::uint64_t>(population.next_brood(), end - population.born()),
                       ledger, &epoch);
      if (ledger.steps() > most_steps || (effort == Effort::normal && population.agrees()))
        ledger.end_effort();
    }
    if (population.born() < end || ledger.halted()) break;
    search_backbone(population, std::move(epoch), (ledger.steps() - steps_before) / 3, ledger);
  }
  return ledger.solution();
}

}  // namespace spinodal
