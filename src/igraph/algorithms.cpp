#include "igraph/algorithms.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <unordered_map>

#include "igraph/compat.hpp"

namespace spinodal::igraph {
namespace {

/// Labels from 0 in order of first node, with a label of its own for each node that has none.
void copy_start(const Partition& start, NodeId nodes, OwnedIntegers& membership) {
  std::unordered_map<Label, igraph_integer_t> renamed;
  igraph_integer_t count = 0;
  for (NodeId node = 0; node < nodes; ++node) {
    const bool alone = start.empty() || start[node] == no_label;
    membership[node] = alone ? count : renamed.try_emplace(start[node], count).first->second;
    if (membership[node] == count) ++count;
  }
}

/// Barber's model is the directed one. Where the null model has no direction, arcs are edges.
bool needs_arcs(const Hamiltonian& hamiltonian) {
  return hamiltonian.form().rows[0].partner != 0;
}

}  // namespace

Problem::Problem(const Hamiltonian& hamiltonian, const Model& model, const Constraints& constraints)
    : hamiltonian_(hamiltonian),
      model_(model),
      constraints_(constraints),
      nodes_(hamiltonian.graph().node_count()),
      mean_weight_(hamiltonian.total_weight() > 0
                       ? hamiltonian.total_weight() /
                             static_cast<double>(hamiltonian.graph().edge_count())
                       : 1),
      graph_(igraph_empty, nodes_, needs_arcs(hamiltonian)),
      weights_(igraph_vector_init, hamiltonian.graph().edge_count()),
      membership_(igraph_vector_int_init, nodes_) {
  OwnedIntegers ends(igraph_vector_int_init, 2 * hamiltonian.graph().edge_count());
  std::size_t edge = 0;
  hamiltonian.graph().for_each_edge([&](NodeId from, NodeId to, double weight) {
    ends[2 * edge] = from;
    ends[2 * edge + 1] = to;
    weights_[edge++] = weight / mean_weight_;
    weighted_ = weighted_ || weight != mean_weight_;
  });
  require_success(igraph_add_edges(graph_.get(), ends.get(), nullptr));
}

const igraph_vector_t* Problem::weights() const {
  return weighted_ ? weights_.get() : nullptr;
}

Partition Problem::outcome(igraph_error_t code) {
  require_success(code);
  Partition partition(nodes_);
  for (NodeId node = 0; node < nodes_; ++node) {
    partition[node] = static_cast<Label>(membership_[node]);
  }
  return partition;
}

std::size_t Problem::choose_spins() {
  constexpr std::size_t usual = 25;
  constexpr std::size_t most = 500;
  if (constraints_.spins) return spins_ = std::min(*constraints_.spins, most);
  if (hamiltonian_.graph().is_signed() || nodes_ == 0) return spins_ = usual;
  // The usual number would be a hidden cap on a graph with many communities.
  const std::size_t communities = std::size_t{std::ranges::max(louvain())} + 1;
  return spins_ = std::clamp(communities + communities / 2, usual, most);
}

Partition Problem::spinglass() {
  constexpr double start_temperature = 1;
  constexpr double stop_temperature = 0.01;
  constexpr double cooling = 0.99;
  return outcome(igraph_community_spinglass(
      graph_.get(), weights(), nullptr, nullptr, membership_.get(), nullptr,
      static_cast<igraph_integer_t>(spins_), false, start_temperature, stop_temperature, cooling,
      model_.null == NullModel::uniform ? IGRAPH_SPINCOMM_UPDATE_SIMPLE
                                        : IGRAPH_SPINCOMM_UPDATE_CONFIG,
      model_.resolution,
      hamiltonian_.graph().is_signed() ? IGRAPH_SPINCOMM_IMP_NEG : IGRAPH_SPINCOMM_IMP_ORIG,
      model_.negative_resolution));
}

/// igraph's Leiden charges a resolution times a product of node weights, which is our factor
/// times our masses. Its own loop to convergence can run for ever in 0.10.
Partition Problem::leiden(std::size_t max_iterations) {
  const bool directed = needs_arcs(hamiltonian_);
  const double unit = gives_modularity(model_) ? mean_weight_ : 1;
  OwnedReals masses(igraph_vector_init, nodes_);
  OwnedReals in_masses(igraph_vector_init, directed ? nodes_ : 0);
  for (NodeId node = 0; node < nodes_; ++node) {
    masses[node] = hamiltonian_.mass(node)[0] / unit;
    if (directed) in_masses[node] = hamiltonian_.mass(node)[1] / unit;
  }
  const double resolution = hamiltonian_.form().rows[0].factor * unit * (unit / mean_weight_);
  copy_start(constraints_.initial, nodes_, membership_);
  double best = -std::numeric_limits<double>::infinity();
  for (std::size_t iteration = 0; iteration < max_iterations; ++iteration) {
    double quality = 0;
    require_success(leiden_iteration(graph_.get(), weights(), masses.get(),
                                     directed ? in_masses.get() : nullptr, resolution,
                                     membership_.get(), &quality));
    if (std::isnan(quality) || std::abs(quality - best) < 1e-13 || quality < best) break;
    best = quality;
  }
  return outcome(IGRAPH_SUCCESS);
}

Partition Problem::converged_leiden() {
  return leiden(std::numeric_limits<std::size_t>::max());
}

Partition Problem::two_leiden_iterations() {
  return leiden(2);
}

Partition Problem::louvain() {
  return outcome(igraph_community_multilevel(graph_.get(), weights(), model_.resolution,
                                             membership_.get(), nullptr, nullptr));
}

Partition Problem::infomap() {
  return outcome(igraph::infomap(graph_.get(), weights(), membership_.get()));
}

// In 0.10, walktrap and fastgreedy give a membership only beside their other outputs.

Partition Problem::walktrap() {
  constexpr int usual_steps = 4;
  OwnedMerges merges(igraph_matrix_int_init, 0, 0);
  OwnedReals modularities(igraph_vector_init, 0);
  return outcome(igraph_community_walktrap(graph_.get(), weights(), usual_steps, merges.get(),
                                           modularities.get(), membership_.get()));
}

Partition Problem::fastgreedy() {
  OwnedMerges merges(igraph_matrix_int_init, 0, 0);
  OwnedReals modularities(igraph_vector_init, 0);
  return outcome(igraph_community_fastgreedy(graph_.get(), weights(), merges.get(),
                                             modularities.get(), membership_.get()));
}

Partition Problem::label_propagation() {
  OwnedReals votes(igraph_vector_init_copy, weights_.get());
  if (propagation_truncates_weights && weighted_) {
    igraph_vector_scale(votes.get(), 0x1p40 / igraph_vector_max(votes.get()));
  }
  const Partition& pins = constraints_.pins;
  OwnedIntegers start(igraph_vector_int_init, nodes_);
  OwnedFlags fixed(igraph_vector_bool_init, nodes_);
  copy_start(pins, nodes_, start);
  for (NodeId node = 0; node < pins.size(); ++node) fixed[node] = pins[node] != no_label;
  return outcome(igraph::label_propagation(graph_.get(), weighted_ ? votes.get() : nullptr,
                                           start.get(), fixed.get(), membership_.get()));
}

Partition Problem::leading_eigenvector() {
  igraph_arpack_options_t arpack;
  igraph_arpack_options_init(&arpack);
  return outcome(igraph_community_leading_eigenvector(
      graph_.get(), weights(), nullptr, membership_.get(), nodes_, &arpack, nullptr, false, nullptr,
      nullptr, nullptr, nullptr, nullptr));
}

Partition Problem::optimal() {
  return outcome(optimal_modularity(graph_.get(), weights(), model_.resolution, membership_.get()));
}

}  // namespace spinodal::igraph
