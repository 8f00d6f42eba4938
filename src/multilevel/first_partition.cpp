#include "multilevel/first_partition.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

#include "model/community_totals.hpp"
#include "multilevel/repair.hpp"

namespace spinodal {
namespace {

/// The highest degree over the mean, which a lattice's boundary lowers.
constexpr double lattice_degree_spread = 1.25;
/// That of a cubic lattice with its diagonals.
constexpr double highest_lattice_degree = 26;
/// Fewer spins make too few tiles for their fit to matter.
constexpr NodeId smallest_lattice = 256;
/// For a large graph with degrees as even as a neighbour graph's: the mean of their squares over
/// the square of their mean, and the sharpness that it then starts at.
constexpr NodeId smallest_even_graph = 5000;
constexpr double even_degree_spread = 2;
constexpr double even_sharpness = 20;

bool is_like_a_neighbour_graph(const SpinSystem& system) {
  const bool plain = !system.is_signed() && !system.layered() && !system.constrained();
  if (!plain || !system.links().weighted() || system.size() < smallest_even_graph) return false;
  const auto ends = static_cast<double>(system.link_ends());
  double room = even_degree_spread * ends * ends / system.size();
  for (NodeId spin = 0; spin < system.size() && room >= 0; ++spin) {
    room -= static_cast<double>(system.degree(spin) * system.degree(spin));
  }
  return room >= 0;
}

bool is_like_a_lattice(const SpinSystem& system) {
  if (system.links().weighted() || system.size() < smallest_lattice) return false;
  const double mean = static_cast<double>(system.link_ends()) / system.size();
  if (mean <= 1) return false;
  const double most = std::min(lattice_degree_spread * mean, highest_lattice_degree);
  return std::ranges::all_of(std::views::iota(NodeId{0}, system.size()), [&](NodeId spin) {
    return static_cast<double>(system.degree(spin)) <= most;
  });
}

/// On a lattice every choice is a tie. Taken in order, they grow blocks that fit like tiles, and a
/// cycle then straightens the borders, which single spins cannot.
Labels agglomerate_with_care(const SpinSystem& system, Agglomeration plan, Task& task) {
  if (!is_like_a_lattice(system)) {
    // Blocks would grow across the faint borders of a neighbour graph. Hubs make this too dear.
    if (is_like_a_neighbour_graph(system)) plan.sharpness = even_sharpness;
    return agglomerate(system, plan, task);
  }
  plan.down.shuffles = false;
  return cycle(system, agglomerate(system, plan, task), quench, task);
}

}  // namespace

Labels first_partition(const SpinSystem& system, const Agglomeration& plan, Task& task) {
  Limits at_most = system.limits();
  if (at_most.min_count < at_most.max_count) return agglomerate_with_care(system, plan, task);

  // Merging until the count is reached gives communities of one size. That suits a few more than
  // the system would form. For many more, it is cheaper to peel single spins off large ones.
  at_most.min_count = 0;
  Labels peeled = agglomerate_with_care(system.with_limits(at_most), plan, task);
  if (!repair(system, peeled, task)) return peeled;
  State first = system.evaluate(cycle(system, std::move(peeled), quench, task));
  State second = system.evaluate(agglomerate(system, plan, task));
  return std::move(first.energy < second.energy ? first : second).spins;
}

void join_lone_spins(const SpinSystem& system, State& state) {
  if (system.constrained() || system.is_signed()) return;
  CommunityTotals totals(system, state.spins, label_bound(state.spins));
  for (NodeId spin = 0; spin < system.size(); ++spin) {
    Label& own = state.spins[spin];
    if (!totals.is_alone(spin, own)) continue;
    const auto charges = totals.charges_of(spin);
    system.for_each_link(
        spin, [&](NodeId other, double weight) { totals.link(state.spins[other]) += weight; });
    Label best = own;
    double most = 0;
    system.for_each_link(spin, [&](NodeId other, double) {
      const Label label = state.spins[other];
      const double link = std::exchange(totals.link(label), untouched<double>);
      if (const double gain = totals.gain_of_joining(charges, label, link); gain > most) {
        most = gain;
        best = label;
      }
    });
    totals.move(spin, own, best);
    own = best;
    state.energy -= most;
  }
}

}  // namespace spinodal
