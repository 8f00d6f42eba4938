#include "multilevel/fold.hpp"

#include <algorithm>

namespace spinodal {
namespace {

/// A leaf follows its neighbour if its link outweighs the charge for joining all other nodes.
bool follows_neighbour(const SpinSystem& system, NodeId node) {
  const Adjacency& links = system.links();
  const NullForm& form = system.form();
  if (links.degree(node) != 1) return false;
  const double* mass = system.mass(node);
  return links.weight(links.offsets[node]) >=
         (system.layered()
              ? system.layer_masses().of(node).expected_to_rest(form, system.total_mass())
              : form.expected(mass, system.total_mass()) - form.expected(mass, mass));
}

/// The node that each one follows, which follows itself.
Labels fold_leaves(const SpinSystem& system) {
  const Adjacency& links = system.links();
  Labels leaders = singletons(system.size());
  for (NodeId node = 0; node < system.size(); ++node) {
    if (!follows_neighbour(system, node)) continue;
    const NodeId neighbour = links.neighbours(node)[0];
    if (links.degree(neighbour) > 1 || neighbour < node) leaders[node] = neighbour;
  }
  return leaders;
}

/// The most that can be charged between two halves of each piece. With two masses a node, one half
/// can hold all of each.
std::vector<double> greatest_charges(const SpinSystem& system, const Pieces& pieces) {
  std::vector<double> charges(pieces.count);
  if (system.layered()) {
    const SparseMasses masses = system.layer_masses().summed(pieces.labels, pieces.count);
    for (Label piece = 0; piece < pieces.count; ++piece) {
      charges[piece] = masses.of(piece).expected_within(system.form()) / 2;
    }
    return charges;
  }
  const std::size_t width = system.width();
  const auto masses = community_masses(system.masses(), width, pieces.labels, pieces.count);
  for (Label piece = 0; piece < pieces.count; ++piece) {
    const double* mass = &masses[piece * width];
    charges[piece] = system.form().expected(mass, mass) / (width == 1 ? 4 : 2);
  }
  return charges;
}

/// No cut pays in a component whose lightest link outweighs the charge between its halves.
void fold_small_components(const SpinSystem& system, Labels& leaders) {
  const Adjacency& links = system.links();
  const Pieces components = connected_components(links);
  const std::vector<double> charges = greatest_charges(system, components);
  const double lightest = links.weighted() ? std::ranges::min(links.weights) : 1;
  Labels firsts(components.count, no_node);
  for (NodeId node = 0; node < system.size(); ++node) {
    const Label component = components.labels[node];
    firsts[component] = std::min(firsts[component], node);
    if (charges[component] <= lightest) leaders[node] = firsts[component];
  }
}

}  // namespace

Pieces fold(const SpinSystem& system, std::span<const Label> communities) {
  const bool foldable = !system.is_signed() && !system.constrained();
  Labels leaders = foldable ? fold_leaves(system) : singletons(system.size());
  if (foldable) fold_small_components(system, leaders);

  const Members members(communities, label_bound(communities));
  Labels numbers(system.size());
  Label count = 0;
  for (const NodeId node : members.all()) {
    if (leaders[node] == node) numbers[node] = count++;
  }
  for (NodeId& leader : leaders) leader = numbers[leader];
  return {std::move(leaders), count};
}

}  // namespace spinodal
