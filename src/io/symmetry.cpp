#include "io/symmetry.hpp"

#include <algorithm>
#include <bit>
#include <vector>

#include "tasks/random.hpp"

namespace spinodal::io {
namespace {

/// Adding zero turns -0 into 0, so that equal weights have equal bits.
double entry_weight(const EdgeList& edges, std::size_t edge) {
  return edges.weights.empty() ? 1 : edges.weights[edge] + 0.0;
}

}  // namespace

bool equals_its_transpose(const EdgeList& edges) {
  std::uint64_t balance = 0;
  for (std::size_t edge = 0; edge < edges.from.size(); ++edge) {
    const Random by_weight(std::bit_cast<std::uint64_t>(entry_weight(edges, edge)));
    const std::uint64_t from = edges.from[edge];
    const std::uint64_t to = edges.to[edge];
    balance += by_weight.stream(from << 32 | to)() - by_weight.stream(to << 32 | from)();
  }
  return balance == 0;
}

std::tuple<NodeId, NodeId, double> first_unmirrored(const EdgeList& edges) {
  std::vector<std::tuple<NodeId, NodeId, double>> upper;
  std::vector<std::tuple<NodeId, NodeId, double>> lower;
  for (std::size_t edge = 0; edge < edges.from.size(); ++edge) {
    const NodeId from = edges.from[edge];
    const NodeId to = edges.to[edge];
    if (from < to) upper.emplace_back(from, to, entry_weight(edges, edge));
    if (from > to) lower.emplace_back(to, from, entry_weight(edges, edge));
  }
  std::ranges::sort(upper);
  std::ranges::sort(lower);
  const auto [above, below] = std::ranges::mismatch(upper, lower);
  if (below == lower.end() || (above != upper.end() && *above < *below)) return *above;
  const auto [to, from, weight] = *below;
  return {from, to, weight};
}

}  // namespace spinodal::io
