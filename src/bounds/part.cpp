#include "bounds/part.hpp"

#include <algorithm>

#include "graph/contract.hpp"
#include "model/hamiltonian.hpp"

namespace spinodal::bounds {

std::vector<double> PairTable::positive_sums() const {
  std::vector<double> sums(size_);
  for (NodeId node = 0; node < size_; ++node) {
    for (const double cell : row(node)) sums[node] += std::max(cell, 0.0);
  }
  return sums;
}

// Nodes join one by one. Squaring each community's masses would charge a node for itself, and
// taking that back could cost more digits than the allowance for rounding covers.
double Part::value(std::span<const Label> labels) const {
  const std::size_t width = form.width();
  std::vector<double> joined(label_bound(labels) * width);
  double charged = 0;
  for (NodeId node = 0; node < size(); ++node) {
    double* const community = &joined[labels[node] * width];
    charged += form.expected(mass(node), community);
    for (std::size_t row = 0; row < width; ++row) community[row] += mass(node)[row];
  }
  return inner_weight(links, labels) - charged;
}

double Part::trivial_bound() const {
  double total = 0;
  for_each_attraction([&](NodeId, NodeId, double weight) { total += weight; });
  return total;
}

PairTable Part::weights() const {
  PairTable table(size());
  for (NodeId node = 0; node < size(); ++node) {
    for (NodeId other = 0; other < node; ++other) table.set(node, other, -expected(node, other));
    links.for_each_link(node, [&](NodeId other, double link) {
      if (other < node) table.set(node, other, table[node, other] + link);
    });
  }
  return table;
}

Part Part::contracted(const Pieces& blocks) const {
  return {contract(links, blocks.labels, blocks.count),
          community_masses(masses, form.width(), blocks.labels, blocks.count), form};
}

}  // namespace spinodal::bounds
