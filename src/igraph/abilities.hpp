// What each of igraph's methods can be asked.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "igraph/algorithms.hpp"

namespace spinodal::igraph {

namespace can {
enum : unsigned {
  vary = 1U << 0,  ///< Its result depends on the seed, so restarts help.
  resolution = 1U << 1,
  uniform_null = 1U << 2,
  constant_null = 1U << 3,
  signed_model = 1U << 4,
  directed = 1U << 5,
  bipartite = 1U << 6,
  spins = 1U << 7,
  pins = 1U << 8,
  initial = 1U << 9,
};
}

struct Baseline {
  std::string_view name;
  Partition (Problem::*run)();
  unsigned abilities = 0;
  NodeId max_nodes = no_node;
};

std::span<const Baseline> all_baselines();

/// Why the baseline cannot express this problem, if it cannot.
std::optional<std::string> obstacle(const Baseline& baseline, const Graph& graph,
                                    const Model& model, const Constraints& constraints);

}  // namespace spinodal::igraph
