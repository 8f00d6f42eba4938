// The cells of a correlation matrix depend on each other, so they cannot be shuffled. A matrix C is
// split as l l' + D R D. Here l holds each variable's correlation with the mean of all, which gives
// the strengths, and R the correlations that remain. A random rotation of R keeps its eigenvalues,
// which say how noisy it is whatever the number of observations, and scatters any groups.
#include <Eigen/Cholesky>
#include <Eigen/Core>
#include <Eigen/Geometry>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <numbers>
#include <ranges>

#include "analysis/significance/null_graphs.hpp"

namespace spinodal {
namespace {

using Eigen::Index;
using Eigen::MatrixXd;
using Eigen::VectorXd;

/// A constant variable has no correlations, and takes no part.
std::vector<NodeId> linked_nodes(const Graph& graph) {
  return std::views::iota(NodeId{0}, graph.node_count()) |
         std::views::filter([&](NodeId node) { return graph.links().degree(node) > 0; }) |
         std::ranges::to<std::vector>();
}

/// A covariance matrix has the variances as its loops.
double standard_deviation(const Graph& graph, NodeId node) {
  return graph.loop(node) > 0 ? std::sqrt(graph.loop(node)) : 1;
}

MatrixXd correlations_among(const Graph& graph, std::span<const NodeId> nodes) {
  std::vector<Index> places(graph.node_count(), -1);
  std::vector<double> deviations(graph.node_count());
  for (const auto [place, node] : std::views::enumerate(nodes)) {
    places[node] = place;
    deviations[node] = standard_deviation(graph, node);
  }
  MatrixXd matrix = MatrixXd::Identity(std::ssize(nodes), std::ssize(nodes));
  for (const NodeId node : nodes) {
    graph.links().for_each_link(node, [&](NodeId other, double weight) {
      if (places[other] < 0) return;
      matrix(places[other], places[node]) = weight / (deviations[node] * deviations[other]);
    });
  }
  return matrix;
}

bool eigenvalues_exceed(MatrixXd matrix, double floor) {
  matrix.diagonal().array() -= floor;
  return matrix.allFinite() && matrix.llt().info() == Eigen::Success;
}

/// A rotation of three coordinates.
struct Turn {
  std::array<Index, 3> axes;
  Eigen::Matrix3d rotation;
};

/// Turns the rows and the columns of a symmetric matrix, in one pass over it. No two turns share a
/// coordinate.
void apply_turns(std::span<const Turn> turns, std::span<const Index> unturned, MatrixXd& matrix) {
  const auto turn_values = [](const Turn& turn, double& first, double& second, double& third) {
    const Eigen::Vector3d turned = turn.rotation * Eigen::Vector3d(first, second, third);
    first = turned[0];
    second = turned[1];
    third = turned[2];
  };
  const auto turn_within = [&](Index column) {
    double* const values = matrix.col(column).data();
    for (const Turn& turn : turns) {
      turn_values(turn, values[turn.axes[0]], values[turn.axes[1]], values[turn.axes[2]]);
    }
  };
  for (const Turn& shared : turns) {
    const Turn turn = shared;  // The compiler knows that the matrix cannot overlap a copy.
    const auto [first, second, third] = turn.axes;
    for (Index row = 0; row < matrix.rows(); ++row) {
      turn_values(turn, matrix(row, first), matrix(row, second), matrix(row, third));
    }
    std::ranges::for_each(turn.axes, turn_within);
  }
  std::ranges::for_each(unturned, turn_within);
}

/// Rotates at random, in a way that leaves the direction `fixed` alone. Rounds of turns among
/// random triples mix in n^2 log n steps, where a full rotation takes n^3. The later rounds choose
/// their angles to bring the diagonal back to 1, since rescaling it would flatten the eigenvalues
/// and make every real matrix look modular (compare Davies and Higham 2000).
void rotate_correlations(MatrixXd& matrix, const VectorXd& fixed, Task& task) {
  constexpr int levelling_rounds = 6;
  constexpr int angles_tried = 20;
  auto order = std::views::iota(Index{0}, matrix.rows()) | std::ranges::to<std::vector>();
  const auto choose_turn = [&](std::array<Index, 3> axes, int tries) {
    const Eigen::Vector3d pivot = fixed(axes).normalized();
    const Eigen::Matrix3d block = matrix(axes, axes);
    Turn best{axes, {}};
    double least = HUGE_VAL;
    for (; tries > 0; --tries) {
      // Multiples of a third of a circle would only permute the three.
      const double thirds = task.random.below(3) + 0.25 + task.random.uniform() / 2;
      const auto rotation = Eigen::AngleAxisd(thirds * 2 * std::numbers::pi / 3, pivot).matrix();
      const double unevenness = (rotation * block * rotation.transpose()).diagonal().squaredNorm();
      if (unevenness < least) best.rotation = rotation;
      least = std::min(least, unevenness);
    }
    return best;
  };
  for (int round = -static_cast<int>(std::bit_width(order.size())); round < levelling_rounds;
       ++round) {
    task.deadline.abandon_if_passed();
    task.random.shuffle(order);
    std::vector<Turn> turns;
    for (std::size_t place = 0; place + 2 < order.size(); place += 3) {
      turns.push_back(choose_turn({order[place], order[place + 1], order[place + 2]},
                                  round < 0 ? 1 : angles_tried));
    }
    apply_turns(turns, std::span(order).subspan(3 * turns.size()), matrix);
  }
}

class RotatedCorrelations {
 public:
  explicit RotatedCorrelations(const Graph& graph)
      : graph_(&graph),
        nodes_(linked_nodes(graph)),
        rest_(correlations_among(graph, nodes_)),
        strengths_(rest_.rowwise().sum()) {
    // Where the mean was regressed out beforehand, only rounding is left of it.
    const double total = std::max(strengths_.sum(), 0.01 * static_cast<double>(nodes_.size()));
    loadings_ = (strengths_ / std::sqrt(total)).cwiseMax(-1).cwiseMin(1);
    rest_ -= loadings_.lazyProduct(loadings_.transpose());
    spreads_ = to_unit_diagonal(rest_);
    norm_ = off_diagonal_norm(rest_);
  }

