#pragma once

#include <string_view>
#include <vector>

#include "generate/wiring.hpp"
#include "spinodal/generate.hpp"
#include "tasks/random.hpp"

namespace spinodal::generators {

/// A graph in the making: its edges in pieces, and a community for each node.
struct PlantedEdges {
  std::vector<Pairs> pieces;
  Partition truth;
};

PlantedEdges lfr(const GenerateOptions& options, Random random);
PlantedEdges planted(const GenerateOptions& options, Random random);
PlantedEdges ring(const GenerateOptions& options);

/// Throws UsageError with that message unless the condition holds.
void demand(bool condition, std::string_view message);

/// The parameters that LFR and planted graphs share, with their defaults, and checked.
struct Shape {
  explicit Shape(const GenerateOptions& options);

  NodeId nodes;
  double degree;
  double mixing;
};

void check_size(double nodes, double degree);

}  // namespace spinodal::generators
