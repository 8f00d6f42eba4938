// Simulated annealing (Kirkpatrick, Gelatt and Vecchi 1983) inside an evolutionary search, after
// Biedermann, Henzinger, Schulz and Schuster, "Memetic graph clustering" (2018). Each offspring
// anneals the pieces on which its parents agree. Offspring come in epochs, and the nodes that all
// of an epoch keep together form its backbone, on which the best state evolves on for far less.
#include <algorithm>
#include <cmath>

#include "multilevel/cycle.hpp"
#include "multilevel/fold.hpp"
#include "multilevel/overlay.hpp"
#include "multilevel/reduction.hpp"
#include "search/dense/dense_search.hpp"
#include "search/islands.hpp"
#include "search/operators.hpp"
#include "search/search.hpp"

namespace spinodal {
namespace {

constexpr std::size_t pair = Islands::pair;

/// Islands that breed on one problem, and the best state that they have had.
struct Evolution {
  Evolution(const Reduction<Problem>& reduction, const State& founder)
      : problem(reduction.coarse),
        best(problem.system.evaluate(reduction.project(founder.spins))),
        islands(best, problem.parameters.least_gain) {}

  [[nodiscard]] std::size_t generation_size() const {
    return pair * problem.parameters.islands(born);
  }

  /// The sweeps of a child's slow anneal, if it has one. A time limit abandons the generation that
  /// it meets, so no more are allowed than all earlier work could have paid for.
  [[nodiscard]] unsigned slow_sweeps(std::size_t child, double affordable) const {
    const SearchParameters& parameters = problem.parameters;
    const double least = parameters.slow_sweeps;
    if (born == 0 && parameters.slow_growth > 0 && problem.system.is_glass())
      return static_cast<unsigned>(least * parameters.first_glass_lengths[child % pair]);
    const double growth = std::min(1 + parameters.slow_growth * static_cast<double>(born),
                                   parameters.most_slow_growth);
    return static_cast<unsigned>(std::clamp(affordable, least, least * growth));
  }

  /// Runs a generation of that many offspring, and overlays them all.
  void breed(Search& search, std::size_t count, Overlay* overlay) {
    islands.grow_to(count / pair);
    const std::uint64_t steps_before = search.steps();
    const double affordable = static_cast<double>(steps_before) /
                              static_cast<double>(count * search.problem.system.cost() + 1);
    std::vector<State> offspring =
        search.generation(problem, count, [&](std::size_t child, Task& task) {
          const std::span parents = islands.parents(child / pair);
          if (parents.empty()) return restart(problem, task);
          Problem slower = problem;
          slower.parameters.slow_sweeps = slow_sweeps(child, affordable);
          return recombine(slower, parents, task);
        });
    for (const State& child : offspring) {
      if (child.energy < best.energy) best = child;
      if (overlay != nullptr) overlay->add(child.spins);
    }
    islands.advance(offspring);
    born += count;
    last_steps = search.steps() - steps_before;
  }

  const Problem& problem;
  State best;
  Islands islands;
  std::size_t born = 0;
  std::uint64_t last_steps = 0;  ///< Of the last generation. The next is seldom much cheaper.
};

/// The count of offspring at which the next epoch ends. Epochs double, so that one ends with the
/// normal effort unless that is shorter than any. This must not depend on the budget, since all
/// budgets follow one sequence.
std::size_t end_of_epoch(std::size_t born, std::size_t normal, const SearchParameters& parameters) {
  std::size_t end = normal;
  while (end / 2 >= born + parameters.shortest_epoch) end /= 2;
  while (end < born + parameters.shortest_epoch) end += std::min(end, parameters.longest_epoch);
  return end + end % pair;
}

void search_backbone(Search& search, Evolution& whole, Overlay& epoch, std::uint64_t epoch_steps) {
  const Problem& problem = whole.problem;
  const double share = problem.parameters.backbone_share;
  Pieces pieces = epoch.add(whole.best.spins).pieces();
  if (2 * pieces.count > problem.system.size()) return;
  const Reduction backbone(problem, std::move(pieces));
  if (static_cast<double>(backbone.coarse.system.cost()) >
      share * static_cast<double>(problem.system.cost()))
    return;

  Evolution small(backbone, whole.best);
  const auto end =
      search.steps() + static_cast<std::uint64_t>(share * static_cast<double>(epoch_steps));
  while (search.run.open() && search.steps() < end &&
         small.born < problem.parameters.backbone_offspring * whole.born &&
         !small.islands.converged()) {
    small.breed(search, small.generation_size(), nullptr);
  }
  for (State& state : search.generation(problem, 1, [&](std::size_t, Task& task) {
         return problem.settle(
             cycle(problem.system, backbone.expand(small.best.spins), quench, task), task);
       })) {
    if (state.energy < whole.best.energy) whole.best = std::move(state);
  }
}

/// The share of the effort that will be spent halfway through a generation of that size.
double effort_spent(const Search& search, const Evolution& evolution, std::size_t size,
                    std::size_t normal) {
  const SearchParameters& parameters = search.problem.parameters;
  if (parameters.stops_when_converged && evolution.islands.converged()) return 1;
  const double offspring = parameters.length * static_cast<double>(normal);
  const std::uint64_t steps = search.steps() + evolution.last_steps / 2;
  const double sweeps =
      static_cast<double>(steps) / static_cast<double>(search.problem.system.cost() + 1);
  return std::max(static_cast<double>(2 * evolution.born + size) / 2 / offspring,
                  sweeps / (offspring + 1) / parameters.sweeps_per_offspring);
}

}  // namespace

Solution anneal(Search& search) {
  search.run_first_pass();
  if (!search.run.open()) return search.solution();
  const Problem& problem = search.problem;
  if (is_dense(problem)) return anneal_densely(search);
  const Reduction folded(problem, fold(problem.system, search.best().spins));
  Evolution evolution(folded, search.best());
  const double offspring = std::max(problem.parameters.offspring(problem.system.cost()),
                                    problem.parameters.first_offspring(problem.system.cost()));
  const auto normal = pair * static_cast<std::size_t>(std::ceil(offspring / pair));
  while (true) {
    const std::size_t end = end_of_epoch(evolution.born, normal, problem.parameters);
    const std::uint64_t steps_before = search.steps();
    Overlay epoch(folded.coarse.system);
    while (evolution.born < end) {
      const std::size_t size = std::min(evolution.generation_size(), end - evolution.born);
      if (!search.run.continues(effort_spent(search, evolution, size, normal)))
        return search.solution();
      evolution.breed(search, size, &epoch);
    }
    if (search.run.open()) search_backbone(search, evolution, epoch, search.steps() - steps_before);
  }
}

}  // namespace spinodal
