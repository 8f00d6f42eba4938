// LOBPCG (Knyazev 2001) with one vector. Lanczos needs on the order of 1/sqrt(λ) steps, and the
// graphs worth cutting are those with a small λ; a preconditioner makes that a few dozen.
#include "cuts/spectral.hpp"

#include <Eigen/Eigenvalues>
#include <cmath>
#include <numeric>

#include "cuts/cholesky.hpp"
#include "graph/row_tasks.hpp"
#include "tasks/parallel.hpp"

namespace spinodal {
namespace {

using Eigen::VectorXd;

// Residuals over the eigenvalue: where to stop, and what counts as converged if the steps run out.
constexpr double residual_goal = 1e-8;
constexpr double converged_residual = 1e-6;
/// With more entries than this, steps are so dear that they stop at a larger residual. The bound is
/// then lower by that share.
constexpr double dear_entries = 5e5;
constexpr double dear_residual = 1e-4;
// Rounding allows no smaller residual, so an eigenvalue must stand well clear of it.
constexpr double rounding_residual = 1e-14;
constexpr double least_eigenvalue = 1e-11;
/// Below this quotient over the diagonal's, the factor is a better preconditioner than the
/// diagonal.
constexpr double smooth_quotient = 0.05;
constexpr int steps_per_refresh = 10;
/// In steps with the diagonal. Small graphs may take more.
constexpr double eigen_steps = 1500;
constexpr double eigen_entry_steps = 2e8;
constexpr double factor_step_cost = 2.5;

/// Calls visit(part) for slices so short that several passes over them stay in the cache.
void for_each_slice(Eigen::Index size, auto visit) {
  constexpr Eigen::Index length = 512;
  for (Eigen::Index first = 0; first < size; first += length) {
    visit([&](auto& vector) { return vector.segment(first, std::min(length, size - first)); });
  }
}

/// M^(-1/2) L M^(-1/2), scaled so that no diagonal entry is above 1.
class ScaledLaplacian {
 public:
  explicit ScaledLaplacian(const CutProblem& problem)
      : links_(problem.links()), roots_(links_.node_count()), diagonal_(links_.node_count()) {
    for (NodeId node = 0; node < links_.node_count(); ++node) {
      double strength = 0;
      links_.for_each_link(node, [&](NodeId /*other*/, double weight) { strength += weight; });
      roots_[node] = std::sqrt(problem.mass(node));
      diagonal_[node] = strength / problem.mass(node);
    }
    scale_ = diagonal_.maxCoeff();
    diagonal_ /= scale_;
    first_eigenvector_ = roots_.stableNormalized();
  }

  [[nodiscard]] double scale() const { return scale_; }
  [[nodiscard]] const VectorXd& first_eigenvector() const { return first_eigenvector_; }
  [[nodiscard]] VectorXd unscaled(const VectorXd& vector) const {
    return vector.cwiseQuotient(roots_);
  }

  /// Sums differences, which stay exact where the vector is nearly constant.
  void multiply(const VectorXd& vector, VectorXd& product) {
    plain_ = vector.cwiseQuotient(roots_);
    parallel_ranges(links_.node_count(), rows_per_task(links_), [&](NodeId begin, NodeId end) {
      for (NodeId node = begin; node < end; ++node) {
        const double own = plain_[node];
        double sum = 0;
        links_.for_each_link(
            node, [&](NodeId other, double weight) { sum += weight * (own - plain_[other]); });
        product[node] = sum / (roots_[node] * scale_);
      }
    });
  }

  [[nodiscard]] bool factored() const { return factor_.has_value(); }
  void factor_if_smooth(const VectorXd& vector, double quotient, Random& random,
                        const Deadline& deadline) {
    if (!factor_ && quotient < smooth_quotient * vector.cwiseAbs2().dot(diagonal_)) {
      factor_.emplace(links_, random, deadline);
    }
  }

  void precondition(VectorXd& vector) const {
    if (!factor_) {
      vector.array() /= diagonal_.array();
      return;
    }
    vector.array() *= roots_.array() * scale_;
    factor_->solve({vector.data(), links_.node_count()});
    vector.array() *= roots_.array();
  }

 private:
  const Adjacency& links_;
  VectorXd roots_;
  VectorXd diagonal_;
  VectorXd first_eigenvector_;
  VectorXd plain_;
  double scale_ = 1;
  std::optional<ApproximateCholesky> factor_;
};

/// Minimises the Rayleigh quotient over three orthonormal vectors: the estimate, its last change,
/// and the preconditioned residual.
class Lobpcg {
 public:
  /// The start is random so that it has a part along every eigenvector. A good guess that had none
  /// along the second would converge to a higher one.
  Lobpcg(ScaledLaplacian& matrix, Random& random) : matrix_(matrix) {
    basis_.fill(VectorXd::Zero(matrix.first_eigenvector().size()));
    images_ = basis_;
    for (double& entry : basis_[estimate]) entry = random.uniform() - 0.5;
    refresh();
  }

