#include "multilevel/cycle.hpp"

#include <algorithm>

#include "multilevel/reduction.hpp"
#include "multilevel/repair.hpp"

namespace spinodal {
namespace {

/// A level that keeps this share of its spins and links has hardly shrunk.
constexpr double slow_shrinkage = 0.95;
/// Under a limit on size a level may gain only a community or two, for a thousand levels.
constexpr unsigned most_slow_levels = 6;
/// The factor by which an agglomeration's sharpness falls from one level to the next.
constexpr double blunting_per_level = 6;

bool hardly_shrank(const SpinSystem& fine, const SpinSystem& coarse) {
  return coarse.size() > slow_shrinkage * fine.size() &&
         static_cast<double>(coarse.link_ends()) >=
             slow_shrinkage * static_cast<double>(fine.link_ends());
}

/// Where weights or masses are graded along the order of a sweep, each spin joins the next just
/// before that one moves on, and none merge. In the opposite order they all do.
void reverse_order(Pieces& blocks) {
  parallel_ranges(blocks.labels.size(), 1 << 17, [&](std::size_t begin, std::size_t end) {
    const Label last = blocks.count - 1;
    for (Label& label : std::span(blocks.labels).subspan(begin, end - begin)) label = last - label;
  });
}

/// Lets `search` find the spins of a reduction to these blocks, and returns those of the nodes.
/// Nodes without links stay alone, so where they are many they go up as one block, at no cost.
template <class Search>
Labels search_blocks(const SpinSystem& system, Pieces blocks, Search&& search) {
  Labels idle = system.idle_spins();
  if (idle.size() <= 1 + blocks.count / 8) idle.clear();
  for (const NodeId node : idle) blocks.labels[node] = blocks.labels[idle[0]];
  if (!idle.empty()) blocks = close_gaps(std::move(blocks.labels), blocks.count);
  const Reduction level(system, std::move(blocks), Repeats::kept_if_rare);
  Labels spins = level.expand(search(level));
  for (Label place = 1; place < idle.size(); ++place)
    spins[idle[place]] = level.blocks.count + place - 1;
  return spins;
}

/// Returns whether any spin or block may have moved.
bool cycle_from(const SpinSystem& system, Labels& spins, const Cooling& cooling, unsigned slow_left,
                Task& task) {
  const bool moved = relax(system, spins, cooling, task) || system.constrained();
  Pieces blocks = grow_blocks(system, spins, task);
  // A hub takes only so many leaves a level, and unlinked parts of a community never form a block.
  if (blocks.count > slow_shrinkage * system.size()) blocks = pieces_of(spins);
  if (blocks.count == system.size() || slow_left == 0) {
    if (repair(system, spins, task)) relax(system, spins, quench, task);
    return moved;
  }
  bool blocks_moved = false;
  spins = search_blocks(system, std::move(blocks), [&](const auto& level) {
    Labels block_spins = level.project(spins);
    const bool slow = hardly_shrank(system, level.coarse);
    // Heating nearly the same system again would find the same, unless limits hold it back.
    const Cooling next =
        slow && !system.constrained() ? quench : cooling.hotter(cooling.heating_per_level);
    blocks_moved = cycle_from(level.coarse, block_spins, next, slow_left - (slow ? 1 : 0), task);
    return block_spins;
  });
  if (!blocks_moved) return moved;
  repair(system, spins, task);
  relax(system, spins, quench, task);
  return true;
}

Labels agglomerate_from(const SpinSystem& system, Agglomeration plan, unsigned slow_left,
                        Task& task) {
  Pieces communities = relax_singletons(system.sharpened(plan.sharpness), plan.down, task);
  const bool was_sharp = plan.sharpness > 1;
  plan.sharpness = std::max(1.0, plan.sharpness / blunting_per_level);
  if (communities.count == system.size() && was_sharp) {
    return agglomerate_from(system, plan, slow_left, task);
  }
  if (communities.count == system.size() || slow_left == 0) {
    if (repair(system, communities.labels, task)) relax(system, communities.labels, plan.up, task);
    return std::move(communities.labels);
  }
  if (communities.count > system.size() / 2) reverse_order(communities);
  Labels spins = search_blocks(system, std::move(communities), [&](const auto& level) {
    const bool slow = hardly_shrank(system, level.coarse);
    return agglomerate_from(level.coarse, plan, slow_left - (slow ? 1 : 0), task);
  });
  repair(system, spins, task);
  relax(system, spins, plan.up, task);
  return spins;
}

}  // namespace

Labels cycle(const SpinSystem& system, Labels spins, const Cooling& cooling, Task& task) {
  cycle_from(system, spins, cooling, most_slow_levels, task);
  return spins;
}

Labels agglomerate(const SpinSystem& system, const Agglomeration& plan, Task& task) {
  return agglomerate_from(system, plan, most_slow_levels, task);
}

}  // namespace spinodal
