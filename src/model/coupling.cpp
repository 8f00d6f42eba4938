#include "model/coupling.hpp"

#include <array>

#include "graph/components.hpp"

namespace spinodal {
namespace {

constexpr std::size_t most_linked_copies = 64;

bool is_coupled_by_term(const Layers& layers, NodeId node) {
  return !layers.ordered() && layers.copies_of(node).size() > most_linked_copies;
}

/// Calls visit(other copy, weight) for each coupling link of the copy at that place of its node.
template <class Visit>
void for_each_coupling_link(const Layers& layers, NodeId node, std::size_t place, double coupling,
                            Visit visit) {
  const std::span copies = layers.copies_of(node);
  const std::size_t count = copies.size();
  if (layers.ordered()) {
    if (place > 0) visit(copies[place - 1], coupling);
    if (place + 1 < count) visit(copies[place + 1], coupling);
  } else if (is_coupled_by_term(layers, node)) {
    for (const std::size_t step : {1UZ, count / 3, count - count / 3, count - 1}) {
      visit(copies[(place + step) % count], 0.0);
    }
  } else {
    for (const NodeId other : copies) {
      if (other != copies[place]) visit(other, coupling);
    }
  }
}

}  // namespace

double coupled_pairs(const Layers& layers, NodeId node) {
  const auto copies = static_cast<double>(layers.copies_of(node).size());
  return std::max(0.0, copies - 1) * (layers.ordered() ? 1 : copies / 2);
}

double coupled_pairs(const Layers& layers) {
  double pairs = 0;
  for (NodeId node = 0; node < layers.node_count(); ++node) pairs += coupled_pairs(layers, node);
  return pairs;
}

double pairs_together(const Layers& layers, std::span<const Label> labels) {
  double pairs = 0;
  for (NodeId node = 0; node < layers.node_count(); ++node) {
    tally_pairs(layers, node, labels, [&](Label, double inside, double) { pairs += inside; });
  }
  return pairs;
}

Pieces join_coupled(const Layers& layers, std::span<const Label> labels, Pieces pieces) {
  EdgeList joins{pieces.count};
  std::vector<NodeId> copies;
  for (NodeId node = 0; node < layers.node_count(); ++node) {
    copies.assign_range(layers.copies_of(node));
    if (!layers.ordered()) std::ranges::sort(copies, {}, [&](NodeId copy) { return labels[copy]; });
    for (const auto [first, second] : copies | std::views::pairwise) {
      if (labels[first] == labels[second]) joins.add(pieces.labels[first], pieces.labels[second]);
    }
  }
  const Pieces joined = connected_components(Graph(std::move(joins)).links());
  for (Label& piece : pieces.labels) piece = joined.labels[piece];
  return {std::move(pieces.labels), joined.count};
}

Pieces blocks_of_nodes(const Layers& layers) {
  Labels nodes(layers.copy_count());
  for (NodeId copy = 0; copy < nodes.size(); ++copy) nodes[copy] = layers.node_of(copy);
  return close_gaps(std::move(nodes), layers.node_count());
}

Adjacency with_coupling_links(const Graph& graph, double coupling) {
  const Layers& layers = *graph.layers();
  const Adjacency& own = graph.links();
  std::size_t entries = own.entry_count();
  bool weighted = own.weighted() || coupling != 1;
  for (NodeId node = 0; node < layers.node_count(); ++node) {
    weighted |= is_coupled_by_term(layers, node);
    for (std::size_t place = 0; place < layers.copies_of(node).size(); ++place) {
      for_each_coupling_link(layers, node, place, coupling, [&](NodeId, double) { ++entries; });
    }
  }
  Adjacency links;
  links.offsets.reserve(own.offsets.size());
  links.targets.reserve(entries);
  links.weights.reserve(weighted ? entries : 0);
  const auto add = [&](NodeId other, double weight) {
    links.targets.push_back(other);
    if (weighted) links.weights.push_back(weight);
  };
  std::vector<NodeId> places(layers.node_count(), 0);
  for (NodeId copy = 0; copy < own.node_count(); ++copy) {
    own.for_each_link(copy, add);
    const NodeId node = layers.node_of(copy);
    for_each_coupling_link(layers, node, places[node]++, coupling, add);
    links.offsets.push_back(links.targets.size());
  }
  return links;
}

double add_coupling_terms(const Layers& layers, double coupling, NullForm& form,
                          SparseMasses& masses) {
  std::vector<std::size_t> rows(layers.node_count(), 0);
  for (NodeId node = 0; node < layers.node_count(); ++node) {
    if (!is_coupled_by_term(layers, node)) continue;
    rows[node] = form.width();
    form.rows.emplace_back(-coupling, rows[node]);
  }
  if (form.width() == masses.width) return 0;
  SparseMasses extended{form.width()};
  double refunds = 0;
  for (NodeId copy = 0; copy < masses.size(); ++copy) {
    const MassList list = masses.of(copy);
    extended.rows.append_range(list.rows);
    extended.masses.append_range(list.masses);
    if (const NodeId node = layers.node_of(copy); is_coupled_by_term(layers, node)) {
      extended.add(rows[node], 1);
      // The term also pays for a copy's pair with itself.
      refunds += coupling / 2;
    }
    extended.end_list();
  }
  masses = std::move(extended);
  return refunds;
}

}  // namespace spinodal
