#include "search/operators.hpp"

#include <algorithm>
#include <cmath>

#include "multilevel/first_partition.hpp"
#include "multilevel/overlay.hpp"
#include "multilevel/reduction.hpp"
#include "multilevel/repair.hpp"

namespace spinodal {
namespace {

/// The factor on the resolution at which a pair of average spins is charged this much.
double sharpness_for(const SpinSystem& system, double charge) {
  double expected = 0;
  for (const auto [row, price] :
       std::views::enumerate(system.form().charges(system.total_mass()))) {
    expected += std::max(0.0, price) * system.total_mass()[row];
  }
  const double spins = system.size();
  // Only spins that share a layer are charged.
  const double partners = system.layered()
                              ? static_cast<double>(system.layer_masses().rows.size()) /
                                    static_cast<double>(system.form().width())
                              : spins;
  return expected > 0 ? std::clamp(charge / expected * spins * partners, 1.0, 1e9) : 1;
}

/// Anneals from singletons that many times, and merges the results in pairs.
State tournament(const SpinSystem& system, std::size_t count, const Cooling& cooling, Task& task) {
  if (count == 1) return system.evaluate(cycle(system, singletons(system.size()), cooling, task));
  const State first = tournament(system, count / 2, cooling, task);
  const State second = tournament(system, count - count / 2, cooling, task);
  return merge(system, first, second, cooling, task);
}

/// The result is no worse than the parent, if there is one.
Labels search_pieces(const Problem& problem, const SpinSystem& system, Pieces pieces,
                     const State* parent, Task& task) {
  const SearchParameters& parameters = problem.parameters;
  const Reduction reduction(system, std::move(pieces));
  const SpinSystem& coarse = reduction.coarse;
  const Cooling cooling = parameters.cooling.hotter(parameters.cooling.heating_per_level);
  const std::size_t affordable = system.cost() / (parameters.anneals_per_pass * coarse.cost() + 1);
  State best =
      tournament(coarse, std::clamp(affordable, 1UZ, parameters.most_anneals), cooling, task);
  if (parent != nullptr) {
    best = merge(coarse, coarse.evaluate(reduction.project(parent->spins)), best, cooling, task);
  }
  return reduction.expand(best.spins);
}

bool structure_is_weak(const SearchParameters& parameters, const SpinSystem& system,
                       const State& parent, const Pieces& pieces) {
  const auto hold_less_than = [&](double share) {
    return system.inner_weight(pieces.labels) < share * system.inner_weight(parent.spins);
  };
  if (system.is_glass())
    return pieces.count > parameters.weak_pieces && hold_less_than(parameters.glass_inner_share);
  // Two partitions have the pieces of both, even where they differ only in which nodes are alone.
  const double extra = pieces.count - 2.0 * pieces_of(parent.spins).count;
  return extra > parameters.weak_pieces + parameters.weak_piece_share * system.size() &&
         hold_less_than(parameters.weak_inner_share);
}

/// Sweeps blocks of the spins at one temperature. The blocks are drawn anew each time.
/// Blocks of blocks follow for as long as they are much cheaper, which is where links are local.
void sweep_levels(const SearchParameters& parameters, const SpinSystem& system, Labels& spins,
                  const Cooling& heat, Task& task) {
  const Reduction level(system,
                        grow_blocks(system, spins, parameters.slow_block_heat * heat.start, task),
                        Repeats::kept_if_rare);
  Labels block_spins = level.project(spins);
  relax(level.coarse, block_spins, heat, task);
  if (static_cast<double>(level.coarse.cost()) <
      parameters.slow_shrinkage * static_cast<double>(system.cost()))
    sweep_levels(parameters, level.coarse, block_spins, heat, task);
  spins = level.expand(block_spins);
}

/// Spins and blocks take turns all the way down. The sparser the graph, the sooner single spins
/// stick, and the shorter are the turns.
Labels anneal_slowly(const SearchParameters& parameters, const SpinSystem& system, Labels spins,
                     Task& task) {
  const double degree = static_cast<double>(system.link_ends()) / system.size();
  const double start =
      parameters.cooling.start * std::sqrt(degree) * parameters.slow_temperature.draw(task.random);
  const auto turn = static_cast<unsigned>(std::max(
      1.0, std::min(parameters.turn_per_degree * degree, std::sqrt(parameters.slow_sweeps) / 2)));
  // Drawing and contracting the blocks costs about two sweeps.
  const Cooling steps{.start = start,
                      .stop = parameters.slow_stop * start,
                      .sweeps = parameters.slow_sweeps / (2 * turn + 2)};
  for (unsigned step = 0; step < steps.sweeps; ++step) {
    const double temperature = steps.temperature(step);
    const Cooling heat{
        .start = temperature, .stop = temperature, .sweeps = turn, .quench_sweeps = 0};
    relax(system, spins, heat, task);
    sweep_levels(parameters, system, spins, heat, task);
  }
  return spins;
}

}  // namespace

State first_pass(const Problem& problem, Task& task) {
  const SearchParameters& parameters = problem.parameters;
  if (!problem.initial) {
    const Agglomeration plan{parameters.first_down, parameters.first_up,
                             parameters.first_sharpness(problem.system.cost()),
                             parameters.first_if_weak};
    State first = problem.settle(first_partition(problem.system, plan, task), task);
    join_lone_spins(problem.system, first);
    return first;
  }
  State start = problem.settle(*problem.initial, task);
  State result =
      problem.settle(cycle(problem.system, start.spins, parameters.first_down, task), task);
  return result.energy < start.energy ? result : start;
}

Labels quick_partition(const Problem& problem, const SpinSystem& system, Task& task) {
  const SearchParameters& parameters = problem.parameters;
  Random& random = task.random;
  if (random.uniform() < parameters.cycle_chance) {
    return cycle(system, singletons(system.size()), parameters.cooling, task);
  }
  Agglomeration plan{parameters.cooling.hotter(parameters.warmth), parameters.quick_up};
  plan.down.quench_sweeps = 1;
  if (random.uniform() < parameters.sharp_chance) {
    plan.sharpness = sharpness_for(system, parameters.sharp_charge.draw(random) * problem.unit);
  }
  return agglomerate(system, plan, task);
}

State merge(const SpinSystem& system, const State& first, const State& second,
            const Cooling& cooling, Task& task) {
  const State& better = second.energy < first.energy ? second : first;
  const Reduction reduction(system, Overlay(system).add(first.spins).add(second.spins).pieces());
  Labels spins =
      reduction.expand(cycle(reduction.coarse, reduction.project(better.spins), cooling, task));
  relax(system, spins, quench, task);
  repair(system, spins, task);
  State merged = system.evaluate(std::move(spins));
  return merged.energy <= better.energy ? merged : better;
}

State polish(const Problem& problem, Labels spins, Task& task) {
  Cooling cooling = problem.parameters.cooling;
  cooling.stop *= problem.parameters.polish_stop;
  cooling.start = std::max(cooling.stop, cooling.start * problem.parameters.polish_start);
  return problem.settle(cycle(problem.system, std::move(spins), cooling, task), task);
}

State recombine(const Problem& problem, std::span<const State> parents, Task& task) {
  const SpinSystem system = problem.loosened_at_times(task.random);
  Pieces pieces = [&] {
    Overlay overlay(system);
    overlay.add(quick_partition(problem, system, task));
    for (const State& parent : parents) overlay.add(parent.spins);
    return overlay.pieces();
  }();
  if (!structure_is_weak(problem.parameters, system, parents[0], pieces)) {
    return polish(problem, search_pieces(problem, system, std::move(pieces), parents.data(), task),
                  task);
  }
  State child =
      polish(problem, anneal_slowly(problem.parameters, system, parents[0].spins, task), task);
  // Each is ahead in some regions, whichever is ahead in sum.
  for (const State& parent : parents)
    child = merge(problem.system, child, parent, problem.parameters.cooling, task);
  return problem.settle(std::move(child.spins), task);
}

State restart(const Problem& problem, Task& task) {
  const double factor = problem.parameters.restart_resolution.draw(task.random);
  const SpinSystem system = problem.loosened_at_times(task.random).sharpened(factor);
  Overlay overlay(system);
  overlay.add(quick_partition(problem, system, task));
  overlay.add(quick_partition(problem, system, task));
  return polish(problem, search_pieces(problem, system, overlay.pieces(), nullptr, task), task);
}

}  // namespace spinodal
