#include "analysis/local/growth.hpp"

#include <algorithm>
#include <cmath>

namespace spinodal {
namespace {

// Ties must not cycle on rounding.
constexpr double least_local_gain = 1e-10;
// Each step changes every gain a little. Queueing them all again would be quadratic, so a step is
// taken if it still gains this much of what it was queued with.
constexpr double fresh_enough = 0.95;
// Around a hub, all gains fade together and each would be queued hundreds of times. Past this
// allowance, a step need only still gain.
constexpr std::size_t free_requeues = 100'000;
constexpr std::size_t requeues_per_link = 2;

}  // namespace

LocalGrowth::LocalGrowth(const Hamiltonian& hamiltonian, std::span<const NodeId> seeds,
                         const LocalOptions& options)
    : hamiltonian_(hamiltonian),
      max_size_(options.max_size.value_or(no_node)),
      deadline_(std::nullopt, options.interrupt),
      requeues_left_(free_requeues) {
  for (const NodeId seed : seeds) {
    const NodeId place = place_of(seed);
    visitors_[place].fixed = true;
    cross(place);
  }
  while (take_steps() || expel_cut_off(seeds)) {
  }
}

std::vector<NodeId> LocalGrowth::members() const {
  std::vector<NodeId> nodes;
  for (const Visitor& visitor : visitors_) {
    if (visitor.inside) nodes.push_back(visitor.node);
  }
  std::ranges::sort(nodes);
  return nodes;
}

bool LocalGrowth::contains(NodeId node) const {
  const auto found = places_.find(node);
  return found != places_.end() && visitors_[found->second].inside;
}

NodeId LocalGrowth::place_of(NodeId node) {
  const auto [entry, added] = places_.try_emplace(node, static_cast<NodeId>(visitors_.size()));
  if (added) visitors_.push_back({node});
  return entry->second;
}

/// What the energy falls by when the node joins or leaves, or 0 if it may not or should not.
double LocalGrowth::gain(const Visitor& visitor) const {
  if (visitor.fixed || (!visitor.inside && (visitor.friends == 0 || size_ >= max_size_))) return 0;
  MassSum others = mass_;
  if (visitor.inside) add_node_mass(others, hamiltonian_, visitor.node, -1);
  const double expected =
      hamiltonian_.coupling().expected(hamiltonian_.mass(visitor.node), others.data());
  const double fall = visitor.inside ? expected - visitor.linked : visitor.linked - expected;
  return fall > least_local_gain * std::abs(expected) ? fall : 0;
}

void LocalGrowth::offer(NodeId place) {
  Visitor& visitor = visitors_[place];
  ++visitor.stamp;
  const double fall = gain(visitor);
  if (fall > 0) steps_.push({fall, visitor.node, place, visitor.stamp});
}

void LocalGrowth::cross(NodeId place) {
  const NodeId node = visitors_[place].node;
  const bool joins = visitors_[place].inside = !visitors_[place].inside;
  size_ = joins ? size_ + 1 : size_ - 1;
  add_node_mass(mass_, hamiltonian_, node, joins ? 1 : -1);
  requeues_left_ += requeues_per_link * hamiltonian_.graph().links().degree(node);
  hamiltonian_.graph().links().for_each_link(node, [&](NodeId other, double weight) {
    const NodeId other_place = place_of(other);
    Visitor& neighbour = visitors_[other_place];
    neighbour.linked += joins ? weight : -weight;
    if (weight > 0) neighbour.friends = joins ? neighbour.friends + 1 : neighbour.friends - 1;
    offer(other_place);
  });
}

/// Looks at every node afresh, then follows the gains. Returns whether any node crossed.
bool LocalGrowth::take_steps() {
  for (NodeId place = 0; place < visitors_.size(); ++place) offer(place);
  bool crossed = false;
  while (!steps_.empty() && !deadline_.passed()) {
    const Step step = steps_.top();
    steps_.pop();
    if (step.stamp != visitors_[step.place].stamp) continue;
    const double fall = gain(visitors_[step.place]);
    if (fall == 0) continue;
    if (fall / step.gain < fresh_enough && requeues_left_ > 0) {
      --requeues_left_;
      offer(step.place);
    } else {
      cross(step.place);
      crossed = true;
    }
  }
  return crossed;
}

/// Members can hold each other in after their path to the seeds has left. They go for good, which
/// ends the search. Returns whether there were any.
bool LocalGrowth::expel_cut_off(std::span<const NodeId> seeds) {
  std::vector<bool> reached(visitors_.size(), false);
  std::vector<NodeId> pending;
  const auto reach = [&](NodeId node) {
    const NodeId place = places_.at(node);
    if (visitors_[place].inside && !reached[place]) pending.push_back(node);
    reached[place] = true;
  };
  for (const NodeId seed : seeds) reach(seed);
  while (!pending.empty()) {
    const NodeId node = pending.back();
    pending.pop_back();
    hamiltonian_.graph().links().for_each_link(node, [&](NodeId other, double weight) {
      if (weight > 0) reach(other);
    });
  }
  const std::size_t size_before = size_;
  for (NodeId place = 0; place < reached.size(); ++place) {
    if (reached[place] || !visitors_[place].inside) continue;
    visitors_[place].fixed = true;
    cross(place);
  }
  return size_ < size_before;
}

}  // namespace spinodal
