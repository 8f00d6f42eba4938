#include "search/multilevel.hpp"

#include <algorithm>

#include "moves/blocks.hpp"
#include "moves/repair.hpp"

namespace spinodal {
namespace {

/// Blocks are bound more strongly than their nodes.
constexpr double heating_per_level = 1.15;
constexpr double blunting_per_level = 6;
/// Under a limit on size a level may gain only a community or two, for a thousand levels.
constexpr unsigned most_slow_levels = 6;

/// The slow levels that are left after this contraction.
unsigned after_contracting(const SpinSystem& fine, const SpinSystem& coarse, unsigned slow_left) {
  const bool slow = coarse.size() > 0.95 * fine.size() &&
                    20 * coarse.links().entry_count() >= 19 * fine.links().entry_count();
  return slow_left - (slow ? 1 : 0);
}

void turn_back(const SpinSystem& system, Labels& spins, const Cooling& cooling, Drive& drive) {
  if (repair(system, spins, drive)) relax(system, spins, cooling, drive);
}

void come_back(const SpinSystem& system, Labels& spins, const Cooling& cooling, Drive& drive) {
  repair(system, spins, drive);
  relax(system, spins, cooling, drive);
}

/// Lets `search` find the spins of a system of blocks, and returns those of the nodes. Nodes
/// without links stay alone, so where they are many they go up as one block and cost nothing there.
template <class Search>
Labels search_blocks(const SpinSystem& system, Pieces blocks, Search&& search) {
  Labels idle = system.idle_spins();
  if (idle.size() <= 1 + blocks.count / 8) idle.clear();
  for (const NodeId node : idle) blocks.labels[node] = blocks.labels[idle[0]];
  if (!idle.empty()) blocks = close_gaps(std::move(blocks.labels), blocks.count);
  Labels spins =
      spins_of_nodes(blocks, search(system.contracted(blocks, Repeats::kept_if_rare), blocks));
  for (Label place = 1; place < idle.size(); ++place) spins[idle[place]] = blocks.count + place - 1;
  return spins;
}

/// Returns whether any spin or block may have moved.
bool cycle_from(const SpinSystem& system, Labels& spins, const Cooling& cooling, unsigned slow_left,
                Drive& drive) {
  const bool moved = relax(system, spins, cooling, drive) || system.constrained();
  Pieces grown = grow_blocks(system, spins, drive);
  // A hub takes only so many leaves a level, and unlinked parts of a community never form a block.
  if (grown.count > 0.95 * system.size()) grown = pieces_of(spins);
  if (grown.count == system.size() || slow_left == 0) {
    turn_back(system, spins, quench, drive);
    return moved;
  }
  bool blocks_moved = false;
  spins =
      search_blocks(system, std::move(grown), [&](const SpinSystem& coarse, const Pieces& blocks) {
        Labels block_spins = spins_of_blocks(blocks, spins);
        const unsigned left = after_contracting(system, coarse, slow_left);
        // Heating nearly the same system again would find the same, unless limits hold it back.
        const bool alike = left < slow_left && !system.constrained();
        const Cooling next = alike ? quench : cooling.hotter(heating_per_level);
        blocks_moved = cycle_from(coarse, block_spins, next, left, drive);
        return block_spins;
      });
  if (blocks_moved) come_back(system, spins, quench, drive);
  return moved || blocks_moved;
}

Labels agglomerate_from(const SpinSystem& system, const Agglomeration& plan, unsigned slow_left,
                        Drive& drive) {
  Pieces communities = relax_singletons(system.sharpened(plan.sharpness), plan.down, drive);
  Agglomeration next = plan;
  next.sharpness = std::max(1.0, plan.sharpness / blunting_per_level);
  if (communities.count == system.size() && plan.sharpness > 1) {
    return agglomerate_from(system, next, slow_left, drive);
  }
  if (communities.count == system.size() || slow_left == 0) {
    turn_back(system, communities.labels, plan.up, drive);
    return std::move(communities.labels);
  }
  Labels spins =
      search_blocks(system, std::move(communities), [&](const SpinSystem& coarse, const Pieces&) {
        return agglomerate_from(coarse, next, after_contracting(system, coarse, slow_left), drive);
      });
  come_back(system, spins, plan.up, drive);
  return spins;
}

}  // namespace

void cycle(const SpinSystem& system, Labels& spins, const Cooling& cooling, Drive& drive) {
  cycle_from(system, spins, cooling, most_slow_levels, drive);
}

Labels anneal_singletons(const SpinSystem& system, const Cooling& cooling, Drive& drive) {
  Labels spins = singletons(system.size());
  cycle(system, spins, cooling, drive);
  return spins;
}

Labels agglomerate(const SpinSystem& system, const Agglomeration& plan, Drive& drive) {
  return agglomerate_from(system, plan, most_slow_levels, drive);
}

}  // namespace spinodal
