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

/// Islands that breed on one problem, and the best state that they have had. That elite state
/// breeds beside them. Its offspring join no island, since all would soon be alike.
class Evolution {
 public:
  Evolution(const Reduction<Problem>& reduction, const State& founder)
      : problem(reduction.coarse),
        elite(problem.system.evaluate(reduction.project(founder.spins))),
        islands(elite, problem.parameters.least_gain) {}

  /// It grows as the search goes on, which lets a long search use more cores.
  [[nodiscard]] std::size_t generation_size() const {
    return pair *
           std::clamp(std::min(born / problem.parameters.offspring_per_island, 8 + born / 1024),
                      1UZ, 16UZ);
  }

  /// Runs a generation in which the islands have that many offspring, and overlays them all.
  void breed(Search& search, std::size_t count, Overlay* overlay) {
    islands.grow_to(count / pair);
    const std::size_t of_elite = pair * (count / pair / problem.parameters.islands_per_elite_pair);
    std::vector<State> offspring =
        search.generation(problem, count + of_elite, [&](std::size_t child, Task& task) {
          return child < count ? child_of_island(child / pair, task)
                               : child_of_elite(child - count, task);
        });
    if (offspring.size() < count + of_elite) return;
    for (const State& child : offspring) {
      if (child.energy < elite.energy) elite = child;
      if (overlay != nullptr) overlay->add(child.spins);
    }
    for (std::size_t island = 0; island < count / pair; ++island) {
      islands.advance(island, std::span(offspring).subspan(island * pair, pair));
    }
    last_of_elite_.assign_range(offspring | std::views::drop(count) | std::views::as_rvalue);
    born += count;
  }

  const Problem& problem;
  State elite;
  Islands islands;
  std::size_t born = 0;  ///< On the islands.

 private:
  State child_of_island(std::size_t island, Task& task) const {
    if (!islands.parents(island).empty()) return recombine(problem, islands.parents(island), task);
    const SearchParameters& parameters = problem.parameters;
    const bool sharp =
        born > parameters.late_offspring && task.random.uniform() < parameters.late_chance;
    return restart(problem, task, sharp ? parameters.late_resolution : 1);
  }

  State child_of_elite(std::size_t child, Task& task) const {
    std::vector parents{elite};
    if (!last_of_elite_.empty()) parents.push_back(last_of_elite_[child % last_of_elite_.size()]);
    return recombine(problem, parents, task);
  }

  std::vector<State> last_of_elite_;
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
  Pieces pieces = epoch.add(whole.elite.spins).pieces();
  if (2 * pieces.count > problem.system.size()) return;
  const Reduction backbone(problem, std::move(pieces));
  if (static_cast<double>(backbone.coarse.system.cost()) >
      share * static_cast<double>(problem.system.cost()))
    return;

  Evolution small(backbone, whole.elite);
  const auto end =
      search.steps() + static_cast<std::uint64_t>(share * static_cast<double>(epoch_steps));
  while (search.run.open() && search.steps() < end && small.born < 4 * whole.born &&
         !small.islands.converged()) {
    small.breed(search, small.generation_size(), nullptr);
  }
  for (State& state : search.generation(problem, 1, [&](std::size_t, Task& task) {
         return problem.settle(
             cycle(problem.system, backbone.expand(small.elite.spins), quench, task), task);
       })) {
    if (state.energy < whole.elite.energy) whole.elite = std::move(state);
  }
}

/// The share of the effort that will be spent halfway through a generation of that size.
double effort_spent(const Search& search, const Evolution& evolution, std::size_t size,
                    std::size_t normal) {
  const SearchParameters& parameters = search.problem.parameters;
  if (parameters.stops_when_converged && evolution.islands.converged()) return 1;
  const double offspring = parameters.length * static_cast<double>(normal);
  const double sweeps =
      static_cast<double>(search.steps()) / static_cast<double>(search.problem.system.cost() + 1);
  return std::max(
      static_cast<double>(evolution.born + size / 2) / offspring,
      sweeps / (offspring + 1) / (parameters.sweeps_per_offspring + parameters.slow_sweeps / 8.0));
}

}  // namespace

Solution anneal(Search& search) {
  search.run_first_pass();
  if (!search.run.open()) return search.solution();
  const Problem& problem = search.problem;
  if (is_dense(problem)) return anneal_densely(search);
  const Reduction folded(problem, fold(problem.system, search.best().spins));
  Evolution evolution(folded, search.best());
  const auto normal = pair * static_cast<std::size_t>(std::ceil(
                                 problem.parameters.offspring(problem.system.cost()) / pair));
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
