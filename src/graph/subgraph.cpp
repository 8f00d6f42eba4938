#include "graph/subgraph.hpp"

namespace spinodal {

Subgraphs::Subgraphs(const Adjacency& links, std::span<const Label> parts, Label part_count)
    : links_(links), parts_(parts), members_(parts, part_count), places_(parts.size()) {
  for (Label part = 0; part < part_count; ++part) {
    NodeId place = 0;
    for (const NodeId node : nodes(part)) places_[node] = place++;
  }
}

Adjacency Subgraphs::links(Label part) const {
  std::size_t bound = 0;
  for (const NodeId node : nodes(part)) bound += links_.degree(node);
  Adjacency inner;
  inner.offsets.reserve(nodes(part).size() + 1);
  inner.targets.resize(bound);
  inner.weights.resize(links_.weighted() ? bound : 0);
  std::size_t used = 0;
  for (const NodeId node : nodes(part)) {
    links_.for_each_link(node, [&](NodeId other, double weight) {
      inner.targets[used] = places_[other];
      if (inner.weighted()) inner.weights[used] = weight;
      used += static_cast<std::size_t>(parts_[other] == part);
    });
    inner.offsets.push_back(used);
  }
  inner.targets.resize(used);
  inner.weights.resize(links_.weighted() ? used : 0);
  return inner;
}

}  // namespace spinodal
