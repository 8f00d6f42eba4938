#include "search/problem.hpp"

#include <algorithm>
#include <cmath>
#include <string>

#include "multilevel/reduction.hpp"
#include "multilevel/repair.hpp"
#include "spinodal/errors.hpp"

namespace spinodal {
namespace {

/// What the user sets replaces every sweep count, and shapes the first pass too.
void apply_schedule(const ScheduleOptions& schedule, SearchParameters& parameters) {
  const auto& [start, stop, sweeps] = schedule;
  for (const auto& temperature : {start, stop}) {
    if (temperature && !(std::isfinite(*temperature) && *temperature > 0)) {
      throw UsageError("a temperature must be a finite number above 0");
    }
  }
  if (!start && !stop && !sweeps) return;
  Cooling& cooling = parameters.cooling;
  const double ratio = cooling.stop / cooling.start;
  cooling.start = start.value_or(std::max(cooling.start, stop.value_or(0)));
  cooling.stop = stop.value_or(cooling.start * ratio);
  if (cooling.stop > cooling.start)
    throw UsageError("the stop temperature is above the start temperature");
  if (sweeps) {
    cooling.sweeps = parameters.slow_sweeps = *sweeps;
    parameters.slow_growth = 0;
  }
  parameters.first_down = cooling;
  // The dense kernel has a schedule of its own.
  parameters.dense.fewest_spins = no_node;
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

}  // namespace

Problem::Problem(const Hamiltonian& hamiltonian, const SolveOptions& options,
                 const SearchParameters& preset)
    : system(hamiltonian), parameters(preset) {
  const Constraints& constraints = options.constraints;
  const double weight = system.absolute_link_weight();
  if (weight > 0) unit = 2 * weight / static_cast<double>(system.link_ends());
  parameters.cooling = preset.cooling.hotter(unit);
  parameters.least_gain *= weight;
  if (constraints.max_size) {
    parameters.slow_sweeps = preset.slow_sweeps_with_max_size;
    parameters.slow_growth = 0;
  }
  apply_schedule(options.schedule, parameters);
  if (!constraints.initial.empty()) {
    initial = group_by_label(constraints.initial, system.size(), "the initial partition").labels;
  }
  if (constraints.spins || constraints.communities || constraints.min_size ||
      constraints.max_size || !constraints.pins.empty()) {
    constrain(constraints);
  }
}

void Problem::constrain(const Constraints& constraints) {
  system = system.with_loads(Buffer<Load>(system.size(), Load{1, 0}));
  if (!constraints.pins.empty()) {
    Reduction pinned(*this, group_by_label(constraints.pins, system.size(), "the pins"));
    Buffer<Load> loads(std::from_range, pinned.coarse.system.loads());
    for (const auto [pin, block] : std::views::zip(constraints.pins, pinned.blocks.labels)) {
      if (pin != no_label) loads[block].pins = 1;
    }
    if (initial) pinned.coarse.initial = pinned.project(*initial);
    *this = std::move(pinned.coarse);
    system = system.with_loads(std::move(loads));
  }
  system = system.with_limits(limits_for(constraints, system.loads()));
}

Problem Problem::contracted(const Pieces& blocks) const {
  Problem coarse = *this;
  // Pins merge few nodes, and weights for the few repeated links would treble a large graph.
  coarse.system =
      system.contracted(blocks, system.constrained() ? Repeats::kept_if_rare : Repeats::merged);
  coarse.initial.reset();
  coarse.spin_of_node = std::make_shared<Labels>(
      spin_of_node ? expand_to_nodes(*spin_of_node, blocks.labels) : blocks.labels);
  return coarse;
}

State Problem::settle(Labels spins, Task& task) const {
  repair(system, spins, task);
  return system.split_communities(std::move(spins));
}

SpinSystem Problem::loosened_at_times(Random& random) const {
  const bool loosen = system.constrained() && random.uniform() < parameters.loosen_chance;
  return loosen ? system.with_limits(system.limits().loosened(random)) : system;
}

}  // namespace spinodal
