#include "model/spin_system.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

#include "tasks/parallel.hpp"

namespace spinodal {
namespace {

constexpr std::size_t masses_per_task = 1 << 15;

using Totals = std::array<double, Coupling::max_width>;

Totals total_of(std::span<const double> masses, std::size_t width) {
  Totals totals{};
  for (std::size_t row = 0; row < width; ++row) {
    totals[row] = parallel_sum(masses.size() / width, masses_per_task, [&](auto begin, auto end) {
      if (width == 1) return std::reduce(masses.data() + begin, masses.data() + end);
      double sum = 0;
      for (std::size_t node = begin; node < end; ++node) sum += masses[node * width + row];
      return sum;
    });
  }
  return totals;
}

/// Rounds each row to multiples of a power of two so coarse that its sum needs no more than 53
/// bits.
Buffer<double> round_to_grid(std::span<const double> masses, std::size_t width,
                             const Totals& totals) {
  Buffer<double> rounded(masses.size());
  for (std::size_t row = 0; row < width; ++row) {
    const double top = totals[row] > 0 ? std::ldexp(1.0, std::ilogb(totals[row]) + 1) : 1.0;
    const double step = top * std::numeric_limits<double>::epsilon();
    parallel_ranges(masses.size(), masses_per_task, [&](std::size_t begin, std::size_t end) {
      for (std::size_t index = begin + row; index < end; index += width) {
        // No mass may vanish, since a community without mass counts as empty.
        rounded[index] = masses[index] > 0 ? std::max(step, (masses[index] + top) - top) : 0;
      }
    });
  }
  return rounded;
}

bool are_counts(std::span<const double> masses, const Totals& totals) {
  const auto fractions = [&](std::size_t begin, std::size_t end) {
    return std::transform_reduce(
        masses.data() + begin, masses.data() + end, 0.0, std::plus(),
        [](double mass) { return mass - static_cast<std::int32_t>(mass); });
  };
  return std::reduce(totals.begin(), totals.end()) < std::numeric_limits<std::int32_t>::max() &&
         parallel_sum(masses.size(), masses_per_task, fractions) == 0;
}

}  // namespace

SpinSystem::SpinSystem(const Hamiltonian& hamiltonian)
    : links_(std::shared_ptr<void>(), &hamiltonian.graph().links()),
      coupling_(hamiltonian.coupling()),
      masses_(hamiltonian.shared_masses()),
      total_mass_(total_of(*masses_, coupling_.width)),
      masses_are_counts_(are_counts(*masses_, total_mass_)),
      is_signed_(hamiltonian.graph().is_signed()) {
  if (masses_are_counts_) return;
  masses_ = std::make_shared<Buffer<double>>(round_to_grid(*masses_, coupling_.width, total_mass_));
  total_mass_ = total_of(*masses_, coupling_.width);
}

Buffer<Load> SpinSystem::community_loads(std::span<const Label> spins, Label label_count) const {
  Buffer<Load> totals(label_count);
  for (NodeId node = 0; node < size(); ++node) {
    totals[spins[node]] = totals[spins[node]] + loads()[node];
  }
  return totals;
}

Labels SpinSystem::idle_spins() const {
  Labels idle;
  if (is_signed_ || constrained()) return idle;
  const std::span<const std::size_t> offsets = links().offsets;
  for (auto row = offsets.begin(); (row = std::adjacent_find(row, offsets.end())) != offsets.end();
       ++row) {
    idle.push_back(static_cast<NodeId>(row - offsets.begin()));
  }
  return idle;
}

SpinSystem SpinSystem::contracted(const Pieces& blocks, Repeats repeats) const {
  SpinSystem coarse = *this;
  coarse.links_ =
      std::make_shared<Adjacency>(contract(links(), blocks.labels, blocks.count, repeats));
  coarse.masses_ = std::make_shared<Buffer<double>>(
      community_masses(*masses_, coupling_.width, blocks.labels, blocks.count));
  return constrained() ? coarse.with_loads(community_loads(blocks.labels, blocks.count)) : coarse;
}

SpinSystem SpinSystem::sharpened(double factor) const {
  SpinSystem sharper = *this;
  for (double& entry : sharper.coupling_.factors) entry *= entry > 0 ? factor : 1;
  return sharper;
}

SpinSystem SpinSystem::with_loads(Buffer<Load> loads) const {
  SpinSystem loaded = *this;
  loaded.loads_ = std::make_shared<Buffer<Load>>(std::move(loads));
  return loaded;
}

SpinSystem SpinSystem::with_limits(const Limits& limits) const {
  SpinSystem limited = *this;
  limited.limits_ = limits;
  return limited;
}

}  // namespace spinodal
