#include "search/recombine.hpp"

#include <algorithm>
#include <cmath>

#include "moves/blocks.hpp"
#include "moves/repair.hpp"
#include "search/multilevel.hpp"

namespace spinodal {
namespace {

State best_of_anneals(const SpinSystem& system, std::size_t count, const Cooling& cooling,
                      Drive& drive) {
  if (count == 1) return evaluate(system, anneal_singletons(system, cooling, drive));
  const State first = best_of_anneals(system, count / 2, cooling, drive);
  const State second = best_of_anneals(system, count - count / 2, cooling, drive);
  return merge(system, first, second, cooling, drive);
}

/// Tight limits leave single spins no move, so most searches widen them and repair afterwards.
SpinSystem loosened_at_times(const SpinSystem& system, Random& random) {
  const bool loosen = system.constrained() && random.uniform() < 0.6;
  return loosen ? system.with_limits(system.limits().loosened(random)) : system;
}

Pieces agreed_pieces(const Problem& problem, const SpinSystem& system,
                     std::span<const State> parents, Drive& drive) {
  Overlay overlay(system.size());
  overlay.add(draft(problem, system, drive));
  if (parents.empty()) overlay.add(draft(problem, system, drive));
  for (const State& parent : parents) overlay.add(parent.spins);
  return overlay.pieces(system.links());
}

/// Whether the pieces are tiny, and have lost much of the weight that a state holds inside.
bool has_crumbled(const SpinSystem& system, const State& state, const Pieces& pieces) {
  return pieces.count > system.size() / 5 + 500 &&
         inner_weight(system.links(), pieces.labels) <
             0.8 * inner_weight(system.links(), state.spins);
}

/// The result is no worse than the parent, if there is one.
Labels search_pieces(const Problem& problem, const SpinSystem& system, const Pieces& pieces,
                     const State* parent, Drive& drive) {
  const SpinSystem coarse = system.contracted(pieces);
  const Cooling cooling = problem.cooling().hotter(1.15);
  // Together the anneals cost about as much as the draft did.
  const std::size_t anneals =
      std::clamp<std::size_t>(system.cost() / (7 * coarse.cost() + 1), 1, 8);
  State best = best_of_anneals(coarse, anneals, cooling, drive);
  if (parent != nullptr) {
    best = merge(coarse, evaluate(coarse, spins_of_blocks(pieces, parent->spins)), best, cooling,
                 drive);
  }
  return spins_of_nodes(pieces, best.spins);
}

/// Where structure is weak only a slow anneal gains. It works near the temperature of a node's
/// random field, which grows with the root of the degree. The sparser the graph, the more of the
/// sweeps should go to blocks, so each task draws its own share.
Labels anneal_slowly(const Problem& problem, const SpinSystem& system, Labels spins, Drive& drive) {
  const double degree = static_cast<double>(system.links().entry_count()) / system.size();
  const double field =
      problem.cooling().start * std::sqrt(degree) * drive.random.log_uniform(0.2, 0.33);
  const unsigned on_nodes = drive.random.below(std::max(1U, problem.slow_sweeps()));
  relax(system, spins, {field, field / 2, on_nodes, 0}, drive);
  cycle(system, spins, {0.65 * field, 0.35 * field, (problem.slow_sweeps() - on_nodes) / 3}, drive);
  return spins;
}

}  // namespace

State merge(const SpinSystem& system, const State& first, const State& second,
            const Cooling& cooling, Drive& drive) {
  const State& better = second.energy < first.energy ? second : first;
  const Pieces pieces =
      Overlay(system.size()).add(first.spins).add(second.spins).pieces(system.links());
  Labels piece_spins = spins_of_blocks(pieces, better.spins);
  Cooling longer = cooling;
  longer.sweeps *= 2;
  cycle(system.contracted(pieces), piece_spins, longer, drive);
  Labels spins = spins_of_nodes(pieces, piece_spins);
  relax(system, spins, quench, drive);
  repair(system, spins, drive);
  State merged = evaluate(system, std::move(spins));
  return merged.energy <= better.energy ? merged : better;
}

State polish(const Problem& problem, Labels spins, Drive& drive) {
  // Any hotter, and single spins would melt what the blocks have found.
  Cooling cooling = problem.cooling().hotter(0.5);
  cooling.start = std::max(cooling.stop, cooling.start * 2 / 3);
  cycle(problem.system(), spins, cooling, drive);
  return problem.settle(std::move(spins), drive);
}

State search_afresh(const Problem& problem, Drive& drive, double sharpness) {
  // Anneals lean towards many communities, so the resolution is more often lowered than raised.
  const double factor = sharpness * drive.random.log_uniform(0.7, 1.1);
  const SpinSystem varied = loosened_at_times(problem.system(), drive.random).sharpened(factor);
  const Pieces pieces = agreed_pieces(problem, varied, {}, drive);
  return polish(problem, search_pieces(problem, varied, pieces, nullptr, drive), drive);
}

State recombine(const Problem& problem, std::span<const State> parents, Drive& drive) {
  const SpinSystem varied = loosened_at_times(problem.system(), drive.random);
  const Pieces pieces = agreed_pieces(problem, varied, parents, drive);
  return polish(problem,
                has_crumbled(varied, parents[0], pieces)
                    ? anneal_slowly(problem, varied, parents[0].spins, drive)
                    : search_pieces(problem, varied, pieces, parents.data(), drive),
                drive);
}

}  // namespace spinodal
