// The cells of a correlation matrix depend on each other, so they cannot be shuffled. A matrix C is
// split as l l' + D R D. Here l holds each variable's correlation with the mean of all, which gives
// the strengths, and R the correlations that remain. A random rotation of R keeps its eigenvalues,
// which say how noisy it is whatever the number of observations, and scatters any groups.
#include <Eigen/Core>
#include <Eigen/Eigenvalues>
#include <Eigen/Geometry>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <numbers>
#include <ranges>

#include "analysis/significance/null_graphs.hpp"
#include "scores/matrix_cells.hpp"

namespace spinodal {
namespace {

using Eigen::Index;
using Eigen::MatrixXd;
using Eigen::VectorXd;

constexpr double tiny = 1e-9;

/// Gives the cells off the diagonal those row sums with the least change, which is to add a shift
/// for each of their two ends. Returns the shifts, and leaves zeros on the diagonal.
VectorXd set_row_sums(MatrixXd& matrix, const VectorXd& sums) {
  const auto size = static_cast<double>(matrix.rows());
  matrix.diagonal().setZero();
  VectorXd shifts = sums - matrix.colwise().sum().transpose();
  shifts = (shifts.array() - shifts.sum() / (2 * size - 2)) / (size - 2);
  matrix.colwise() += shifts;
  matrix.rowwise() += shifts.transpose();
  matrix.diagonal().setZero();
  return shifts;
}

/// Any part of a correlation matrix is one too, and a few hundred rows are enough to tell.
std::vector<NodeId> some_of(std::span<const NodeId> nodes) {
  constexpr std::size_t most_rows = 400;
  return nodes | std::views::stride(1 + nodes.size() / most_rows) | std::ranges::to<std::vector>();
}

/// With zeros on the diagonal.
MatrixXd weights_among(const Graph& graph, std::span<const NodeId> nodes) {
  std::vector<Index> places(graph.node_count(), -1);
  for (const auto [place, node] : std::views::enumerate(nodes)) places[node] = place;
  MatrixXd matrix = MatrixXd::Zero(std::ssize(nodes), std::ssize(nodes));
  for (const NodeId node : nodes) {
    graph.links().for_each_link(node, [&](NodeId other, double weight) {
      if (places[other] >= 0) matrix(places[other], places[node]) = weight;
    });
  }
  return matrix;
}

void divide_both_ways(MatrixXd& matrix, const VectorXd& factors) {
  matrix = factors.cwiseInverse().asDiagonal() * matrix * factors.cwiseInverse().asDiagonal();
}

MatrixXd as_correlations(MatrixXd weights, const VectorXd& deviations) {
  divide_both_ways(weights, deviations);
  weights.diagonal().setOnes();
  return weights;
}

/// A covariance matrix has the variances as its loops.
VectorXd stated_deviations(const Graph& graph, std::span<const NodeId> nodes) {
  return VectorXd::NullaryExpr(std::ssize(nodes), [&](Index place) {
    const double loop = graph.loop(nodes[static_cast<std::size_t>(place)]);
    return loop > 0 ? std::sqrt(loop) : 1;
  });
}

/// In rising order.
VectorXd eigenvalues_of(const MatrixXd& matrix) {
  return Eigen::SelfAdjointEigenSolver<MatrixXd>(matrix, Eigen::EigenvaluesOnly).eigenvalues();
}

/// Weights with each node's unit and level taken out, so that every row has sum 0 and norm 1.
struct BalancedCells {
  explicit BalancedCells(const MatrixXd& weights)
      : units(VectorXd::Constant(weights.rows(), std::sqrt(weights.cwiseAbs().maxCoeff()))) {
    constexpr int balancing_steps = 8;
    for (int step = 0; step < balancing_steps; ++step) {
      if (step > 0) units.array() *= cells.colwise().norm().transpose().array().max(tiny).sqrt();
      cells = weights;
      divide_both_ways(cells, units);
      levels = set_row_sums(cells, VectorXd::Zero(cells.rows()));
    }
  }

  /// Those of a covariance matrix with these weights. Independent residuals would have eigenvalues
  /// down to -2, and those of a covariance matrix stay above that.
  [[nodiscard]] VectorXd deviations() const {
    const Eigen::ArrayXd deviations = units.array() * (2 + (-2 * levels.array()).max(0)).sqrt();
    if (!share_a_unit()) return deviations;
    return VectorXd::Constant(units.size(), deviations.mean());
  }

  /// By chance alone, the logarithms of the units have a variance below 1 / n.
  [[nodiscard]] bool share_a_unit() const {
    const Eigen::ArrayXd logs = units.array().log();
    return (logs - logs.mean()).square().sum() < 2;
  }

