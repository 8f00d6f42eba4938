#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "spinodal/graph.hpp"

namespace spinodal {

/// How alike two partitions are. Information is in nats.
struct Agreement {
  std::size_t nodes = 0;  ///< Those that both partitions label; the rest are left out.
  double entropy_first = 0;
  double entropy_second = 0;
  double first_given_second = 0;  ///< Conditional entropy.
  double second_given_first = 0;
  double mutual_information = 0;
  double nmi = 0;  ///< Mutual information over the arithmetic mean of the entropies.
  double ami = 0;  ///< The same, less its exact expectation when the nodes are shuffled.
  double vi = 0;   ///< Variation of information.
  double ari = 0;  ///< Adjusted Rand index.
  /// Jensen-Shannon divergence between the shares of nodes in the largest, second largest, ...
  /// community of each.
  double size_divergence = 0;
};

/// Both label the same nodes, with any labels, and no_label for a node that one of them lacks.
/// Equal partitions have NMI, AMI and ARI 1, also where the formulas give 0/0.
/// Throws InputError when the lengths differ or no node has both labels.
Agreement agreement(std::span<const Label> first, std::span<const Label> second);

struct PairAgreement : Agreement {
  std::size_t first = 0;
  std::size_t second = 0;
};

/// For each pair of the partitions, in the order (0, 1), (0, 2), ..., (1, 2), ...
std::vector<PairAgreement> pairwise_agreement(std::span<const Partition> partitions);

}  // namespace spinodal
