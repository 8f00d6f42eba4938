// The q-state Potts model at a fixed temperature, exactly. The kernel of the searches skips
// sleeping nodes and communities without a link, which suits an optimiser and biases a sampler.
#pragma once

#include "model/community_totals.hpp"
#include "tasks/task.hpp"

namespace spinodal {

/// A Markov chain over the spins 0 to q - 1. It leaves unchanged the distribution that weighs each
/// state within the system's limits by exp(-H / T).
class BoltzmannChain {
 public:
  /// The spins must be below `spin_count` and within the limits. The system must outlive it.
  BoltzmannChain(const SpinSystem& system, Labels spins, Label spin_count);

  /// Visits every node once, at a cost of about its degree however many spins there are.
  void sweep(double temperature, Task& task);

  [[nodiscard]] const Labels& spins() const { return spins_; }

 private:
  struct Offer {
    Label label;
    double gain;
    double weight;  ///< How many labels it stands for, and later that times its Boltzmann factor.
  };

  void list_offers(NodeId node, Random& random);
  [[nodiscard]] const Offer& choose(double beta, Random& random);

  const SpinSystem& system_;
  Labels spins_;
  CommunityTotals<> totals_;
  Buffer<Offer> offers_;  ///< To the spin being visited.
};

}  // namespace spinodal
