// The q-state Potts model at a fixed temperature, exactly. The kernel of the searches skips
// sleeping nodes and communities without a link, which suits an optimiser and biases a sampler.
#pragma once

#include <vector>

#include "model/spin_system.hpp"
#include "tasks/drive.hpp"

namespace spinodal {

/// A Markov chain over the spins 0 to q - 1. It leaves unchanged the distribution that weighs each
/// state within the system's limits by exp(-H / T).
class BoltzmannChain {
 public:
  /// The spins must be below `spin_count` and within the limits. The system must outlive it.
  BoltzmannChain(const SpinSystem& system, Labels spins, Label spin_count);

  /// Visits every node once, at a cost of about its degree however many spins there are.
  void sweep(double temperature, Drive& drive);

  [[nodiscard]] const Labels& spins() const { return spins_; }

 private:
  struct Offer {
    Label label;
    double gain;
    double weight;  ///< How many labels it stands for, and later that times its Boltzmann factor.
  };

  void shift(NodeId node, Label label, int sign);
  void list_offers(NodeId node, Random& random);
  void drop_forbidden_offers(NodeId node);
  [[nodiscard]] Label choose(NodeId node, double beta, Random& random);

  const SpinSystem& system_;
  Labels spins_;
  Label spin_count_;
  Buffer<double> masses_;
  Buffer<Load> loads_;  ///< Empty unless the system is constrained.
  std::int64_t occupied_ = 0;

  std::vector<Offer> offers_;  ///< The first offer_count_ are those of the node being visited.
  std::size_t offer_count_ = 0;
  Labels places_;  ///< Of each label among the offers, while they are listed; else no_label.
};

}  // namespace spinodal