  Graph operator()(Task& task) const {
    MatrixXd rest = rest_;
    rotate_correlations(rest, spreads_, task);
    // What is left of an uneven diagonal is scaled away, and the cells keep their sum of squares.
    to_unit_diagonal(rest);
    // The turns are not quite uniform: on short series they lose a third of a deviation in energy.
    // A deviation is about 1 / n of the energy, and the margin makes up for that.
    const double margin = 1 + 0.4 / static_cast<double>(nodes_.size());
    const double stretch = margin * norm_ / std::max(off_diagonal_norm(rest), tiny);
    rest = spreads_.asDiagonal() * (stretch * rest) * spreads_.asDiagonal();
    rest += loadings_.lazyProduct(loadings_.transpose());
    restore_strengths(rest);
    EdgeList edges = loops_of(*graph_);
    for (const auto [column, from] : std::views::enumerate(nodes_)) {
      for (const auto [row, to] : std::views::enumerate(nodes_) | std::views::drop(column + 1)) {
        edges.add(from, to,
                  rest(row, column) * standard_deviation(*graph_, from) *
                      standard_deviation(*graph_, to));
      }
    }
    task.deadline.abandon_if_passed();
    return Graph(std::move(edges));
  }

 private:
  static constexpr double tiny = 1e-9;

  /// Returns the factors that it divided the rows and columns by.
  static VectorXd to_unit_diagonal(MatrixXd& matrix) {
    const VectorXd roots = matrix.diagonal().cwiseMax(tiny).cwiseSqrt();
    matrix = roots.cwiseInverse().asDiagonal() * matrix * roots.cwiseInverse().asDiagonal();
    matrix = matrix.cwiseMax(-1).cwiseMin(1);
    return roots;
  }

  /// The scaling has moved them a little. This is the least change of the cells that undoes it.
  void restore_strengths(MatrixXd& matrix) const {
    const auto size = static_cast<double>(nodes_.size());
    matrix.diagonal().setOnes();
    VectorXd shifts = strengths_ - matrix.rowwise().sum();
    shifts = (shifts.array() - shifts.sum() / (2 * size - 2)) / (size - 2);
    matrix.colwise() += shifts;
    matrix.rowwise() += shifts.transpose();
  }

  static double off_diagonal_norm(const MatrixXd& matrix) {
    return std::sqrt(std::max(0.0, matrix.squaredNorm() - matrix.diagonal().squaredNorm()));
  }

  const Graph* graph_;
  std::vector<NodeId> nodes_;
  MatrixXd rest_;       ///< R.
  VectorXd strengths_;  ///< The row sums of C.
  VectorXd loadings_;   ///< l.
  VectorXd spreads_;    ///< The diagonal of D.
  double norm_ = 0;
};

}  // namespace

bool is_correlation_matrix(const Graph& graph) {
  const std::vector<NodeId> nodes = linked_nodes(graph);
  // Rounding leaves some cells at zero.
  if (graph.links().entry_count() < nodes.size() * (nodes.size() - 1) * 4 / 5) return false;
  // Any part of a correlation matrix is one too, and a few hundred rows are enough to tell.
  const auto some =
      nodes | std::views::stride(1 + nodes.size() / 400) | std::ranges::to<std::vector>();
  const MatrixXd matrix = correlations_among(graph, some);
  // Correlations are all positive only if they are well above zero; small positive weights are
  // something else in small units.
  const auto size = static_cast<double>(some.size());
  if (!graph.is_signed() && matrix.sum() - size < 0.15 * size * (size - 1)) return false;
  // Rounding and missing observations push eigenvalues a little below 0. If none is far below 1,
  // the cells are too small to depend on each other.
  return eigenvalues_exceed(matrix, -0.25) && !eigenvalues_exceed(matrix, 0.8);
}

DrawGraph rotations(const Graph& graph) {
  return RotatedCorrelations(graph);
}

}  // namespace spinodal
