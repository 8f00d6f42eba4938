#include "model/spin_system.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

#include "tasks/parallel.hpp"

namespace spinodal {
namespace {

constexpr std::size_t masses_per_task = 1 << 15;

using Totals = std::span<const double>;

/// Rounds each row to multiples of a power of two so coarse that its sum needs no more than 53
/// bits.
Buffer<double> round_to_grid(std::span<const double> masses, std::size_t width, Totals totals) {
  Buffer<double> rounded(masses.size());
  for (std::size_t row = 0; row < width; ++row) {
    const double top = totals[row] > 0 ? std::ldexp(1.0, std::ilogb(totals[row]) + 1) : 1.0;
    const double step = top * std::numeric_limits<double>::epsilon();
    parallel_ranges(
        masses.size() / width, masses_per_task, [&](std::size_t begin, std::size_t end) {
          for (std::size_t index = begin * width + row; index < end * width; index += width) {
            // No mass may vanish, since a community without mass counts as empty.
            rounded[index] = masses[index] > 0 ? std::max(step, (masses[index] + top) - top) : 0;
          }
        });
  }
  return rounded;
}

bool are_counts(std::span<const double> masses, Totals totals) {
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
      link_weight_(net_weight(*links_)),
      offset_(hamiltonian.offset()),
      form_(hamiltonian.form()),
      masses_(hamiltonian.shared_masses()),
      total_mass_(std::from_range, hamiltonian.total_mass()),
      masses_are_counts_(are_counts(*masses_, total_mass_)),
      is_signed_(hamiltonian.graph().is_signed() ||
                 std::ranges::min(form_.rows, {}, &NullForm::Row::factor).factor < 0) {
  if (masses_are_counts_) return;
  masses_ = std::make_shared<Buffer<double>>(round_to_grid(*masses_, width(), total_mass_));
  total_mass_ = sum_masses(*masses_, width());
}

State SpinSystem::evaluate(Labels spins) const {
  State state{std::move(spins)};
  if (allows(state.spins)) state.energy = energy(state.spins, inner_weight(state.spins));
  return state;
}

State SpinSystem::split_communities(Labels spins) const {
  if (!is_signed_) {
    double inner = 0;
    Labels apart = connected_pieces(*links_, spins, &inner).labels;
    if (!allows(apart)) return evaluate(std::move(spins));
    const double energy_apart = energy(apart, inner);
    return {std::move(apart), energy_apart};
  }
  Labels apart = spins;
  for (NodeId node = 0; node < size(); ++node) {
    if (std::ranges::max(std::span(mass(node), width())) == 0) apart[node] = size() + node;
  }
  compact_labels(apart, std::size_t{2} * size());
  return evaluate(allows(apart) ? std::move(apart) : std::move(spins));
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
  coarse.link_weight_ = net_weight(*coarse.links_);
  coarse.offset_ -= link_weight_ - coarse.link_weight_;
  coarse.masses_ = std::make_shared<Buffer<double>>(
      community_masses(*masses_, width(), blocks.labels, blocks.count));
  return constrained() ? coarse.with_loads(community_loads(blocks.labels, blocks.count)) : coarse;
}

SpinSystem SpinSystem::sharpened(double factor) const {
  SpinSystem sharper = *this;
  for (NullForm::Row& row : sharper.form_.rows) row.factor *= row.factor > 0 ? factor : 1;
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
