#include "multilevel/cycle.hpp"

#include <algorithm>
#include <utility>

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
/// With fewer spins than this for each community that a limit still asks for, many are missing.
constexpr NodeId spins_per_missing_community = 50;

bool hardly_shrank(const SpinSystem& fine, const SpinSystem& coarse) {
  return coarse.size() > slow_shrinkage * fine.size() &&
         static_cast<double>(coarse.link_ends()) >=
             slow_shrinkage * static_cast<double>(fine.link_ends());
}

/// Whether under a quarter of the links are inside communities, by one link each of some nodes.
bool few_links_are_inner(const Adjacency& links, std::span<const Label> communities) {
  constexpr NodeId samples = 256;
  int balance = 0;
  for (std::size_t node = 0; node < links.node_count(); node += links.node_count() / samples + 1) {
    const std::span<const NodeId> row = links.neighbours(static_cast<NodeId>(node));
    if (!row.empty()) balance += communities[row[node % row.size()]] == communities[node] ? 3 : -1;
  }
  return balance < 0;
}

bool lacks_many_communities(const SpinSystem& system, const Labels& spins) {
  const std::int64_t many = system.size() / spins_per_missing_community;
  const std::int64_t least = system.limits().min_count;
  return least > many && least - pieces_of(spins).count > many;
}

/// Where weights or masses are graded along the order of a sweep, each spin joins the next just
/// before that one moves on, and none merge. In the opposite order they all do.
void reverse_order(Pieces& blocks) {
  parallel_ranges(blocks.labels.size(), 1 << 17, [&](std::size_t begin, std::size_t end) {
    const Label last = blocks.count - 1;
    for (Label& label : std::span(blocks.labels).subspan(begin, end - begin)) label = last - label;
  });
}

/// The leaves that are alone, where they are many. Their neighbours' communities are too heavy for
/// them, and merging makes those no lighter.
Labels rejected_leaves(const SpinSystem& system, std::span<const Label> communities, Label blocks) {
  constexpr std::size_t many = 4096;
  Labels leaves;
  // They leave many blocks and few links, which spares most systems the search.
  const bool likely = blocks >= std::max<std::size_t>(many, system.size() / 4) &&
                      system.link_ends() <= 3UZ * system.size();
  if (!likely || system.is_signed() || system.constrained()) return leaves;
  std::vector<NodeId> sizes(label_bound(communities));
  for (const Label label : communities) ++sizes[label];
  for (NodeId node = 0; node < system.size(); ++node) {
    if (system.degree(node) != 1 || sizes[communities[node]] > 1) continue;
    // Two that are both alone may only have changed places.
    if (sizes[communities[system.links().neighbours(node)[0]]] > 1) leaves.push_back(node);
  }
  if (leaves.size() < many) leaves.clear();
  return leaves;
}

/// Lets `search` find the spins of a reduction to these blocks, and returns those of the nodes.
/// Nodes that will stay alone go up as one block where they are many, and so cost nothing.
template <class Search>
Labels search_blocks(const SpinSystem& system, Pieces blocks, const Labels& rejected,
                     Search&& search) {
  Labels idle = system.idle_spins();
  idle.append_range(rejected);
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
  Pieces blocks = grow_blocks(system, spins, 0, task);
  // A hub takes only so many leaves a level, and unlinked parts of a community never form a block.
  if (blocks.count > slow_shrinkage * system.size()) blocks = pieces_of(spins);
  if (blocks.count == system.size() || slow_left == 0) {
    if (repair(system, spins, task)) relax(system, spins, quench, task);
    return moved;
  }
  bool blocks_moved = false;
  const Labels rejected = rejected_leaves(system, spins, blocks.count);
  spins = search_blocks(system, std::move(blocks), rejected, [&](const auto& level) {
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
  const bool was_sharp = plan.sharpness > 1;
  const auto sharpened = was_sharp ? std::optional(system.sharpened(plan.sharpness)) : std::nullopt;
  const SpinSystem& sharp = sharpened ? *sharpened : system;
  Pieces communities = relax_singletons(sharp, plan.down, task);
  Cooling up = plan.up;
  if (const auto longer = std::exchange(plan.if_weak, std::nullopt);
      longer && few_links_are_inner(system.links(), communities.labels)) {
    relax(sharp, communities.labels, up = *longer, task);
    communities = pieces_of(std::move(communities.labels));
  }
  plan.sharpness = std::max(1.0, plan.sharpness / blunting_per_level);
  if (communities.count == system.size() && was_sharp) {
    return agglomerate_from(system, plan, slow_left, task);
  }
  if (communities.count == system.size() || slow_left == 0) {
    if (repair(system, communities.labels, task)) relax(system, communities.labels, up, task);
    return std::move(communities.labels);
  }
  if (communities.count > system.size() / 2) reverse_order(communities);
  const Labels rejected =
      was_sharp ? Labels() : rejected_leaves(system, communities.labels, communities.count);
  Labels spins = search_blocks(system, std::move(communities), rejected, [&](const auto& level) {
    const bool slow = hardly_shrank(system, level.coarse);
    return agglomerate_from(level.coarse, plan, slow_left - (slow ? 1 : 0), task);
  });
  repair(system, spins, task);
  relax(system, spins, up, task);
  return spins;
}

}  // namespace

Labels cycle(const SpinSystem& system, Labels spins, const Cooling& cooling, Task& task) {
  // The top levels would make up a count by breaking whole communities, which suits only a few.
  if (lacks_many_communities(system, spins)) repair(system, spins, task);
  cycle_from(system, spins, cooling, most_slow_levels, task);
  return spins;
}

Labels agglomerate(const SpinSystem& system, const Agglomeration& plan, Task& task) {
  return agglomerate_from(system, plan, most_slow_levels, task);
}

}  // namespace spinodal
