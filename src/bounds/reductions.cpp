#include "bounds/reductions.hpp"

#include <algorithm>
#include <cmath>

#include "bounds/merging.hpp"
#include "graph/components.hpp"
#include "graph/subgraph.hpp"

namespace spinodal::bounds {
namespace {

int exponent_of(double number) {
  return number > 0 ? std::ilogb(number) : 0;
}

/// Scaling by powers of two changes no digit, and keeps all later products in range. The form may
/// still have negative factors.
Part scaled_part(const Hamiltonian& hamiltonian, int weight_exponent) {
  Part whole{
      hamiltonian.graph().links(), {std::from_range, hamiltonian.masses()}, hamiltonian.form()};
  if (!whole.links.weighted()) whole.links.weights.assign(whole.links.entry_count(), 1.0);
  for (double& weight : whole.links.weights) weight = std::scalbn(weight, -weight_exponent);
  const auto mass_exponent = [&](std::size_t row) {
    return exponent_of(hamiltonian.total_mass()[row]);
  };
  const std::size_t width = whole.form.width();
  for (std::size_t row = 0; row < width; ++row) {
    auto& [factor, partner] = whole.form.rows[row];
    factor = std::scalbn(factor, mass_exponent(row) + mass_exponent(partner) - weight_exponent);
    for (std::size_t cell = row; cell < whole.masses.size(); cell += width) {
      whole.masses[cell] = std::scalbn(whole.masses[cell], -mass_exponent(row));
    }
  }
  return whole;
}

/// Takes the terms with negative factors out of the form, and returns them as a form of their own.
NullForm take_attraction(NullForm& form) {
  NullForm attraction = form;
  for (auto& row : attraction.rows) row.factor = std::min(row.factor, 0.0);
  for (auto& row : form.rows) row.factor = std::max(row.factor, 0.0);
  return attraction;
}

Adjacency links_of_table(const PairTable& table) {
  Adjacency links;
  for (NodeId node = 0; node < table.size(); ++node) {
    for (NodeId other = 0; other < table.size(); ++other) {
      if (table[node, other] == 0) continue;
      links.targets.push_back(other);
      links.weights.push_back(table[node, other]);
    }
    links.offsets.push_back(links.targets.size());
  }
  return links;
}

/// Makes a true Part of it. On a small graph the null model's attraction becomes links. On a large
/// one every partition is granted all of it, and that value is returned.
double remove_attraction(Part& whole) {
  if (std::ranges::none_of(whole.form.rows, [](auto row) { return row.factor < 0; })) return 0;
  Part attracted{whole.links, whole.masses, take_attraction(whole.form)};
  if (whole.size() <= most_dense_nodes) {
    whole.links = links_of_table(attracted.weights());
    return 0;
  }
  std::ranges::fill(attracted.links.weights, 0.0);
  return attracted.value(Labels(whole.size(), 0));
}

/// Splitting a community loses nothing if no pair across the split attracts.
Pieces attracting_components(const Part& whole) {
  EdgeList pairs{.node_count = whole.size()};
  whole.for_each_attraction([&](NodeId first, NodeId second, double) { pairs.add(first, second); });
  return connected_components(Graph(std::move(pairs)).links());
}

/// What the rounding of a sum over some nodes depends on.
struct Extent {
  double terms = 0;
  double weight = 0;

  /// A partition that beats singletons is charged less than its links weigh.
  [[nodiscard]] double rounding() const { return rounding_error(terms, 2 * weight); }
};

std::vector<Extent> extents_of(const Part& whole, std::span<const Label> groups, Label count) {
  std::vector<Extent> extents(count);
  for (NodeId node = 0; node < whole.size(); ++node) {
    Extent& extent = extents[groups[node]];
    extent.terms += 1 + static_cast<double>(whole.links.degree(node)) / 2;
    whole.links.for_each_link(node,
                              [&](NodeId, double link) { extent.weight += std::abs(link) / 2; });
  }
  return extents;
}

/// The parts share half of the tolerance, by their weights and their sizes.
Precision precision_of(const Extent& part, const Extent& whole, double tolerance, double spacing) {
  const double share = (part.weight / whole.weight + part.terms / whole.terms) / 2;
  constexpr double least_tolerance_in_roundings = 4;
  return {part.rounding(),
          std::max(share * tolerance / 2, least_tolerance_in_roundings * part.rounding()), spacing};
}

Part part_among(const Part& whole, const Subgraphs& subgraphs, Label component) {
  Part part{subgraphs.links(component), {}, whole.form};
  for (const NodeId node : subgraphs.nodes(component)) {
    part.masses.append_range(std::span(whole.mass(node), whole.form.width()));
  }
  return part;
}

}  // namespace

Reduced reduce(const Hamiltonian& hamiltonian) {
  const int exponent = exponent_of(hamiltonian.total_weight());
  Part whole = scaled_part(hamiltonian, exponent);
  const double granted = remove_attraction(whole);
  Reduced reduced{.blocks = {singletons(whole.size()), whole.size()},
                  .unit = std::scalbn(1.0, exponent),
                  .keeps_optimum = granted == 0};
  const double alone = hamiltonian.energy(reduced.blocks.labels);
  const Extent extent = extents_of(whole, Labels(whole.size(), 0), 1)[0];
  reduced.rounding = rounding_error(extent.terms, std::abs(alone) + 2 * hamiltonian.total_weight() +
                                                      reduced.unit * (granted + 2 * extent.weight));
  reduced.trivial_energy_bound =
      alone - reduced.unit * (granted + whole.trivial_bound()) - reduced.rounding;

  Part coarse = whole;
  Pieces components = attracting_components(coarse);
  // Rounds go on while they merge at least this share of the nodes, which bounds their number.
  constexpr double least_merged_share = 0.005;
  for (bool shrinking = true; shrinking;) {
    const Pieces merged = safe_merges(coarse, components);
    shrinking = coarse.size() - merged.count > least_merged_share * coarse.size();
    coarse = coarse.contracted(merged);
    components = attracting_components(coarse);
    for (Label& block : reduced.blocks.labels) block = merged.labels[block];
    reduced.blocks.count = merged.count;
  }
  reduced.base_energy = alone - reduced.unit * (granted + whole.value(reduced.blocks.labels));

  Labels component_of_node = reduced.blocks.labels;
  for (Label& label : component_of_node) label = components.labels[label];
  const std::vector<Extent> extents = extents_of(whole, component_of_node, components.count);
  const double tolerance = tolerated_gap(hamiltonian) / reduced.unit;
  const double spacing = reduced.keeps_optimum ? energy_spacing(hamiltonian) / reduced.unit : 0;
  const Subgraphs subgraphs(coarse.links, components.labels, components.count);
  for (Label component = 0; component < components.count; ++component) {
    if (subgraphs.nodes(component).size() < 2) continue;
    reduced.parts.emplace_back(part_among(coarse, subgraphs, component),
                               precision_of(extents[component], extent, tolerance, spacing),
                               std::vector(std::from_range, subgraphs.nodes(component)));
  }
  std::ranges::stable_sort(reduced.parts, {}, [](const auto& one) { return one.part.size(); });
  return reduced;
}

}  // namespace spinodal::bounds