  VectorXd units;
  VectorXd levels;  ///< What each node added to its cells.
  MatrixXd cells;
};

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
    // The matrix cannot overlap a copy.
    // NOLINTNEXTLINE(performance-unnecessary-copy-initialization)
    const Turn turn = shared;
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

/// The step that all weights were rounded to, if it is also the smallest of them; otherwise 0.
double rounding_step(const Graph& graph) {
  const auto sizes =
      graph.links().weights | std::views::transform([](double weight) { return std::abs(weight); });
  const double step = std::ranges::min(sizes);
  const auto on_grid = [&](double size) {
    return std::abs(std::remainder(size, step)) < 1e-6 * step;
  };
  return std::ranges::all_of(sizes, on_grid) ? step : 0;
}

/// Rotated matrices fall a little short in energy, and are stretched by these many parts in n to
/// make up for it, as measured on noise. The turns are not quite uniform, and to estimate a unit
/// for each row takes some of the largest eigenvalues away.
constexpr double margin_of_turns = 0.4;
constexpr double margin_of_estimated_units = 4.5;

class RotatedCorrelations {
 public:
  explicit RotatedCorrelations(const Graph& graph)
      : graph_(&graph),
        nodes_(nodes_with_links(graph)),
        rest_(weights_among(graph, nodes_)),
        deviations_(stated_deviations(graph, nodes_)) {
    if (!is_correlation_matrix(graph)) {
      const BalancedCells residuals(rest_);
      deviations_ = residuals.deviations();
      if (!residuals.share_a_unit()) margin_ = margin_of_estimated_units;
    }
    rest_ = as_correlations(std::move(rest_), deviations_);
    strengths_ = rest_.rowwise().sum();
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
    const double margin = 1 + margin_ / static_cast<double>(nodes_.size());
    const double stretch = margin * norm_ / std::max(off_diagonal_norm(rest), tiny);
    rest = spreads_.asDiagonal() * (stretch * rest) * spreads_.asDiagonal();
    rest += loadings_.lazyProduct(loadings_.transpose());
    set_row_sums(rest, strengths_.array() - 1);  // The scaling has moved them a little.
    EdgeList edges = loops_of(*graph_);
    for (const auto [column, from] : std::views::enumerate(nodes_)) {
      for (const auto [row, to] : std::views::enumerate(nodes_) | std::views::drop(column + 1)) {
        // Rounding to zero sharpens the contrast between a community's links and the rest.
        const double weight = rest(row, column) * deviations_[row] * deviations_[column];
        edges.add(from, to, step_ > 0 ? step_ * std::round(weight / step_) : weight);
      }
    }
    task.deadline.abandon_if_passed();
    return Graph(std::move(edges));
  }

 private:
  /// Returns the factors that it divided the rows and columns by.
  static VectorXd to_unit_diagonal(MatrixXd& matrix) {
    const VectorXd roots = matrix.diagonal().cwiseMax(tiny).cwiseSqrt();
    divide_both_ways(matrix, roots);
    matrix = matrix.cwiseMax(-1).cwiseMin(1);
    return roots;
  }

  static double off_diagonal_norm(const MatrixXd& matrix) {
    return std::sqrt(std::max(0.0, matrix.squaredNorm() - matrix.diagonal().squaredNorm()));
  }

  const Graph* graph_;
  std::vector<NodeId> nodes_;
  MatrixXd rest_;        ///< R.
  VectorXd deviations_;  ///< What turns the weights into C.
  VectorXd strengths_;   ///< The row sums of C.
  VectorXd loadings_;    ///< l.
  VectorXd spreads_;     ///< The diagonal of D.
  double step_ = rounding_step(*graph_);
  double norm_ = 0;
  double margin_ = margin_of_turns;
};

}  // namespace

bool is_correlation_matrix(const Graph& graph) {
  const std::vector<NodeId> nodes = nodes_with_links(graph);
  // Rounding leaves cells at zero, and many where correlations lie on both sides of it.
  if (fill_among(graph, nodes) < (graph.is_signed() ? 0.4 : 0.8)) return false;
  const std::vector<NodeId> some = some_of(nodes);
  const MatrixXd matrix =
      as_correlations(weights_among(graph, some), stated_deviations(graph, some));
  // Correlations are all positive only if they are well above zero; small positive weights are
  // something else in small units.
  const auto size = static_cast<double>(some.size());
  if (!graph.is_signed() && matrix.sum() - size < 0.15 * size * (size - 1)) return false;
  // Rounding and missing observations push eigenvalues a little below 0. If none is far below 1,
  // the cells are too small to depend on each other.
  if (!matrix.allFinite()) return false;
  const double least = eigenvalues_of(matrix)[0];
  return least > -0.25 && least < 0.8;
}

// The eigenvalues of independent cells fill a semicircle, whose lower edge is 1.24 interquartile
// ranges below its median (Wigner). Those of inner products crowd against that edge (Marchenko and
// Pastur). A few large eigenvalues, as groups give, change neither.
bool has_dependent_cells(const Graph& graph) {
  constexpr double semicircle_reach = 1.24;
  constexpr double edge_fluctuations = 3.5;  // Each is about n^(-2/3) of the reach.
  const std::vector<NodeId> nodes = nodes_with_links(graph);
  if (nodes.size() < 10 || fill_among(graph, nodes) < 0.5) return false;
  const BalancedCells residuals(weights_among(graph, some_of(nodes)));
  if (!residuals.cells.allFinite()) return false;
  const VectorXd values = eigenvalues_of(residuals.cells);
  const Index size = values.size();
  const double reach = (values[size / 2] - values[0]) / (values[3 * size / 4] - values[size / 4]);
  return reach < semicircle_reach * (1 - edge_fluctuations * std::pow(size, -2.0 / 3));
}

DrawGraph rotations(const Graph& graph) {
  return RotatedCorrelations(graph);
}

}  // namespace spinodal
