// The q-state Potts model at a fixed temperature, exactly: the chance of each spin at one node,
// given all the others, and the sweep that draws from it.
#pragma once

#include <span>
#include <vector>

#include "graph/labels.hpp"
#include "model/hamiltonian.hpp"
#include "tasks/random.hpp"

namespace spinodal::sampling {

/// The distribution that weighs a state by exp(-H / T) and by a prior.
struct Ensemble {
  Hamiltonian hamiltonian;
  double temperature = 1;
  /// Without it every state has the same prior, which favours communities of equal size. With it
  /// every list of sizes has, and a node joins a spin in proportion to its size plus one.
  bool size_prior = false;
};

/// A spin for each node, and the totals of each spin.
struct Configuration {
  Configuration(const Hamiltonian& hamiltonian, Labels start, Label spin_count);

  void move(const Hamiltonian& hamiltonian, NodeId node, Label spin);
  [[nodiscard]] Label spin_count() const { return static_cast<Label>(sizes.size()); }

  Labels spins;
  Buffer<double> masses;
  std::vector<NodeId> sizes;
};

/// Works out the conditional distribution of a node's spin in about as many steps as it has links.
class Conditional {
 public:
  struct Choice {
    Label spin;
    double gain;    ///< What the energy falls by when the node joins.
    double weight;  ///< In proportion to its chance.
  };

  explicit Conditional(Label spin_count);

  /// Where spins are many, two random ones stand for all to which the node has no link, so a spin
  /// may be listed twice. Valid until the next call.
  std::span<const Choice> choices(const Ensemble& ensemble, const Configuration& state, NodeId node,
                                  double temperature, Random& random);
  /// The sum of their weights.
  [[nodiscard]] double total() const { return total_; }

  /// Draws the spin of every node in turn.
  void sweep(const Ensemble& ensemble, Configuration& state, double temperature, Random& random);

 private:
  std::size_t list_all(const Ensemble& ensemble, const Configuration& state, NodeId node);
  std::size_t list_linked(const Ensemble& ensemble, const Configuration& state, NodeId node,
                          Random& random);

  std::vector<Choice> choices_;
  Labels places_;  ///< Of each spin among the choices, while they are listed; else no_label.
  double total_ = 0;
};

}  // namespace spinodal::sampling
