#include "search/problem.hpp"

#include <algorithm>
#include <cmath>

#include "moves/blocks.hpp"
#include "moves/repair.hpp"
#include "spinodal/errors.hpp"
#include "tasks/parallel.hpp"

namespace spinodal {
namespace {

double total_link_weight(const Adjacency& links) {
  if (!links.weighted()) return static_cast<double>(links.entry_count()) / 2;
  const double sum = parallel_sum(links.entry_count(), 1 << 16, [&](auto begin, auto end) {
    double part = 0;
    for (std::size_t entry = begin; entry < end; ++entry) part += std::abs(links.weights[entry]);
    return part;
  });
  return sum / 2;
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
  return {start, stop, schedule.sweeps.value_or(4), 8};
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
    apart[node] = std::ranges::max(mass) == 0 ? system.size() + node : spins[node];
  }
  compact_labels(apart, std::size_t{2} * system.size());
  return apart;
}

}  // namespace

Problem::Problem(const Graph& graph, const SolveOptions& options)
    : Problem(Hamiltonian(graph, options.model), options) {}

Problem::Problem(const Hamiltonian& hamiltonian, const SolveOptions& options)
    : system_(hamiltonian),
      offset_(hamiltonian.offset()),
      link_weight_(total_link_weight(system_.links())),
      unit_(link_weight_ > 0 ? 2 * link_weight_ / static_cast<double>(system_.links().entry_count())
                             : 1),
      cooling_(cooling_for(options.schedule, unit_)),
      slow_sweeps_(options.schedule.sweeps.value_or(400)),
      schedule_is_set_(options.schedule.start_temperature || options.schedule.stop_temperature ||
                       options.schedule.sweeps) {
  const Constraints& constraints = options.constraints;
  if (!constraints.initial.empty()) {
    initial_ = group_by_label(constraints.initial, system_.size(), "the initial partition").labels;
  }
  if (constraints.spins || constraints.communities || constraints.min_size ||
      constraints.max_size || !constraints.pins.empty()) {
    constrain(constraints);
    // Limits on size make drafts disagree even where structure is strong.
    if (constraints.max_size) slow_sweeps_ = options.schedule.sweeps.value_or(32);
  }
}

void Problem::constrain(const Constraints& constraints) {
  system_ = system_.with_loads(Buffer<Load>(system_.size(), Load{1, 0}));
  if (!constraints.pins.empty()) {
    const Pieces pinned = group_by_label(constraints.pins, system_.size(), "the pins");
    Buffer<Load> loads = system_.community_loads(pinned.labels, pinned.count);
    for (NodeId node = 0; node < system_.size(); ++node) {
      if (constraints.pins[node] != no_label) loads[pinned.labels[node]].pins = 1;
    }
    contract(pinned);
    system_ = system_.with_loads(std::move(loads));
  }
  system_ = system_.with_limits(limits_for(constraints, system_.loads()));
}

void Problem::contract(const Pieces& blocks) {
  offset_ -= inner_weight(system_.links(), blocks.labels);
  system_ = system_.contracted(blocks);
  if (initial_) initial_ = spins_of_blocks(blocks, *initial_);
  spin_of_node_ =
      spin_of_node_ ? Pieces{spins_of_nodes(*spin_of_node_, blocks.labels), blocks.count} : blocks;
}

Problem Problem::with_spins(Label spins) const {
  Problem limited = *this;
  limited.constrain({.spins = spins});
  return limited;
}

Problem Problem::contracted(const Pieces& blocks) const {
  Problem coarse = *this;
  coarse.contract(blocks);
  return coarse;
}

State Problem::settle(Labels spins, Drive& drive) const {
  repair(system_, spins, drive);
  if (system_.is_signed()) {
    Labels apart = part_massless_nodes(system_, spins);
    return evaluate(system_, system_.allows(apart) ? std::move(apart) : std::move(spins));
  }
  double inner = 0;
  Labels apart = connected_pieces(system_.links(), spins, &inner).labels;
  if (system_.allows(apart)) {
    spins = std::move(apart);
  } else if (!system_.allows(spins)) {
    return {std::move(spins)};
  }
  const double energy = system_.expected(spins) - inner;
  return {std::move(spins), energy};
}

Partition Problem::partition(const Labels& spins) const {
  return spin_of_node_ ? number_by_size(spins_of_nodes(*spin_of_node_, spins))
                       : number_by_size(spins);
}

}  // namespace spinodal
