#include "search/problem.hpp"

#include <algorithm>
#include <cmath>
#include <string>

#include "model/coupling.hpp"
#include "multilevel/reduction.hpp"
#include "multilevel/repair.hpp"
#include "spinodal/errors.hpp"

namespace spinodal {
namespace {

/// Sparse layers look weak to quick partitions, which miss what only many layers show together. On
/// a large system a long slow anneal would then take most of the time, and gain next to nothing.
constexpr std::size_t most_layered_slow_steps = 40'000'000;
constexpr std::size_t fewest_layered_slow_sweeps = 24;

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
Pieces group_by_label(const Partition& labels) {
  const auto node_count = static_cast<NodeId>(labels.size());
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
  if (hamiltonian.ties_copies()) {
    spin_of_node = std::make_shared<Labels>(blocks_of_nodes(*hamiltonian.graph().layers()).labels);
  }
  const double weight = system.absolute_link_weight();
  if (weight > 0) unit = 2 * weight / static_cast<double>(system.link_ends());
  // Edges set the temperature, so that a strong coupling does not melt the layers.
  if (const Adjacency& edges = hamiltonian.graph().links();
      hamiltonian.coupling() > 0 && edges.entry_count() > 0) {
    unit = 2 * absolute_weight(edges) / static_cast<double>(edges.entry_count());
  }
  parameters.cooling = preset.cooling.hotter(unit);
  parameters.least_gain *= weight;
  if (constraints.max_size) {
    parameters.slow_sweeps = preset.slow_sweeps_with_max_size;
    parameters.slow_growth = 0;
  }
  if (system.layered()) {
    const std::size_t sweeps =
        std::max(most_layered_slow_steps / (system.cost() + 1), fewest_layered_slow_sweeps);
    parameters.slow_sweeps =
        static_cast<unsigned>(std::min<std::size_t>(parameters.slow_sweeps, sweeps));
  }
  apply_schedule(options.schedule, parameters);
  if (!constraints.initial.empty()) {
    initial = group_by_label(labels_of_spins(constraints.initial, "the initial partition")).labels;
  }
  if (constraints.spins || constraints.communities || constraints.min_size ||
      constraints.max_size || !constraints.pins.empty()) {
    constrain(constraints);
  }
}

Partition Problem::labels_of_spins(const Partition& labels, const char* what) const {
  if (labels.size() != (spin_of_node ? spin_of_node->size() : system.size())) {
    throw UsageError(std::string(what) + " must have one label for each node");
  }
  if (!spin_of_node) return labels;
  Partition of_spins(system.size(), no_label);
  for (const auto [spin, label] : std::views::zip(*spin_of_node, labels)) {
    if (label != no_label) of_spins[spin] = label;
  }
  return of_spins;
}

void Problem::constrain(const Constraints& constraints) {
  system = system.with_loads(Buffer<Load>(system.size(), Load{1, 0}));
  if (!constraints.pins.empty()) {
    const Partition pins = labels_of_spins(constraints.pins, "the pins");
    for (NodeId node = 0; spin_of_node && node < spin_of_node->size(); ++node) {
      const Label pin = constraints.pins[node];
      if (pin != no_label && pin != pins[(*spin_of_node)[node]])
        throw UsageError("copies of a node have different pins, which --coupling inf forbids");
    }
    Reduction pinned(*this, group_by_label(pins));
    Buffer<Load> loads(std::from_range, pinned.coarse.system.loads());
    for (const auto [pin, block] : std::views::zip(pins, pinned.blocks.labels)) {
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
