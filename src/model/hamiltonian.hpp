// The Reichardt-Bornholdt Hamiltonian. Every null model is a symmetric bilinear form J on a short
// vector of node masses, and masses add, so one formula holds for nodes, blocks and communities:
//
//   H = offset - (link weight inside communities) + sum over communities of M_c' J M_c / 2
#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <span>

#include "spinodal/graph.hpp"
#include "spinodal/model.hpp"

namespace spinodal {

/// The form J.
struct Coupling {
  static constexpr std::size_t max_width = 4;

  /// Masses for each node: 1 when plain, 2 when signed or with direction, 4 when both.
  std::size_t width = 1;
  /// Row i of J holds only factors[i], in column i ^ swap: `swap` pairs out-mass with in-mass.
  std::array<double, max_width> factors{};
  std::size_t swap = 0;

  /// Row `row` of J times the mass. Knowing that the width is 1 saves a load.
  template <std::size_t Width = max_width>
  [[nodiscard]] double charge(const double* mass, std::size_t row) const {
    return factors[row] * mass[Width == 1 ? 0 : row ^ swap];
  }

  /// The weight that the null model expects between two sets of nodes, times the resolution.
  [[nodiscard]] double expected(const double* first, const double* second) const {
    double sum = 0;
    for (std::size_t row = 0; row < width; ++row) sum += charge(first, row) * second[row];
    return sum;
  }
};

class Hamiltonian {
 public:
  /// The graph must outlive it. Throws UsageError for a resolution that is negative or not finite.
  Hamiltonian(const Graph& graph, const Model& model);

  [[nodiscard]] const Graph& graph() const { return *graph_; }
  [[nodiscard]] const Coupling& coupling() const { return coupling_; }
  /// coupling().width numbers for each node.
  [[nodiscard]] std::span<const double> masses() const { return *masses_; }
  [[nodiscard]] const std::shared_ptr<const Buffer<double>>& shared_masses() const {
    return masses_;
  }
  [[nodiscard]] const double* mass(NodeId node) const {
    return masses_->data() + node * coupling_.width;
  }
  /// The part of H that no partition changes: loops, and a node's pair with itself.
  [[nodiscard]] double offset() const { return offset_; }
  /// m, or m+ + m- when signed. Under the configuration model Q = -H / total_weight().
  [[nodiscard]] double total_weight() const { return total_weight_; }

  /// Labels must be below the node count.
  [[nodiscard]] double energy(std::span<const Label> labels) const;

 private:
  const Graph* graph_;
  Coupling coupling_;
  std::shared_ptr<const Buffer<double>> masses_;
  double offset_ = 0;
  double total_weight_ = 0;
};

/// The masses of each community, `width` numbers apiece.
Buffer<double> community_masses(std::span<const double> masses, std::size_t width,
                                std::span<const Label> labels, Label label_count);

/// The two terms of H: the link weight inside communities, and what the null model expects there.
double inner_weight(const Adjacency& links, std::span<const Label> labels);
double expected_weight(std::span<const double> masses, const Coupling& coupling,
                       std::span<const Label> labels);

}  // namespace spinodal
