// A symmetric matrix in compressed rows is already a graph's links, but for its diagonal. It needs
// only checking and copying, which take two passes in order and no sort.
#include <bit>
#include <cmath>

#include "spinodal/graph.hpp"
#include "tasks/parallel.hpp"

namespace spinodal {
namespace {

constexpr std::size_t matrix_rows_per_task = 2048;

struct RowSurvey {
  /// Hashes of the cells above the diagonal, less those of the cells below. Looking up each
  /// mirror cell would cost a cache miss; an asymmetric matrix balances with a chance near 2^-64.
  std::uint64_t balance = 0;
  std::size_t loops = 0;
  bool clean = true;
  bool weighted = false;
  bool negative = false;
};

/// Two folded products, as in wyhash.
std::uint64_t cell_hash(NodeId low, NodeId high, double weight) {
  const auto fold = [](std::uint64_t left, std::uint64_t right) {
    const __uint128_t product = __uint128_t{left} * right;
    return static_cast<std::uint64_t>(product >> 64) ^ static_cast<std::uint64_t>(product);
  };
  const std::uint64_t place = fold(low ^ 0x9e3779b97f4a7c15, high ^ 0xbf58476d1ce4e5b9);
  return fold(place, std::bit_cast<std::uint64_t>(weight) ^ 0x94d049bb133111eb);
}

RowSurvey survey_rows(MatrixView matrix, NodeId begin, NodeId end) {
  RowSurvey survey;
  std::uint64_t balance = 0;
  for (NodeId row = begin; row < end; ++row) {
    std::uint64_t least = 0;
    const std::size_t last = matrix.offsets[row + 1];
    for (std::size_t entry = matrix.offsets[row]; entry < last; ++entry) {
      const NodeId column = matrix.targets[entry];
      const double weight = matrix.weights[entry];
      if (column < least) return {.clean = false};
      least = std::uint64_t{column} + 1;
      if (weight != 1) {
        if (weight == 0 || !std::isfinite(weight)) return {.clean = false};
        survey.negative |= weight < 0;
        survey.weighted |= column != row;
      }
      if (column == row) {
        ++survey.loops;
        continue;
      }
      // All ones below the diagonal. A branch here would be mispredicted in every row.
      const std::uint64_t below = 0 - static_cast<std::uint64_t>(column < row);
      const auto swap = static_cast<NodeId>((row ^ column) & below);
      balance += (cell_hash(row ^ swap, column ^ swap, weight) ^ below) - below;
    }
    if (least > matrix.row_count()) return {.clean = false};
  }
  survey.balance = balance;
  return survey;
}

}  // namespace

std::optional<Graph> Graph::from_symmetric(const MatrixView& matrix) {
  const NodeId count = matrix.row_count();
  std::vector<RowSurvey> parts(piece_count(count, matrix_rows_per_task));
  parallel_ranges(count, matrix_rows_per_task, [&](NodeId begin, NodeId end) {
    parts[begin / matrix_rows_per_task] = survey_rows(matrix, begin, end);
  });
  RowSurvey all;
  std::vector<std::size_t> loops_before;
  for (const RowSurvey& part : parts) {
    loops_before.push_back(all.loops);
    all = {all.balance + part.balance, all.loops + part.loops, all.clean && part.clean,
           all.weighted || part.weighted, all.negative || part.negative};
  }
  if (!all.clean || all.balance != 0 || count > most_nodes) return std::nullopt;

  Graph graph;
  Adjacency& links = graph.links_;
  links.sorted = true;
  links.offsets.resize(std::size_t{count} + 1);
  links.targets.resize(matrix.offsets.back() - all.loops);
  if (all.weighted) links.weights.resize(links.entry_count());
  if (all.loops > 0) graph.loops_.resize(count);
  graph.edge_count_ = links.entry_count() / 2 + all.loops;
  graph.is_signed_ = all.negative;
  parallel_ranges(count, matrix_rows_per_task, [&](NodeId begin, NodeId end) {
    std::size_t kept = matrix.offsets[begin] - loops_before[begin / matrix_rows_per_task];
    for (NodeId row = begin; row < end; ++row) {
      for (std::size_t entry = matrix.offsets[row]; entry < matrix.offsets[row + 1]; ++entry) {
        if (matrix.targets[entry] == row) {
          graph.loops_[row] = matrix.weights[entry];
          continue;
        }
        if (all.weighted) links.weights[kept] = matrix.weights[entry];
        links.targets[kept++] = matrix.targets[entry];
      }
      links.offsets[row + 1] = kept;
    }
  });
  return graph;
}

}  // namespace spinodal
