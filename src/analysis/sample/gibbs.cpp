// The spins that a node has no link to are stood for by two drawn from the prior, of which its own
// is one if it is such a spin. That is still a Gibbs step, on a state extended by the two (as in
// algorithm 8 of Neal, "Markov chain sampling methods for Dirichlet process mixture models", 2000).
#include "analysis/sample/gibbs.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace spinodal::sampling {
namespace {

constexpr Label most_spins_listed_in_full = 8;
constexpr std::size_t stand_ins = 2;
/// A factor below exp(-this) is lost in rounding, even if it stands for 2^32 nodes.
constexpr double negligible_exponent = 60;

double prior_weight(const Ensemble& ensemble, const Configuration& state, NodeId node, Label spin) {
  return ensemble.size_prior ? state.sizes[spin] + (state.spins[node] == spin ? 0 : 1) : 1;
}

}  // namespace

Configuration::Configuration(const Hamiltonian& hamiltonian, Labels start, Label spin_count)
    : spins(std::move(start)),
      masses(community_masses(hamiltonian.masses(), hamiltonian.form().width(), spins, spin_count)),
      sizes(spin_count, 0) {
  for (const Label spin : spins) ++sizes[spin];
}

void Configuration::move(const Hamiltonian& hamiltonian, NodeId node, Label spin) {
  const std::size_t width = hamiltonian.form().width();
  for (std::size_t row = 0; row < width; ++row) {
    masses[spins[node] * width + row] -= hamiltonian.mass(node)[row];
    masses[spin * width + row] += hamiltonian.mass(node)[row];
  }
  --sizes[spins[node]];
  ++sizes[spin];
  spins[node] = spin;
}

Conditional::Conditional(Label spin_count)
    : choices_(spin_count + stand_ins), places_(spin_count, no_label) {}

/// Both lists leave each choice with its link weight as its gain, and with its prior weight.
inline std::size_t Conditional::list_all(const Ensemble& ensemble, const Configuration& state,
                                         NodeId node) {
  for (Label spin = 0; spin < state.spin_count(); ++spin) {
    choices_[spin] = {spin, 0, prior_weight(ensemble, state, node, spin)};
  }
  ensemble.hamiltonian.graph().links().for_each_link(
      node, [&](NodeId other, double weight) { choices_[state.spins[other]].gain += weight; });
  return state.spin_count();
}

inline std::size_t Conditional::list_linked(const Ensemble& ensemble, const Configuration& state,
                                            NodeId node, Random& random) {
  Label linked = 0;
  ensemble.hamiltonian.graph().links().for_each_link(node, [&](NodeId other, double weight) {
    const Label spin = state.spins[other];
    if (places_[spin] == no_label) {
      choices_[places_[spin] = linked++] = {spin, 0, prior_weight(ensemble, state, node, spin)};
    }
    choices_[places_[spin]].gain += weight;
  });
  // The prior has a ticket for each spin and, with sizes, one for each other node.
  const std::size_t others = ensemble.size_prior ? state.spins.size() - 1 : 0;
  const std::size_t tickets = others + state.spin_count();
  const auto draw_from_prior = [&] {
    const std::size_t ticket = random.below(tickets);
    return ticket < others ? state.spins[ticket + (ticket >= node ? 1 : 0)]
                           : static_cast<Label>(ticket - others);
  };
  std::size_t count = linked;
  for (std::size_t draw = 0; draw < stand_ins; ++draw) {
    const bool own = draw == 0 && places_[state.spins[node]] == no_label;
    const Label spin = own ? state.spins[node] : draw_from_prior();
    if (places_[spin] != no_label) continue;
    choices_[count++] = {spin, 0, static_cast<double>(tickets) / stand_ins};
  }
  for (Label place = 0; place < linked; ++place) places_[choices_[place].spin] = no_label;
  return count;
}

std::span<const Conditional::Choice> Conditional::choices(const Ensemble& ensemble,
                                                          const Configuration& state, NodeId node,
                                                          double temperature, Random& random) {
  const std::span listed(choices_.data(), state.spin_count() <= most_spins_listed_in_full
                                              ? list_all(ensemble, state, node)
                                              : list_linked(ensemble, state, node, random));
  const NullForm& form = ensemble.hamiltonian.form();
  const double* const mass = ensemble.hamiltonian.mass(node);
  const double with_itself = form.expected(mass, mass);
  double top = std::numeric_limits<double>::lowest();
  for (Choice& choice : listed) {
    choice.gain -= form.expected(mass, &state.masses[choice.spin * form.width()]) -
                   (choice.spin == state.spins[node] ? with_itself : 0);
    top = std::max(top, choice.gain);
  }
  double total = 0;
  for (Choice& choice : listed) {
    const double exponent = (top - choice.gain) / temperature;
    if (exponent > 0) choice.weight *= exponent < negligible_exponent ? std::exp(-exponent) : 0;
    total += choice.weight;
  }
  total_ = total;
  return listed;
}

void Conditional::sweep(const Ensemble& ensemble, Configuration& state, double temperature,
                        Random& random) {
  for (NodeId node = 0; node < state.spins.size(); ++node) {
    const std::span listed = choices(ensemble, state, node, temperature, random);
    const double mark = random.uniform() * total_;
    std::size_t chosen = 0;
    double below = 0;
    for (const Choice& choice : listed.first(listed.size() - 1)) {
      below += choice.weight;
      chosen += below <= mark ? 1 : 0;
    }
    const Label spin = listed[chosen].spin;
    if (spin != state.spins[node]) state.move(ensemble.hamiltonian, node, spin);
  }
}

}  // namespace spinodal::sampling
