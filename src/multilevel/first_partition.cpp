#include "multilevel/first_partition.hpp"

#include <algorithm>
#include <ranges>

#include "multilevel/repair.hpp"

namespace spinodal {
namespace {

/// The highest degree over the mean, which a lattice's boundary lowers.
constexpr double lattice_degree_spread = 1.25;
/// That of a cubic lattice with its diagonals.
constexpr double highest_lattice_degree = 26;
/// Fewer spins make too few tiles for their fit to matter.
constexpr NodeId smallest_lattice = 256;

bool is_like_a_lattice(const SpinSystem& system) {
  if (system.links().weighted() || system.size() < smallest_lattice) return false;
  const double mean = static_cast<double>(system.link_ends()) / system.size();
  const double most = std::min(lattice_degree_spread * mean, highest_lattice_degree);
  return std::ranges::all_of(std::views::iota(NodeId{0}, system.size()), [&](NodeId spin) {
    return static_cast<double>(system.degree(spin)) <= most;
  });
}

/// On a lattice every choice is a tie. Taken in order, they grow blocks that fit like tiles, and a
/// cycle then straightens the borders, which single spins cannot.
Labels agglomerate_with_care(const SpinSystem& system, Agglomeration plan, Task& task) {
  if (!is_like_a_lattice(system)) return agglomerate(system, plan, task);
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

}  // namespace spinodal
