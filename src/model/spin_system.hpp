#pragma once

#include <array>
#include <memory>
#include <span>

#include "graph/components.hpp"
#include "graph/contract.hpp"
#include "graph/labels.hpp"
#include "model/hamiltonian.hpp"
#include "model/limits.hpp"

namespace spinodal {

/// What a search works on: the Hamiltonian over a graph's nodes, or over blocks of them. Each has
/// the same form, and energies within one differ as the true energies do. Copies share the arrays.
class SpinSystem {
 public:
  /// The Hamiltonian's graph must outlive it.
  explicit SpinSystem(const Hamiltonian& hamiltonian);

  [[nodiscard]] NodeId size() const { return links_->node_count(); }
  [[nodiscard]] const Adjacency& links() const { return *links_; }
  [[nodiscard]] const Coupling& coupling() const { return coupling_; }
  /// Masses lie on a grid on which every sum of them is exact, in any order. So a community's mass
  /// never drifts, and threads that apply the same moves in different orders agree.
  [[nodiscard]] const double* mass(NodeId node) const {
    return masses_->data() + node * coupling_.width;
  }
  [[nodiscard]] std::span<const double> masses() const { return *masses_; }
  [[nodiscard]] const double* total_mass() const { return total_mass_.data(); }
  /// Whether they are whole numbers whose sum fits in 31 bits.
  [[nodiscard]] bool masses_are_counts() const { return masses_are_counts_; }
  /// Then links can repel, and sets of nodes with no link between them can attract.
  [[nodiscard]] bool is_signed() const { return is_signed_; }
  /// A pass over the system takes about this many steps.
  [[nodiscard]] std::size_t cost() const { return links().entry_count() + std::size_t{4} * size(); }

  [[nodiscard]] bool constrained() const { return loads_ != nullptr; }
  /// These three are for constrained systems only.
  [[nodiscard]] const Limits& limits() const { return limits_; }
  [[nodiscard]] std::span<const Load> loads() const { return *loads_; }
  [[nodiscard]] Buffer<Load> community_loads(std::span<const Label> spins, Label label_count) const;

  /// The spins that are best off alone whatever the others do: those without links, unless signs
  /// or limits give them a reason to join.
  [[nodiscard]] Labels idle_spins() const;

  /// Spins must be below size().
  [[nodiscard]] bool allows(std::span<const Label> spins) const {
    return !constrained() || limits_.hold_for(community_loads(spins, size()));
  }
  /// H, but for a constant.
  [[nodiscard]] double energy(std::span<const Label> spins) const {
    return expected(spins) - inner_weight(links(), spins);
  }
  [[nodiscard]] double expected(std::span<const Label> spins) const {
    return expected_weight(*masses_, coupling_, spins);
  }

  /// The system with one spin for each block.
  [[nodiscard]] SpinSystem contracted(const Pieces& blocks,
                                      Repeats repeats = Repeats::merged) const;
  /// With the null model's charge for positive links multiplied, as by a higher resolution.
  [[nodiscard]] SpinSystem sharpened(double factor) const;
  [[nodiscard]] SpinSystem with_loads(Buffer<Load> loads) const;
  [[nodiscard]] SpinSystem with_limits(const Limits& limits) const;

 private:
  std::shared_ptr<const Adjacency> links_;
  Coupling coupling_;
  std::shared_ptr<const Buffer<double>> masses_;
  std::array<double, Coupling::max_width> total_mass_{};
  bool masses_are_counts_;
  bool is_signed_;
  std::shared_ptr<const Buffer<Load>> loads_;
  Limits limits_;
};

}  // namespace spinodal
