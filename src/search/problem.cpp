#include "search/problem.hpp"

#include <algorithm>
#include <cmath>

#include "moves/blocks.hpp"
#include "moves/repair.hpp"
#include "spinodal/errors.hpp"
#include "tasks/parallel.hpp"

namespace spinodal {
namespace {

double mean_link_weight(const Adjacency& links) {
  if (!links.weighted()) return 1;
  const double sum = parallel_sum(links.entry_count(), 1 << 16, [&](auto begin, auto end) {
    double part = 0;
    for (std::size_t entry = begin; entry < end; ++entry) part += std::abs(links.weights[entry]);
    return part;
  });
  return sum / static_cast<double>(links.entry_count());
}

Cooling cooling_for(const ScheduleOptions& schedule, double unit) {
  for (const auto& temperature : {schedule.start_temperature, schedule.stop_temperature}) {
    if (temperature && !(std::isfinite(*temperature) && *temperature > 0)) {
      throw UsageError("a temperature must be a finite number above 0");
    }
  }
  const double start = schedule.start_temperature.value_or(
      std::max(0.6 * unit, schedule.stop_temperature.value_or(0)));
  const double stop = schedule.stop_temperature.value_or(start * 0.25);
  if (stop > start) throw UsageError("the stop temperature is above the start temperature");
  return {start, stop, schedule.sweeps.value_or(5), 8};
}

/// Groups the nodes by label, leaving those with none alone.
Pieces group_by_label(const Partition& labels, NodeId node_count, const char* what) {
  if (labels.size() != node_count) {
    throw UsageError(std::string(what) + " must have one label for each node");
  }
  const Partition numbers = number_by_size(labels);
  Labels leaders(node_count, no_node);
  Labels groups(node_count);
  for (NodeId node = 0; node < node_count; ++node) {
    NodeId& leader = leaders[numbers[node]];
    groups[node] = leader = leader == no_node || labels[node] == no_label ? node : leader;
  }
  return pieces_of(std::move(groups));
}

/// Splitting a community of a signed graph can cost energy, but parting a node with no mass cannot.
Labels part_massless_nodes(const SpinSystem& system, std::span<const Label> spins) {
  Labels apart(spins.size());
  for (NodeId node = 0; node < system.size(); ++node) {
    const std::span mass(system.mass(node), system.coupling().width);
    apart[node] = std::ranges::max(mass) == 0 ? node + 1 : 0;
  }
  return pieces_of(overlay(spins, apart)).labels;
}

}  // namespace

Problem::Problem(const Graph& graph, const SolveOptions& options)
    : Problem(Hamiltonian(graph, options.model), options) {}

Problem::Problem(const Hamiltonian& hamiltonian, const SolveOptions& options)
    : system_(hamiltonian),
      offset_(hamiltonian.offset()),
      unit_(mean_link_weight(system_.links())),
      cooling_(cooling_for(options.schedule, unit_)),
      schedule_is_set_(options.schedule.start_temperature || options.schedule.stop_temperature ||
                       options.schedule.sweeps) {
  const Constraints& constraints = options.constraints;
  if (!constraints.initial.empty()) {
    initial_ = group_by_label(constraints.initial, system_.size(), "the initial partition").labels;
  }
  if (constraints.spins || constraints.communities || constraints.min_size ||
      constraints.max_size || !constraints.pins.empty()) {
    constrain(constraints);
  }
}

void Problem::constrain(const Constraints& constraints) {
  system_ = system_.with_loads(Buffer<Load>(system_.size(), Load{1, 0}));
  if (!constraints.pins.empty()) {
    pinned_ = group_by_label(constraints.pins, system_.size(), "the pins");
    Buffer<Load> loads = system_.community_loads(pinned_->labels, pinned_->count);
    for (NodeId node = 0; node < system_.size(); ++node) {
      if (constraints.pins[node] != no_label) loads[pinned_->labels[node]].pins = 1;
    }
    offset_ += system_.energy(pinned_->labels);
    system_ = system_.contracted(*pinned_).with_loads(std::move(loads));
    offset_ -= system_.energy(singletons(system_.size()));
    if (initial_) initial_ = spins_of_blocks(*pinned_, *initial_);
  }
  system_ = system_.with_limits(limits_for(constraints, system_.loads()));
}

State Problem::settle(Labels spins, Drive& drive) const {
  repair(system_, spins, drive);
  Labels apart = system_.is_signed() ? part_massless_nodes(system_, spins)
                                     : connected_pieces(system_.links(), spins).labels;
  return evaluate(system_, system_.allows(apart) ? std::move(apart) : std::move(spins));
}

Partition Problem::partition(const Labels& spins) const {
  return pinned_ ? number_by_size(spins_of_nodes(*pinned_, spins)) : number_by_size(spins);
}

}  // namespace spinodal
