// The q-state Potts model at a fixed temperature, exactly. The kernel of the searches skips
// sleeping nodes and communities without a link, which suits an optimiser and biases a sampler.
#pragma once

#include "model/community_totals.hpp"
#include "tasks/task.hpp"

namespace spinodal {

/// A Markov chain over the spins 0 to q - 1. It leaves unchanged the distribution that weighs each
/// state within the system's limits by exp(-H / T) and by its prior.
class BoltzmannChain {
 public:
  /// What is equally likely beforehand: every state, which favours communities of equal size, or
  /// every list of sizes. Then a node joins a spin in proportion to its size plus one.
  enum class Prior { states, sizes };

  struct Offer {
    Label label;
    double gain = 0;
    double weight = 0;  ///< In proportion to its chance.
  };

  /// The spins must be below `spin_count` and within the limits. The system must outlive it.
  BoltzmannChain(const SpinSystem& system, Labels spins, Label spin_count,
                 Prior prior = Prior::states);

  /// Visits every node once, at a cost of about its degree however many spins there are.
  void sweep(double temperature, Task& task);
  /// Lists the offers to one node, perhaps a label twice, and returns the sum of their weights.
  double weigh_offers(NodeId node, double temperature, Random& random);

  [[nodiscard]] std::span<const Offer> offers() const { return offers_; }
  [[nodiscard]] const Labels& spins() const { return spins_; }

 private:
  void list_offers(NodeId node, Random& random);

  const SpinSystem& system_;
  Labels spins_;
  CommunityTotals<> totals_;
  Buffer<Offer> offers_;
  NodeId counted_;  ///< What a member adds to its label's prior weight: 1 or 0.
  std::vector<NodeId> priors_;
};

}  // namespace spinodal
