#include "analysis/resolution/rare_groups.hpp"

#include <algorithm>
#include <ranges>

#include "multilevel/overlay.hpp"

namespace spinodal {
namespace {

/// A community that would lose more of its nodes has a finer level, which is for the hierarchy.
constexpr double most_rare_share = 0.1;

/// A rare group comes with loose nodes around it. They fall away as the resolution rises by this
/// factor, that many times.
constexpr double sharpening = 4;
constexpr int most_sharpenings = 2;
constexpr Cooling shedding{.quench_sweeps = 2};

struct Parting {
  Labels spins{};  ///< Those of the pieces that leave come after the communities'.
  double saving = 0;
};

/// For each piece, its link weight to the rest of its community, less that to other communities.
std::vector<double> ties_to_host(const SpinSystem& system, std::span<const Label> partition,
                                 const Pieces& pieces) {
  std::vector<double> ties(pieces.count);
  for (NodeId node = 0; node < partition.size(); ++node) {
    const Label piece = pieces.labels[node];
    system.for_each_link(node, [&](NodeId other, double weight) {
      if (weight > 0 && pieces.labels[other] != piece)
        ties[piece] += partition[other] == partition[node] ? weight : -weight;
    });
  }
  return ties;
}

/// Also marks the communities that turn out to have a finer level. A piece whose links mostly lead
/// elsewhere belongs to no such level: only the resolution limit has put it there.
Parting parting_of(const SpinSystem& system, const Describer& describer,
                   std::span<const Label> partition, const Pieces& pieces,
                   std::vector<bool>& has_finer_level) {
  const std::vector<double> ties = ties_to_host(system, partition, pieces);
  const std::vector<double> savings = describer.savings_apart(partition, pieces);
  const Members members(partition, label_bound(partition));
  const auto would_leave = [&](NodeId node) { return savings[pieces.labels[node]] > 0; };
  Parting parting{Labels(std::from_range, partition)};
  std::vector<bool> has_left(pieces.count);
  for (Label community = 0; community < members.label_count(); ++community) {
    const std::span<const NodeId> nodes = members.of(community);
    const auto leaving = static_cast<double>(std::ranges::count_if(nodes, would_leave));
    if (leaving > most_rare_share * static_cast<double>(nodes.size()))
      has_finer_level[community] = true;
    for (const NodeId node : nodes | std::views::filter(would_leave)) {
      const Label piece = pieces.labels[node];
      if (has_finer_level[community] && ties[piece] > 0) continue;
      parting.spins[node] = members.label_count() + piece;
      if (!has_left[piece]) parting.saving += savings[piece];
      has_left[piece] = true;
    }
  }
  return parting;
}

}  // namespace

std::optional<PartedState> part_rare_groups(const Problem& problem, const Describer& describer,
                                            std::span<const Label> partition,
                                            std::span<const Label> finer, double sharpness) {
  const Deadline never;
  Task task{Random(0), never};
  const Label count = label_bound(partition);
  std::vector<bool> has_finer_level(count);
  Labels cores(std::from_range, finer);
  Parting best;
  for (int round = 0; round <= most_sharpenings; ++round, sharpness *= sharpening) {
    if (round > 0) relax(problem.system.sharpened(sharpness), cores, shedding, task);
    const Pieces pieces = Overlay(problem.system).add(partition).add(cores).pieces();
    Parting parting = parting_of(problem.system, describer, partition, pieces, has_finer_level);
    if (parting.saving < best.saving) break;
    if (parting.saving > best.saving) best = std::move(parting);
  }
  if (best.spins.empty()) return std::nullopt;

  // Single nodes mend the edges of the groups, and cannot merge one that holds together.
  Labels spins = std::move(best.spins);
  compact_labels(spins, label_bound(spins));
  relax(problem.system, spins, quench, task);
  State state = problem.settle(std::move(spins), task);
  const Label new_count = compact_labels(state.spins);
  if (new_count <= count ||
      describer.describe(state.spins).saving() <= describer.describe(partition).saving()) {
    return std::nullopt;
  }
  return PartedState{std::move(state), new_count - count};
}

}  // namespace spinodal
