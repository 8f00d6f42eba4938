// How communities and their nodes change from layer to layer.
#include <algorithm>
#include <map>
#include <ranges>
#include <set>

#include "model/coupling.hpp"
#include "spinodal/errors.hpp"
#include "spinodal/layers.hpp"

namespace spinodal {
namespace {

void check_copy_labels(const Layers& layers, const Partition& partition) {
  if (partition.size() != layers.copy_count() || std::ranges::contains(partition, no_label))
    throw UsageError("a partition needs a community for each copy");
}

/// A community in one slice. Its source held most of its nodes at their last copies, and its target
/// takes most at their next; no_label if no community does.
struct SliceCommunity {
  NodeId size = 0;
  Label source = no_label;
  Label target = no_label;
};
using SliceCommunities = std::map<Label, SliceCommunity>;

/// Sorts the labels.
Label majority_label(std::vector<Label>& labels) {
  std::ranges::sort(labels);
  const Label middle = labels[labels.size() / 2];
  return 2 * std::ranges::equal_range(labels, middle).size() > labels.size() ? middle : no_label;
}

/// `passed` counts each node's copies in earlier slices, and is brought up to date.
SliceCommunities communities_in(const Layers& slices, LayerId slice, const Partition& partition,
                                std::vector<NodeId>& passed) {
  struct Neighbours {
    std::vector<Label> before;
    std::vector<Label> after;
  };
  std::map<Label, Neighbours> members;
  for (NodeId copy = slices.begin(slice); copy < slices.end(slice); ++copy) {
    const std::span copies = slices.copies_of(slices.node_of(copy));
    const std::size_t place = passed[slices.node_of(copy)]++;
    auto& [before, after] = members[partition[copy]];
    before.push_back(place > 0 ? partition[copies[place - 1]] : no_label);
    after.push_back(place + 1 < copies.size() ? partition[copies[place + 1]] : no_label);
  }
  SliceCommunities communities;
  for (auto& [label, each] : members) {
    communities[label] = {static_cast<NodeId>(each.before.size()), majority_label(each.before),
                          majority_label(each.after)};
  }
  return communities;
}

/// A community whose nodes are only absent for a while has no event. Nor has one that only changes
/// its label, which takes a partition that no search would return.
void add_events(LayerId slice, const SliceCommunities& before, const SliceCommunities& now,
                std::vector<CommunityEvent>& events) {
  using enum CommunityEvent::Kind;
  std::map<Label, std::size_t> parts;    // That come out of a community.
  std::map<Label, std::size_t> sources;  // That go into one.
  for (const SliceCommunity& each : now | std::views::values) ++parts[each.source];
  for (const SliceCommunity& each : before | std::views::values) ++sources[each.target];
  const auto continues = [&](Label from, Label to) {
    return before.contains(from) && !now.contains(from) && now.contains(to) &&
           !before.contains(to) && before.at(from).target == to && now.at(to).source == from;
  };
  // One that falls apart into new communities is told of by their splits, and the reverse.
  std::set<Label> split_up;
  std::set<Label> merged_into;
  for (const auto& [label, each] : now) {
    if (!before.contains(label)) split_up.insert(each.source);
  }
  for (const auto& [label, each] : before) {
    if (!now.contains(label)) merged_into.insert(each.target);
  }
  for (const auto& [label, each] : before) {
    if (now.contains(label) || each.target == label) continue;
    if (continues(label, each.target) && sources[each.target] == 1) continue;
    if (each.target == no_label && split_up.contains(label)) continue;
    events.push_back(
        {each.target == no_label ? death : merge, slice, label, each.target, each.size});
  }
  for (const auto& [label, each] : now) {
    if (before.contains(label) || each.source == label) continue;
    if (continues(each.source, label) && parts[each.source] == 1) continue;
    if (each.source == no_label && merged_into.contains(label)) continue;
    events.push_back(
        {each.source == no_label ? birth : split, slice, label, each.source, each.size});
  }
}

}  // namespace

std::vector<std::optional<double>> flexibility(const Layers& layers, const Partition& partition) {
  check_copy_labels(layers, partition);
  std::vector<std::optional<double>> shares(layers.node_count());
  for (NodeId node = 0; node < layers.node_count(); ++node) {
    double ends = 0;
    tally_pairs(layers, node, partition, [&](Label, double, double leaving) { ends += leaving; });
    if (const double pairs = coupled_pairs(layers, node); pairs > 0)
      shares[node] = ends / 2 / pairs;
  }
  return shares;
}

std::vector<CommunityEvent> community_events(const Layers& slices, const Partition& partition) {
  if (!slices.ordered()) throw UsageError("only slices have an order, and so events");
  check_copy_labels(slices, partition);
  std::vector<CommunityEvent> events;
  std::vector<NodeId> passed(slices.node_count(), 0);
  SliceCommunities before;
  for (LayerId slice = 0; slice < slices.count(); ++slice) {
    SliceCommunities now = communities_in(slices, slice, partition, passed);
    if (slice > 0) add_events(slice, before, now, events);
    before = std::move(now);
  }
  return events;
}

}  // namespace spinodal