  [[nodiscard]] const VectorXd& vector() const { return basis_[estimate]; }
  [[nodiscard]] double quotient() const { return quotient_; }
  [[nodiscard]] double residual() const { return residual_; }
  [[nodiscard]] bool within(double tolerance) const {
    return residual_ <= std::max(tolerance * quotient_, rounding_residual);
  }

  void step() {
    VectorXd& next = basis_[correction];
    matrix_.precondition(next);
    // Once is enough, unless so much cancels that what is left is mostly rounding.
    for (int pass = 0; pass < 2; ++pass) {
      const double before = next.squaredNorm();
      next -= next.dot(matrix_.first_eigenvector()) * matrix_.first_eigenvector() +
              next.dot(basis_[estimate]) * basis_[estimate] +
              next.dot(basis_[change]) * basis_[change];
      if (next.squaredNorm() > before / 4) break;
    }
    next.normalize();
    matrix_.multiply(next, images_[correction]);
    const Eigen::Vector3d mix = best_mix();
    rotate(basis_, mix);
    rotate(images_, mix);
    measure();
  }

  /// Clears the rounding that the estimate and its image have gathered.
  void refresh() {
    VectorXd& own = basis_[estimate];
    own -= own.dot(matrix_.first_eigenvector()) * matrix_.first_eigenvector();
    own.normalize();
    matrix_.multiply(own, images_[estimate]);
    measure();
  }

 private:
  static constexpr std::size_t estimate = 0;
  static constexpr std::size_t change = 1;
  static constexpr std::size_t correction = 2;
  using Triple = std::array<VectorXd, 3>;

  [[nodiscard]] Eigen::Vector3d best_mix() const {
    Eigen::Matrix3d lower_triangle = Eigen::Matrix3d::Zero();
    lower_triangle(estimate, estimate) = quotient_;
    for_each_slice(vector().size(), [&](auto part) {
      for (const std::size_t row : {change, correction}) {
        for (std::size_t column = 0; column <= row; ++column) {
          lower_triangle(static_cast<Eigen::Index>(row), static_cast<Eigen::Index>(column)) +=
              part(basis_[row]).dot(part(images_[column]));
        }
      }
    });
    // The first step has no change yet, and a value above every eigenvalue keeps it out.
    if (basis_[change].isZero(0)) lower_triangle(change, change) = 3;
    return Eigen::SelfAdjointEigenSolver<Eigen::Matrix3d>(lower_triangle).eigenvectors().col(0);
  }

  /// Turns the estimate towards the mix, and the change with it, so that they stay orthonormal.
  static void rotate(Triple& vectors, const Eigen::Vector3d& mix) {
    const double sine = std::hypot(mix[1], mix[2]);
    if (sine == 0) return;
    for_each_slice(vectors[estimate].size(), [&](auto part) {
      auto towards = part(vectors[correction]);
      towards = mix[1] / sine * part(vectors[change]) + mix[2] / sine * towards;
      part(vectors[change]) = mix[0] * towards - sine * part(vectors[estimate]);
      part(vectors[estimate]) = mix[0] * part(vectors[estimate]) + sine * towards;
    });
  }

  void measure() {
    quotient_ = basis_[estimate].dot(images_[estimate]);
    basis_[correction] = images_[estimate] - quotient_ * basis_[estimate];
    residual_ = basis_[correction].norm();
  }

  ScaledLaplacian& matrix_;
  Triple basis_;
  Triple images_;
  double quotient_ = 0;
  double residual_ = 0;
};

std::vector<NodeId> order_by_entry(const VectorXd& vector) {
  std::vector<NodeId> order(static_cast<std::size_t>(vector.size()));
  std::iota(order.begin(), order.end(), NodeId{0});
  if (vector.allFinite()) {
    std::ranges::stable_sort(order, {}, [&](NodeId node) { return vector[node]; });
  }
  return order;
}

}  // namespace

Fiedler find_fiedler(const CutProblem& problem, Random random, const Deadline& deadline) {
  ScaledLaplacian matrix(problem);
  Lobpcg iteration(matrix, random);
  const auto entries = static_cast<double>(problem.links().entry_count());
  double allowance = std::clamp(eigen_entry_steps / entries, eigen_steps, 10 * eigen_steps);
  const double goal = entries > dear_entries ? dear_residual : residual_goal;
  for (int step = 1; allowance > 0 && !iteration.within(goal); ++step) {
    if (deadline.passed()) return {};
    iteration.step();
    allowance -= matrix.factored() ? factor_step_cost : 1;
    if (step % steps_per_refresh == 0 || iteration.within(goal)) iteration.refresh();
    if (step % steps_per_refresh == 0) {
      matrix.factor_if_smooth(iteration.vector(), iteration.quotient(), random, deadline);
    }
  }
  iteration.refresh();
  Fiedler fiedler{order_by_entry(matrix.unscaled(iteration.vector()))};
  // A symmetric matrix has an eigenvalue within the residual of any Rayleigh quotient.
  const double error = iteration.residual() + rounding_residual;
  if (iteration.within(std::max(2 * goal, converged_residual)) &&
      iteration.quotient() >= least_eigenvalue) {
    fiedler.eigenvalue_floor = (iteration.quotient() - error) * matrix.scale();
  }
  return fiedler;
}

}  // namespace spinodal
