#pragma once

#include <limits>
#include <memory>
#include <span>
#include <tuple>
#include <vector>

#include "graph/components.hpp"
#include "graph/contract.hpp"
#include "graph/labels.hpp"
#include "model/hamiltonian.hpp"
#include "model/limits.hpp"

namespace spinodal {

/// A community for each spin of a system.
struct State {
  Labels spins{};
  /// H, or infinity if the spins break the system's limits.
  double energy = std::numeric_limits<double>::infinity();

  /// For sending it to other ranks.
  static auto fields(auto& self) { return std::tie(self.spins, self.energy); }
};

/// What a search works on: the Hamiltonian over a graph's nodes, or over blocks of them. Each has
/// the same form, and gives a partition the same energy. Copies share the arrays.
///
/// Only this class and the kernels in moves/ know how links are stored. The solvers do not.
class SpinSystem {
 public:
  /// The Hamiltonian's graph must outlive it. Each node or copy is a spin, except that copies which
  /// are tied make one, as blocks_of_nodes numbers them.
  explicit SpinSystem(const Hamiltonian& hamiltonian);

  [[nodiscard]] NodeId size() const { return links_->node_count(); }
  /// Each link counts at both of its ends.
  [[nodiscard]] std::size_t link_ends() const { return links_->entry_count(); }
  /// A pass over the system takes about this many steps.
  [[nodiscard]] std::size_t cost() const { return link_ends() + std::size_t{4} * size(); }
  /// With negative links counted by their size.
  [[nodiscard]] double absolute_link_weight() const {
    return is_signed_ ? absolute_weight(*links_) : link_weight_;
  }
  /// Then links can repel, or the null model can attract.
  [[nodiscard]] bool is_signed() const { return is_signed_; }
  /// Signed links and no null model, as in correlation clustering.
  [[nodiscard]] bool is_glass() const { return is_signed_ && form_.is_zero(); }

  /// For kernels.
  [[nodiscard]] const Adjacency& links() const { return *links_; }
  /// Calls visit(neighbour, weight) for each link of the spin.
  template <class Visit>
  void for_each_link(NodeId spin, Visit&& visit) const {
    links_->for_each_link(spin, visit);
  }
  [[nodiscard]] std::size_t degree(NodeId spin) const { return links_->degree(spin); }
  /// The ends of links are numbered in the order of for_each_link, spin after spin.
  [[nodiscard]] std::size_t first_link_end(NodeId spin) const { return links_->offsets[spin]; }

  [[nodiscard]] const NullForm& form() const { return form_; }
  /// The masses that each spin has in mass(). A layered system has none there.
  [[nodiscard]] std::size_t width() const { return layered() ? 0 : form_.width(); }
  [[nodiscard]] bool layered() const { return layer_masses_ != nullptr; }
  /// For layered systems only.
  [[nodiscard]] const SparseMasses& layer_masses() const { return *layer_masses_; }
  /// Masses lie on a grid on which every sum of them is exact, in any order. So a community's mass
  /// never drifts, and threads that apply the same moves in different orders agree.
  [[nodiscard]] const double* mass(NodeId spin) const { return masses_->data() + spin * width(); }
  [[nodiscard]] std::span<const double> masses() const { return *masses_; }
  [[nodiscard]] const double* total_mass() const { return total_mass_.data(); }
  /// Whether they are whole numbers whose sum fits in 31 bits.
  [[nodiscard]] bool masses_are_counts() const { return masses_are_counts_; }

  [[nodiscard]] bool constrained() const { return loads_ != nullptr; }
  /// These three are for constrained systems only.
  [[nodiscard]] const Limits& limits() const { return limits_; }
  [[nodiscard]] std::span<const Load> loads() const { return *loads_; }
  [[nodiscard]] Buffer<Load> community_loads(std::span<const Label> spins, Label label_count) const;

  /// Spins must be below size(), here and in the next three.
  [[nodiscard]] bool allows(std::span<const Label> spins) const {
    return !constrained() || limits_.hold_for(community_loads(spins, size()));
  }
  [[nodiscard]] double inner_weight(std::span<const Label> spins) const {
    return spinodal::inner_weight(*links_, spins);
  }
  [[nodiscard]] State evaluate(Labels spins) const;
  /// Parts what does as well apart, unless that breaks a limit: the connected pieces of each
  /// community or, where the null model can make those attract, only the spins without mass.
  [[nodiscard]] State split_communities(Labels spins) const;

  /// The connected pieces of the sets with one label; any labels will do.
  [[nodiscard]] Pieces pieces(std::span<const Label> labels) const {
    return connected_pieces(*links_, labels);
  }
  /// The spins that are best off alone whatever the others do: those without links, unless the
  /// null model or limits give them a reason to join.
  [[nodiscard]] Labels idle_spins() const;

  /// The system with one spin for each block.
  [[nodiscard]] SpinSystem contracted(const Pieces& blocks,
                                      Repeats repeats = Repeats::merged) const;
  /// With the null model's charge for positive links multiplied, as by a higher resolution.
  [[nodiscard]] SpinSystem sharpened(double factor) const;
  /// With further spins that have no mass. The links have a row for each spin, old and new. The
  /// result must be given loads, by which the moves tell that such a spin's community is not empty.
  [[nodiscard]] SpinSystem with_massless_spins(const Adjacency& further_links) const;
  [[nodiscard]] SpinSystem with_loads(Buffer<Load> loads) const;
  [[nodiscard]] SpinSystem with_limits(const Limits& limits) const;

 private:
  [[nodiscard]] double energy(std::span<const Label> spins, double inner) const;
  void set_layers(const Hamiltonian& hamiltonian);

  std::shared_ptr<const Adjacency> links_;
  double link_weight_;
  double offset_;  ///< The Hamiltonian's, less the link weight inside blocks.
  NullForm form_;
  std::shared_ptr<const Buffer<double>> masses_;
  std::shared_ptr<const SparseMasses> layer_masses_;
  std::vector<double> total_mass_;
  bool masses_are_counts_;
  bool is_signed_;
  std::shared_ptr<const Buffer<Load>> loads_;
  Limits limits_;
};

}  // namespace spinodal
