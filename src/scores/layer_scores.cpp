#include "scores/layer_scores.hpp"

#include "model/coupling.hpp"
#include "spinodal/errors.hpp"

namespace spinodal {

std::vector<CommunityWeight> expected_in_layers(const Hamiltonian& hamiltonian,
                                                std::span<const Label> labels, Label count) {
  const SparseMasses masses = hamiltonian.layer_masses()->summed(labels, count);
  const std::vector<double> totals = masses.totals();
  std::vector<CommunityWeight> expected(count);
  for (Label label = 0; label < count; ++label) {
    expected[label] = {masses.of(label).expected_within(hamiltonian.form()) / 2,
                       masses.of(label).expected_to_rest(hamiltonian.form(), totals.data())};
  }
  for (NodeId copy = 0; hamiltonian.has_refunds() && copy < labels.size(); ++copy) {
    expected[labels[copy]].inner -= hamiltonian.refund(copy);
  }
  const Layers& layers = *hamiltonian.graph().layers();
  for (NodeId node = 0; node < layers.node_count(); ++node) {
    tally_pairs(layers, node, labels, [&](Label label, double inside, double leaving) {
      if (leaving > 0 && hamiltonian.ties_copies()) {
        throw UsageError(
            "the partition puts copies of a node in different communities, which --coupling inf "
            "forbids");
      }
      expected[label].inner -= hamiltonian.coupling() * inside;
      expected[label].cut -= hamiltonian.coupling() * leaving;
    });
  }
  return expected;
}

}  // namespace spinodal
