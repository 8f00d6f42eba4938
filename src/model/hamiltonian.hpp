// The Hamiltonian of Reichardt and Bornholdt, "Statistical mechanics of community detection"
// (2006). With M_c the masses of community c, and J the form that the null model's terms make,
//
//   H = offset - (link weight inside communities) + sum over communities of M_c' J M_c / 2
//
// With layers, each has terms of its own, and the coupling adds one more; see model/coupling.hpp.
#pragma once

#include <cstddef>
#include <memory>
#include <span>

#include "model/null_form.hpp"
#include "model/null_models.hpp"
#include "model/sparse_masses.hpp"

namespace spinodal {

/// The caller's word that it can do without Hamiltonian::masses().
inline constexpr struct WithLayers {
} with_layers;

class Hamiltonian {
 public:
  /// The graph must outlive it. Throws UsageError for a resolution that is negative or not finite,
  /// and for a graph with layers, so that no analysis takes them for one graph by mistake.
  Hamiltonian(const Graph& graph, const Model& model);
  /// The graph may have layers.
  Hamiltonian(const Graph& graph, const Model& model, WithLayers /*tag*/);
  /// The graph gives the links, and nothing else. Links that no term was made from add no mass.
  Hamiltonian(const Graph& graph, std::vector<NullTerm> terms);

  [[nodiscard]] const Graph& graph() const { return *graph_; }
  [[nodiscard]] const NullForm& form() const { return form_; }
  /// form().width() numbers for each node. A node that has links has some mass. With layers there
  /// are none, and layer_masses() takes their place.
  [[nodiscard]] std::span<const double> masses() const { return *masses_; }
  [[nodiscard]] const std::shared_ptr<const Buffer<double>>& shared_masses() const {
    return masses_;
  }
  [[nodiscard]] const double* mass(NodeId node) const {
    return masses_->data() + node * form_.width();
  }
  /// Null without layers.
  [[nodiscard]] const SparseMasses* layer_masses() const { return layer_masses_.get(); }
  /// What a coupled pair gains: 0 without layers, and where the coupling is infinite.
  [[nodiscard]] double coupling() const { return coupling_; }
  /// Whether the coupling is infinite. A partition must then keep each node's copies together.
  [[nodiscard]] bool ties_copies() const { return ties_copies_; }
  [[nodiscard]] std::span<const double> total_mass() const { return total_mass_; }
  /// The part of H that no partition changes: loops, and the nodes' refunds.
  [[nodiscard]] double offset() const { return offset_; }
  /// What M' J M / 2 charges for the node's pair with itself, in terms that expect no loops.
  [[nodiscard]] double refund(NodeId node) const {
    if (layer_masses_) return layer_masses_->of(node).expected_within(loopless_) / 2;
    return loopless_.expected(mass(node), mass(node)) / 2;
  }
  [[nodiscard]] bool has_refunds() const { return has_refunds_; }
  /// m, or m+ + m- when signed, and all couplings. Under the configuration model Q = -H /
  /// total_weight().
  [[nodiscard]] double total_weight() const { return total_weight_; }

  /// Labels must be below the node count.
  [[nodiscard]] double energy(std::span<const Label> labels) const;

 private:
  /// Returns the masses of each new row.
  std::vector<Buffer<double>> add_rows(std::vector<NullTerm> terms);
  void set_terms(std::vector<NullTerm> terms);
  void set_layer_terms(const Model& model);
  void complete();

  const Graph* graph_;
  NullForm form_;
  NullForm loopless_;  ///< With zeros in the rows of terms that expect loops.
  std::shared_ptr<const Buffer<double>> masses_;
  std::shared_ptr<const SparseMasses> layer_masses_;
  std::vector<double> total_mass_;
  double coupling_ = 0;
  bool ties_copies_ = false;
  bool has_refunds_ = false;
  double offset_ = 0;
  double total_weight_ = 0;
};

/// The masses of each community, `width` numbers apiece.
Buffer<double> community_masses(std::span<const double> masses, std::size_t width,
                                std::span<const Label> labels, Label label_count);
/// Those of all nodes together.
std::vector<double> sum_masses(std::span<const double> masses, std::size_t width);

/// The weight of all links. In `absolute_weight`, negative ones count by their size.
double net_weight(const Adjacency& links);
double absolute_weight(const Adjacency& links);

/// The two terms of H: the link weight inside communities, and what the null model expects there.
double inner_weight(const Adjacency& links, std::span<const Label> labels);
double expected_weight(std::span<const double> masses, const NullForm& form,
                       std::span<const Label> labels);

}  // namespace spinodal
