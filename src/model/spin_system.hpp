#pragma once

#include <memory>
#include <span>

#include "graph/labels.hpp"
#include "graph/subgraph.hpp"
#include "model/hamiltonian.hpp"

namespace spinodal {

/// What a search works on: the Hamiltonian over a graph's nodes, over blocks of them, or over a
/// region. Each has the same form, and energies within one differ as the true energies do.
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
    return masses_.data() + node * coupling_.width;
  }
  /// Whether two sets of nodes can gain by joining though no positive link runs between them, or
  /// lose more than the null model's charge.
  [[nodiscard]] bool frustrated() const { return frustrated_; }
  /// A pass over the system costs about this many steps.
  [[nodiscard]] std::size_t cost() const { return links().entry_count() + std::size_t{4} * size(); }

  /// H, but for a constant. Spins must be below size().
  [[nodiscard]] double energy(std::span<const Label> spins) const {
    return potts_energy(links(), masses_, coupling_, spins);
  }

  /// The system with one spin for each block.
  [[nodiscard]] SpinSystem contracted(std::span<const Label> blocks, Label block_count) const;
  /// The system on one part of its nodes, for moves that stay within that part.
  [[nodiscard]] SpinSystem region(const Subgraphs& parts, Label part) const;

 private:
  SpinSystem(const SpinSystem& parent, Adjacency links);

  std::shared_ptr<const Adjacency> links_;
  Coupling coupling_;
  Buffer<double> masses_;
  bool frustrated_;
};

}  // namespace spinodal
