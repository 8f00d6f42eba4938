#pragma once

#include <cstddef>
#include <vector>

#include "spinodal/graph.hpp"

namespace spinodal::generators {

/// All that joins two nodes. A lone arc, and an edge between two sides, has no backward weight.
struct Dyad {
  NodeId from = 0;
  NodeId to = 0;
  double forward = 0;
  double backward = 0;
};

/// A run of dyads with the same signs and directions, and about the same weights.
struct LinkClass {
  std::size_t begin = 0;
  std::size_t end = 0;
  bool oriented = false;  ///< Whether the two ends of a dyad differ in their role.

  [[nodiscard]] std::size_t size() const { return end - begin; }
};

struct ClassifiedLinks {
  static constexpr std::size_t most_classes = 24;

  std::vector<Dyad> dyads;  ///< Class after class, without loops.
  std::vector<LinkClass> classes;
};

/// The classes depend only on which weights there are, and not on where they lie.
ClassifiedLinks classify_links(const Graph& graph);

}  // namespace spinodal::generators
