#include "spinodal/local.hpp"

#include <algorithm>

#include "analysis/local/growth.hpp"
#include "spinodal/errors.hpp"

namespace spinodal {

struct LocalSearch::Prepared {
  Prepared(const Graph& graph, const Model& model)
      : hamiltonian(graph, model), expects_loops(model.null == NullModel::configuration) {
    for (NodeId node = 0; node < graph.node_count(); ++node) {
      add_node_mass(total_mass, hamiltonian, node, 1);
    }
    if (!graph.is_signed()) {
      total_volume = 2 * hamiltonian.total_weight();
      return;
    }
    for (const double weight : graph.links().weights) total_volume += std::max(weight, 0.0);
    for (NodeId node = 0; node < graph.node_count(); ++node) {
      total_volume += 2 * std::max(graph.loop(node), 0.0);
    }
  }

  void add_weights(const LocalGrowth& growth, LocalCommunity& community) const {
    const auto add = [&](double weight, bool inside) {
      (inside ? community.cohesion : community.adhesion) += weight;
      (inside ? community.inner : community.cut) += std::max(weight, 0.0);
    };
    for (const NodeId node : community.nodes) {
      add(hamiltonian.graph().loop(node), true);
      hamiltonian.graph().links().for_each_link(node, [&](NodeId other, double weight) {
        const bool inside = growth.contains(other);
        if (!inside || node < other) add(weight, inside);
      });
    }
    community.volume = 2 * community.inner + community.cut;
    // Of a community that holds every link, the subtraction leaves only rounding.
    const double rest =
        community.volume < total_volume * (1 - 1e-12) ? total_volume - community.volume : 0;
    const double smaller = std::min(community.volume, std::max(rest, community.cut));
    if (smaller > 0) community.conductance = community.cut / smaller;
  }

  void subtract_expected(LocalCommunity& community) const {
    const Coupling& coupling = hamiltonian.coupling();
    MassSum own{};
    MassSum rest = total_mass;
    for (const NodeId node : community.nodes) {
      add_node_mass(own, hamiltonian, node, 1);
      add_node_mass(rest, hamiltonian, node, -1);
      const double* mass = hamiltonian.mass(node);
      if (!expects_loops) community.cohesion += coupling.expected(mass, mass) / 2;
    }
    community.cohesion -= coupling.expected(own.data(), own.data()) / 2;
    community.adhesion -= coupling.expected(own.data(), rest.data());
  }

  Hamiltonian hamiltonian;
  bool expects_loops;
  MassSum total_mass{};
  double total_volume = 0;  ///< Of the positive links.
};

LocalSearch::LocalSearch(const Graph& graph, const Model& model)
    : prepared_(std::make_shared<Prepared>(graph, model)) {}

LocalCommunity LocalSearch::grow(std::span<const NodeId> seeds, const LocalOptions& options) const {
  std::vector<NodeId> distinct(seeds.begin(), seeds.end());
  std::ranges::sort(distinct);
  distinct.erase(std::unique(distinct.begin(), distinct.end()), distinct.end());
  if (distinct.empty() || distinct.back() >= prepared_->hamiltonian.graph().node_count()) {
    throw UsageError("a local community needs one or more nodes of the graph to start from");
  }
  if (options.max_size && *options.max_size < distinct.size()) {
    throw UsageError("the largest size is less than the number of nodes to start from");
  }
  const LocalGrowth growth(prepared_->hamiltonian, distinct, options);
  LocalCommunity community{
      .nodes = growth.members(),
      .visited = growth.visited(),
      .interrupted = options.interrupt != nullptr && options.interrupt->load()};
  prepared_->add_weights(growth, community);
  prepared_->subtract_expected(community);
  return community;
}

}  // namespace spinodal
