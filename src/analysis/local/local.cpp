#include "spinodal/local.hpp"

#include <algorithm>

#include "analysis/local/group.hpp"
#include "analysis/local/growth.hpp"
#include "spinodal/errors.hpp"

namespace spinodal {

struct LocalSearch::Prepared {
  Prepared(const Graph& graph, const Model& model, bool at_stated_resolution)
      : hamiltonian(graph, model), volumes(graph), at_resolution(at_stated_resolution) {}

  void add_weights(LocalCommunity& community) const {
    const auto add = [&](double weight, bool inside) {
      (inside ? community.cohesion : community.adhesion) += weight;
      (inside ? community.inner : community.cut) += std::max(weight, 0.0);
    };
    for (const NodeId node : community.nodes) {
      add(hamiltonian.graph().loop(node), true);
      hamiltonian.graph().links().for_each_link(node, [&](NodeId other, double weight) {
        const bool inside = std::ranges::binary_search(community.nodes, other);
        if (!inside || node < other) add(weight, inside);
      });
    }
    community.volume = 2 * community.inner + community.cut;
    // Of a community that holds every link, the subtraction leaves only rounding.
    const double rest =
        community.volume < volumes.total * (1 - 1e-12) ? volumes.total - community.volume : 0;
    const double smaller = std::min(community.volume, std::max(rest, community.cut));
    if (smaller > 0) community.conductance = community.cut / smaller;
  }

  void subtract_expected(LocalCommunity& community) const {
    const NullForm& form = hamiltonian.form();
    MassSum own(form.width());
    MassSum rest(std::from_range, hamiltonian.total_mass());
    for (const NodeId node : community.nodes) {
      add_node_mass(own, hamiltonian, node, 1);
      add_node_mass(rest, hamiltonian, node, -1);
      community.cohesion += hamiltonian.refund(node);
    }
    community.cohesion -= form.expected(own.data(), own.data()) / 2;
    community.adhesion -= form.expected(own.data(), rest.data());
  }

  Hamiltonian hamiltonian;
  Volumes volumes;
  bool at_resolution;
};

LocalSearch::LocalSearch(const Graph& graph)
    : prepared_(std::make_shared<Prepared>(graph, Model{}, false)) {}

LocalSearch::LocalSearch(const Graph& graph, const Model& model)
    : prepared_(std::make_shared<Prepared>(graph, model, true)) {}

LocalCommunity LocalSearch::grow(std::span<const NodeId> seeds, const LocalOptions& options) const {
  std::vector<NodeId> distinct(seeds.begin(), seeds.end());
  std::ranges::sort(distinct);
  distinct.erase(std::ranges::unique(distinct).begin(), distinct.end());
  if (distinct.empty() || distinct.back() >= prepared_->hamiltonian.graph().node_count()) {
    throw UsageError("a local community needs one or more nodes of the graph to start from");
  }
  if (options.max_size && *options.max_size < distinct.size()) {
    throw UsageError("the largest size is less than the number of nodes to start from");
  }
  const std::size_t max_size = std::min<std::size_t>(options.max_size.value_or(no_node), no_node);
  const Deadline deadline(std::nullopt, options.interrupt);
  Neighbourhood found(prepared_->hamiltonian, distinct);
  if (prepared_->at_resolution) {
    grow_at_resolution(found, max_size, deadline);
  } else {
    find_group(found, prepared_->volumes, max_size, deadline);
  }
  LocalCommunity community{.nodes = found.members(),
                           .visited = found.place_count(),
                           .interrupted = deadline.interrupted()};
  prepared_->add_weights(community);
  prepared_->subtract_expected(community);
  return community;
}

}  // namespace spinodal
