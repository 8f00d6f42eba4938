#include "search/multilevel.hpp"

#include <algorithm>

#include "moves/blocks.hpp"
#include "moves/repair.hpp"

namespace spinodal {
namespace {

/// Blocks are bound more strongly than their nodes.
constexpr double heating_per_level = 1.15;
constexpr double blunting_per_level = 6;

void come_back(const SpinSystem& system, Labels& spins, const Cooling& cooling, Drive& drive) {
  repair(system, spins, drive);
  relax(system, spins, cooling, drive);
}

}  // namespace

void cycle(const SpinSystem& system, Labels& spins, const Cooling& cooling, Drive& drive) {
  relax(system, spins, cooling, drive);
  Pieces blocks = grow_blocks(system, spins, drive);
  // A hub takes only so many leaves a level, and unlinked parts of a community never form a block.
  if (blocks.count > 0.95 * system.size()) blocks = pieces_of(spins);
  if (blocks.count == system.size()) {
    if (repair(system, spins, drive)) relax(system, spins, quench, drive);
    return;
  }
  Labels block_spins = spins_of_blocks(blocks, spins);
  cycle(system.contracted(blocks), block_spins, cooling.hotter(heating_per_level), drive);
  spins = spins_of_nodes(blocks, block_spins);
  come_back(system, spins, quench, drive);
}

Labels anneal_singletons(const SpinSystem& system, const Cooling& cooling, Drive& drive) {
  Labels spins = singletons(system.size());
  cycle(system, spins, cooling, drive);
  return spins;
}

Labels agglomerate(const SpinSystem& system, const Agglomeration& plan, Drive& drive) {
  Labels spins = singletons(system.size());
  relax(system.sharpened(plan.sharpness), spins, plan.down, drive);
  Agglomeration next = plan;
  next.sharpness = std::max(1.0, plan.sharpness / blunting_per_level);
  const Pieces communities = pieces_of(std::move(spins));
  if (communities.count == system.size() && plan.sharpness > 1)
    return agglomerate(system, next, drive);
  if (communities.count == system.size()) {
    spins = communities.labels;
    if (repair(system, spins, drive)) relax(system, spins, plan.up, drive);
    return spins;
  }
  spins = spins_of_nodes(communities, agglomerate(system.contracted(communities), next, drive));
  come_back(system, spins, plan.up, drive);
  return spins;
}

}  // namespace spinodal
