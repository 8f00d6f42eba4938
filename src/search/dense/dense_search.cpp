#include "search/dense/dense_search.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "search/operators.hpp"

namespace spinodal {
namespace {

constexpr Label random_start_labels = 4;

/// The root of the summed squares of a spin's weights, at the lowest tenth over that at the
/// highest.
double evenness(const Problem& problem) {
  std::vector<double> squares(problem.system.size());
  for (auto&& [spin, sum] : std::views::enumerate(squares)) {
    problem.system.for_each_link(static_cast<NodeId>(spin), [&](NodeId, double weight) {
      sum += (weight / problem.unit) * (weight / problem.unit);
    });
  }
  std::ranges::sort(squares);
  return std::sqrt(squares[squares.size() / 10] / squares.back());
}

/// The number of equal communities that would hold as many pairs.
double effective_community_count(std::span<const Label> spins) {
  std::vector<double> sizes(label_bound(spins));
  for (const Label spin : spins) ++sizes[spin];
  return std::pow(spins.size(), 2) /
         std::inner_product(sizes.begin(), sizes.end(), sizes.begin(), 0.0);
}

}  // namespace

bool is_dense(const Problem& problem) {
  const SpinSystem& system = problem.system;
  const DenseParameters& dense = problem.parameters.dense;
  const double density = static_cast<double>(system.link_ends()) / system.size() / system.size();
  return !system.constrained() && !system.layered() && system.size() >= dense.fewest_spins &&
         system.size() <= Couplings::most_spins &&
         density >= (system.is_signed() ? dense.least_signed_density : dense.least_density) &&
         evenness(problem) >= dense.least_evenness;
}

DenseSearch::DenseSearch(Search& whole)
    : search(whole),
      parameters(whole.problem.parameters.dense),
      couplings_(whole.problem.system),
      fineness_(std::max(
          1.0, effective_community_count(whole.best().spins) / parameters.glass_communities)),
      energy_of_singletons_(whole.problem.system.evaluate(singletons(couplings_.size())).energy) {}

double DenseSearch::energy_of(const Fields& fields) const {
  return energy_of_singletons_ - static_cast<double>(fields.gain()) / couplings_.scale();
}

State DenseSearch::evaluate(Labels spins) const {
  return state_of({couplings_, spins});
}

State DenseSearch::hold(std::span<const Label> spins, double temperature, unsigned sweeps,
                        Task& task) const {
  Fields fields(couplings_, spins);
  while (sweeps-- > 0) fields.sweep(temperature * temperature_unit(), task);
  return state_of(fields);
}

State DenseSearch::anneal(std::span<const Label> spins, double start, unsigned sweeps,
                          Task& task) const {
  Fields fields(couplings_, spins);
  State lowest;
  const auto cool = [&](double from, double to, unsigned count) {
    for (unsigned sweep = 0; sweep < count; ++sweep) {
      fields.sweep(std::lerp(from, to, 1.0 * sweep / count) * temperature_unit(), task);
      if (energy_of(fields) < lowest.energy) lowest = state_of(fields);
    }
  };
  const double stop = std::min(start, parameters.stop);
  const double halfway = std::midpoint(start, stop);
  cool(start, halfway, sweeps / 2);
  // The lowest so far could be the start, hardly changed.
  lowest = state_of(fields);
  cool(halfway, stop, sweeps / 2);
  fields = Fields(couplings_, lowest.spins);
  cool(stop, 0, std::min(sweeps, parameters.freezing_sweeps));
  while (fields.sweep(0, task) > 0) {
  }
  return energy_of(fields) <= lowest.energy ? state_of(fields) : lowest;
}

State DenseSearch::restart(unsigned sweeps, Task& task) const {
  Labels spins(couplings_.size());
  for (Label& spin : spins)
    spin = task.random.below(std::min(random_start_labels, couplings_.size()));
  return anneal(spins, parameters.start, sweeps, task);
}

std::vector<State> DenseSearch::generation(std::size_t count, unsigned sweeps,
                                           const Search::MakeState& make) {
  std::vector<State> states = search.run.spread<State>(count, make);
  if (states.empty()) return {};
  sweeps_made_ += static_cast<double>(count) * sweeps;
  State& best = *std::ranges::min_element(states, {}, &State::energy);
  if (best.energy < lowest_energy_ || sweeps_made_ >= next_merge_) merge_with_best(best);
  if (states.size() < count) states.clear();
  return states;
}

// Where communities are many, states differ in many places apart, and each is the better in some.
void DenseSearch::merge_with_best(State& state) {
  const Problem& problem = search.problem;
  const bool lowest = state.energy < lowest_energy_;
  next_merge_ = sweeps_made_ + parameters.anneals_per_merge * anneal_sweeps();
  for (State& merged : search.generation(problem, 1, [&](std::size_t, Task& task) {
         const State exact = problem.system.evaluate(state.spins);
         return problem.settle(
             merge(problem.system, exact, search.best(), problem.parameters.cooling, task).spins,
             task);
       })) {
    if (lowest) state = evaluate(std::move(merged.spins));
  }
  lowest_energy_ = std::min(lowest_energy_, state.energy);
}

bool DenseSearch::continues() {
  const double spins = couplings_.size();
  const double normal =
      std::min(parameters.sweeps_per_spin * spins, parameters.most_pair_sweeps / spins / spins);
  return search.run.continues(sweeps_made_ /
                              (search.problem.parameters.length *
                               std::min(fineness_, parameters.most_lengthening) * normal));
}

unsigned DenseSearch::anneal_sweeps() const {
  return static_cast<unsigned>(parameters.anneal_sweeps(search.problem.system.size()));
}

Labels aligned(Labels spins, std::span<const Label> model) {
  std::vector<std::pair<Label, Label>> pairs(std::from_range, std::views::zip(spins, model));
  std::ranges::sort(pairs);
  std::vector overlaps(std::from_range, pairs | std::views::chunk_by(std::equal_to()));
  std::ranges::stable_sort(overlaps, std::greater(), std::ranges::size);
  Labels names(label_bound(spins), no_label);
  std::vector<bool> taken(spins.size() + label_bound(model));
  for (const auto& overlap : overlaps) {
    const auto [own, name] = overlap.front();
    if (names[own] != no_label || taken[name]) continue;
    taken[names[own] = name] = true;
  }
  Label spare = 0;
  for (Label& spin : spins) {
    while (names[spin] == no_label) {
      if (!taken[spare]) names[spin] = spare;
      ++spare;
    }
    spin = names[spin];
  }
  return spins;
}

}  // namespace spinodal
