// Graphs of equal groups: the planted partition model and the ring of cliques.

#include <algorithm>
#include <cmath>
#include <format>

#include "generate/kinds.hpp"
#include "tasks/parallel.hpp"
#include "text/numbers.hpp"

namespace spinodal::generators {
namespace {

/// Links the node to each of begin to end - 1 with that chance. Jumping from one success to the
/// next costs a draw for each edge, not for each pair (Batagelj and Brandes 2005).
void link_by_chance(NodeId node, NodeId begin, NodeId end, double chance, Random& random,
                    Pairs& edges) {
  if (chance <= 0) return;
  const double log_miss = std::log1p(-std::min(chance, 1.0));
  const auto misses = [&] { return std::floor(std::log1p(-random.uniform()) / log_miss); };
  double other = begin + misses();
  while (other < end) {
    edges.emplace_back(node, static_cast<NodeId>(other));
    other += 1 + misses();
  }
}

/// Consecutive nodes in groups whose sizes differ by at most one.
struct EqualGroups {
  std::uint64_t nodes;
  std::uint64_t groups;

  [[nodiscard]] Label of(NodeId node) const { return static_cast<Label>(node * groups / nodes); }
  [[nodiscard]] NodeId start(Label group) const {
    return static_cast<NodeId>(piece_count(group * nodes, groups));
  }
  [[nodiscard]] double inner_pairs() const {
    const std::uint64_t size = nodes / groups;
    const std::uint64_t pairs = groups * (size * (size - 1) / 2) + nodes % groups * size;
    return static_cast<double>(pairs);
  }
};

PlantedEdges link_groups(const EqualGroups& groups, double inside, double between, Random random) {
  constexpr std::size_t grain = 4096;
  const auto nodes = static_cast<NodeId>(groups.nodes);
  PlantedEdges drawn{std::vector<Pairs>(piece_count(nodes, grain)), Partition(nodes)};
  parallel_ranges(nodes, grain, [&](NodeId begin, NodeId end) {
    Random stream = random.stream(begin);
    Pairs& edges = drawn.pieces[begin / grain];
    for (NodeId node = begin; node < end; ++node) {
      drawn.truth[node] = groups.of(node);
      const NodeId next_group = groups.start(groups.of(node) + 1);
      link_by_chance(node, node + 1, next_group, inside, stream, edges);
      link_by_chance(node, next_group, nodes, between, stream, edges);
    }
  });
  return drawn;
}

}  // namespace

PlantedEdges planted(const GenerateOptions& options, Random random) {
  const Shape shape(options);
  const EqualGroups groups{shape.nodes, options.groups.value_or(std::max(2U, shape.nodes / 100))};
  demand(groups.groups >= 1 && groups.groups <= groups.nodes,
         "the groups must number from 1 to the number of nodes");
  demand(!options.mixing || !options.ratio, "give the mixing or the ratio, not both");
  demand(options.ratio.value_or(0) >= 0 && std::isfinite(options.ratio.value_or(0)),
         "the ratio must not be negative");
  demand(groups.groups > 1 || options.mixing.value_or(0) == 0, "one group allows no mixing");
  const double edges = shape.degree * shape.nodes / 2;
  const double inner = groups.inner_pairs();
  const double outer = shape.nodes * (shape.nodes - 1.0) / 2 - inner;
  double mixing = outer == 0 ? 0 : shape.mixing;
  if (options.ratio) mixing = *options.ratio * outer / (inner + *options.ratio * outer);
  demand((1 - mixing) * edges <= inner && mixing * edges <= outer,
         std::format("{} nodes in {} groups cannot have degree {} at mixing {:.3g}", shape.nodes,
                     groups.groups, real_text(shape.degree), mixing));
  return link_groups(groups, (1 - mixing) * edges / std::max(inner, 1.0),
                     mixing * edges / std::max(outer, 1.0), random);
}

PlantedEdges ring(const GenerateOptions& options) {
  const bool counted = options.nodes && options.groups && *options.groups > 0;
  const double size = options.degree ? *options.degree + 1
                      : counted      ? static_cast<double>(*options.nodes) / *options.groups
                                     : 6;
  demand(size >= 2, "a clique needs at least two nodes");
  demand(!options.degree || size == std::floor(size), "the degree of a ring is a whole number");
  const double cliques = options.groups  ? *options.groups
                         : options.nodes ? std::floor(*options.nodes / size)
                                         : 30;
  demand(size == std::floor(size) && (!options.nodes || *options.nodes == cliques * size),
         std::format("a ring is made of whole cliques of degree + 1 nodes; {} cliques of {:.4g} "
                     "nodes do not match the number of nodes",
                     cliques, size));
  demand(cliques >= 2, "a ring needs at least two cliques");
  check_size(cliques * size, size - 1);
  const EqualGroups groups{static_cast<NodeId>(cliques * size), static_cast<NodeId>(cliques)};
  PlantedEdges drawn = link_groups(groups, 1, 0, Random(0));
  Pairs& bridges = drawn.pieces.emplace_back();
  for (Label clique = 1; clique <= groups.groups; ++clique) {
    bridges.emplace_back(groups.start(clique) - 1, groups.start(clique) % groups.nodes);
  }
  return drawn;
}

}  // namespace spinodal::generators
