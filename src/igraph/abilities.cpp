#include "igraph/abilities.hpp"

#include <array>
#include <tuple>

#include "igraph/compat.hpp"

namespace spinodal::igraph {

std::span<const Baseline> all_baselines() {
  constexpr unsigned arcs = can::directed | can::bipartite;
  constexpr unsigned leiden = can::vary | can::resolution | can::uniform_null | can::constant_null |
                              can::initial | (has_directed_leiden ? arcs : 0);
  static constexpr std::array<Baseline, 10> baselines = {{
      {"igraph-spinglass", &Problem::spinglass,
       can::vary | can::resolution | can::uniform_null | can::signed_model | can::spins},
      {"igraph-leiden", &Problem::converged_leiden, leiden},
      {"igraph-leiden2", &Problem::two_leiden_iterations, leiden},
      {"igraph-louvain", &Problem::louvain, can::vary | can::resolution},
      {"igraph-infomap", &Problem::infomap, can::vary | can::directed},
      {"igraph-walktrap", &Problem::walktrap},
      {"igraph-fastgreedy", &Problem::fastgreedy},
      {"igraph-label-propagation", &Problem::label_propagation,
       can::vary | can::directed | can::pins},
      {"igraph-leading-eigenvector", &Problem::leading_eigenvector},
      {"igraph-optimal", &Problem::optimal, arcs | (optimal_has_resolution ? can::resolution : 0U),
       50},
  }};
  return baselines;
}

std::optional<std::string> obstacle(const Baseline& baseline, const Graph& graph,
                                    const Model& model, const Constraints& constraints) {
  constexpr unsigned none_can = 0;
  const bool uniform = model.null == NullModel::uniform;
  const bool constant = model.null == NullModel::constant;
  const std::initializer_list<std::tuple<bool, unsigned, const char*>> needs = {
      {!gives_modularity(model) && !uniform && !constant, none_can, "such null model"},
      {graph.is_signed() && uniform, none_can, "signed uniform null model"},
      // The constant model has no term for negative links: a negative weight simply counts against.
      {graph.is_signed() && gives_modularity(model), can::signed_model, "signed model"},
      {graph.kind() == GraphKind::directed, can::directed, "directed model"},
      {graph.kind() == GraphKind::bipartite, can::bipartite, "bipartite model"},
      {uniform, can::uniform_null, "uniform null model"},
      {constant, can::constant_null, "constant null model"},
      {model.resolution != 1, can::resolution, "resolution"},
      {constraints.spins.has_value(), can::spins, "limit on the number of communities"},
      {constraints.communities.has_value(), none_can, "exact number of communities"},
      {constraints.min_size || constraints.max_size, none_can, "limits on size"},
      {!constraints.pins.empty(), can::pins, "pinned nodes"},
      {!constraints.initial.empty(), can::initial, "initial partition to improve on"}};
  for (const auto& [needed, ability, feature] : needs) {
    if (needed && (baseline.abilities & ability) == 0) return std::string("has no ") + feature;
  }
  return std::nullopt;
}

}  // namespace spinodal::igraph
