#include "analysis/scan/shake.hpp"

namespace spinodal {

namespace {

/// The rest of the shakes break communities up.
constexpr double founding_chance = 0.4;
constexpr double scattering_chance = 0.35;

}  // namespace

void shake(const SpinSystem& system, Labels& spins, Random& random) {
  const Adjacency& links = system.links();
  if (links.entry_count() == 0) return;
  const NodeId size = system.size();
  const NodeId centre = links.targets[random.below(links.entry_count())];
  const std::span<const NodeId> neighbours = links.neighbours(centre);
  const Label upset = spins[centre];
  const double style = random.uniform();
  if (style < founding_chance) {
    spins[centre] = size;
    for (const NodeId node : neighbours) spins[node] = size;
  } else if (style < founding_chance + scattering_chance) {
    Labels others = spins;
    std::erase(others, upset);
    for (Label& spin : spins) {
      if (spin == upset && !others.empty()) spin = others[random.below(others.size())];
    }
  } else {
    const Label second = spins[neighbours[random.below(neighbours.size())]];
    for (NodeId node = 0; node < size; ++node) {
      if (spins[node] == upset || spins[node] == second) spins[node] = size + node;
    }
  }
  compact_labels(spins, std::size_t{2} * size);
}

void transplant(std::span<const Label> donor, Labels& spins, Random& random) {
  if (donor.empty()) return;
  const auto size = static_cast<NodeId>(spins.size());
  const Label gift = donor[random.below(size)];
  for (NodeId node = 0; node < size; ++node) {
    if (donor[node] == gift) spins[node] = size;
  }
  compact_labels(spins, std::size_t{size} + 1);
}

}  // namespace spinodal
