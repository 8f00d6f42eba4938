// Annealing a dense system, after Lu, Zhou and Hao, "A hybrid evolutionary algorithm for the clique
// partitioning problem" (2022). Each offspring mixes two parents, and is annealed from a
// temperature that melts only what they leave in doubt. Many short anneals do better than a few
// long ones, which all settle in the widest basin and not in the deepest.
#include <algorithm>

#include "search/dense/dense_search.hpp"
#include "search/islands.hpp"

namespace spinodal {
namespace {

/// Each spin follows either parent.
Labels mix_spins(const Labels& first, const Labels& second, Random& random) {
  Labels child = aligned(second, first);
  for (auto&& [spin, own] : std::views::zip(child, first)) spin = random.below(2) == 0 ? own : spin;
  return child;
}

/// The first parent, with a third of the second's communities cut into it.
Labels mix_communities(Labels first, const Labels& second, Random& random) {
  std::vector<bool> taken(label_bound(second));
  for (auto&& flag : taken) flag = random.below(3) == 0;
  const Label used = label_bound(first);
  for (auto&& [spin, other] : std::views::zip(first, second))
    spin = taken[other] ? used + other : spin;
  compact_labels(first, used + taken.size());
  return first;
}

State breed(const DenseSearch& dense, std::span<const State> parents, bool by_spins, Task& task) {
  if (parents.empty()) return dense.restart(dense.anneal_sweeps(), task);
  const Labels& first = parents.front().spins;
  const Labels& second = parents.back().spins;
  const Labels child = by_spins ? mix_spins(first, second, task.random)
                                : mix_communities(first, second, task.random);
  return dense.anneal(child, dense.parameters.reheat.draw(task.random), dense.anneal_sweeps(),
                      task);
}

}  // namespace

Solution anneal_densely(Search& search) {
  constexpr std::size_t pair = Islands::pair;
  DenseSearch dense(search);
  const SearchParameters& parameters = search.problem.parameters;
  Islands islands(dense.evaluate(search.best().spins),
                  dense.parameters.least_gain * dense.temperature_unit());
  for (std::size_t born = 0; dense.continues();) {
    const std::size_t count = dense.parameters.islands(born);
    islands.grow_to(count);
    std::vector<State> offspring =
        dense.generation(pair * count, dense.anneal_sweeps(), [&](std::size_t child, Task& task) {
          return breed(dense, islands.parents(child / pair), child % pair == 0, task);
        });
    islands.advance(offspring);
    born += offspring.size();
    if (parameters.stops_when_converged && islands.converged()) search.run.end_effort();
  }
  return search.solution();
}

}  // namespace spinodal
