#include "io/symmetry.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <ranges>
#include <vector>

#include "tasks/random.hpp"

namespace spinodal::io {
namespace {

/// Adding zero turns -0 into 0, so that equal weights have equal bits.
double entry_weight(const EdgeList& edges, std::size_t edge) {
  return edges.weights.empty() ? 1 : edges.weights[edge] + 0.0;
}

/// A quick test that a symmetric matrix passes however its entries are split: weighted by the row
/// and by the column, they add up to the same.
bool may_add_up_to_symmetry(const EdgeList& edges) {
  double balance = 0;
  double scale = 0;
  for (std::size_t edge = 0; edge < edges.from.size(); ++edge) {
    const double term =
        entry_weight(edges, edge) * (static_cast<double>(edges.from[edge]) - edges.to[edge]);
    balance += term;
    scale += std::abs(term);
  }
  return std::abs(balance) <= 1e-9 * scale;
}

EdgeList with_repeats_added(const EdgeList& edges) {
  std::vector<std::tuple<NodeId, NodeId, double>> entries;
  entries.reserve(edges.from.size());
  for (std::size_t edge = 0; edge < edges.from.size(); ++edge)
    entries.emplace_back(edges.from[edge], edges.to[edge], entry_weight(edges, edge));
  std::ranges::sort(entries);
  const auto same_cell = [](const auto& left, const auto& right) {
    return std::get<0>(left) == std::get<0>(right) && std::get<1>(left) == std::get<1>(right);
  };
  EdgeList sums;
  for (const auto cell : entries | std::views::chunk_by(same_cell)) {
    const double sum = std::ranges::fold_left(cell | std::views::elements<2>, 0.0, std::plus());
    if (sum != 0) sums.add(std::get<0>(cell.front()), std::get<1>(cell.front()), sum);
  }
  return sums;
}

}  // namespace

std::optional<GraphKind> kind_of_square_matrix(ListedGraph& listed, const InputOptions& options) {
  EdgeList& edges = listed.edges;
  if (!equals_its_transpose(edges) &&
      !(may_add_up_to_symmetry(edges) && equals_its_transpose(with_repeats_added(edges)))) {
    return GraphKind::directed;
  }
  if (options.directed == true || options.bipartite) return std::nullopt;
  const std::size_t dropped = keep_edges(edges, [](NodeId from, NodeId to) { return from >= to; });
  listed.report.listed_edges += dropped;
  listed.report.both_directions = dropped > 0;
  return std::nullopt;
}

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
