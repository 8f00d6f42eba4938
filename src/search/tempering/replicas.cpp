#include "search/tempering/replicas.hpp"

#include "moves/boltzmann.hpp"

namespace spinodal {

Replicas::Replicas(const SpinSystem& system, Label spin_count, std::span<const State> starts,
                   const LadderShape& shape)
    : system_(system), spin_count_(spin_count), ladder_(shape) {
  for (std::size_t replica = 0; replica < ladder_.size(); ++replica) {
    spins_.push_back(starts[replica % starts.size()].spins);
  }
}

Labels Replicas::advanced(std::size_t rung, unsigned sweeps, Task& task) const {
  BoltzmannChain chain(system_, on(rung), spin_count_);
  for (unsigned sweep = 0; sweep < sweeps; ++sweep) chain.sweep(ladder_.temperature(rung), task);
  return chain.spins();
}

void Replicas::exchange(std::span<State> states, Random& random) {
  std::vector<double> energies(ladder_.size());
  for (std::size_t rung = 0; rung < ladder_.size(); ++rung) {
    energies[ladder_.replica_on(rung)] = states[rung].energy;
    spins_[ladder_.replica_on(rung)] = std::move(states[rung].spins);
  }
  ladder_.exchange(energies, random);
}

}  // namespace spinodal
