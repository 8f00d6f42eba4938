// Scores of the contingency table of two partitions. The adjustment for chance is that of Vinh,
// Epps and Bailey (2010).
#include "spinodal/agreement.hpp"

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "graph/labels.hpp"
#include "spinodal/errors.hpp"
#include "tasks/parallel.hpp"

namespace spinodal {
namespace {

using GroupSizes = std::vector<NodeId>;

GroupSizes group_sizes(const Partition& numbered) {
  GroupSizes sizes(std::size_t{std::ranges::max(numbered)} + 1);
  for (const Label label : numbered) ++sizes[label];
  return sizes;
}

/// The cells of the contingency table that are not empty.
GroupSizes overlap_sizes(const Members& first, const Partition& second, std::size_t second_count) {
  GroupSizes overlaps;
  GroupSizes row(second_count);
  for (Label label = 0; label < first.label_count(); ++label) {
    for (const NodeId node : first.of(label)) ++row[second[node]];
    for (const NodeId node : first.of(label)) {
      if (row[second[node]] > 0) overlaps.push_back(std::exchange(row[second[node]], 0));
    }
  }
  return overlaps;
}

double entropy_term(double share) {
  return share > 0 ? -share * std::log(share) : 0;
}

double entropy_of_sizes(const GroupSizes& sizes, double nodes) {
  double entropy = 0;
  for (const NodeId size : sizes) entropy += entropy_term(size / nodes);
  return entropy;
}

double pairs_inside(const GroupSizes& sizes) {
  double pairs = 0;
  for (const double size : sizes) pairs += size * (size - 1) / 2;
  return pairs;
}

/// What a random set of `first` nodes and one of `second` add to the mutual information, on
/// average. Their overlap is hypergeometric; its terms are summed outwards from the mode, each
/// from the one before, until they are lost in rounding.
double expected_cell_information(double first, double second, double nodes) {
  constexpr double negligible = 1e-20;
  const double rest = nodes - first - second;
  const double mode = std::floor((first + 1) * (second + 1) / (nodes + 2));
  double total = 0;
  double information = 0;
  const auto add = [&](double overlap, double chance) {
    total += chance;
    if (overlap > 0) information += chance * overlap * std::log(nodes * overlap / (first * second));
  };
  const auto rise = [&](double overlap) {
    return (first - overlap) * (second - overlap) / ((overlap + 1) * (rest + overlap + 1));
  };
  double overlap = mode;
  for (double chance = 1; chance > negligible;) {
    add(overlap, chance);
    chance *= rise(overlap++);
  }
  overlap = mode;
  for (double chance = 1; chance > negligible && overlap > std::max(0.0, -rest);) {
    chance /= rise(--overlap);
    add(overlap, chance);
  }
  return information / (total * nodes);
}

struct SizeRun {
  double size = 0;
  double count = 0;
};

std::vector<SizeRun> size_runs(const GroupSizes& sorted) {
  std::vector<SizeRun> runs;
  for (const double size : sorted) {
    if (runs.empty() || runs.back().size != size) runs.push_back({size, 0});
    ++runs.back().count;
  }
  return runs;
}

/// n nodes allow under sqrt(2n) distinct sizes, so there are under 2n pairs of sizes to sum.
double expected_information(const GroupSizes& first, const GroupSizes& second, double nodes) {
  const std::vector<SizeRun> rows = size_runs(first);
  const std::vector<SizeRun> columns = size_runs(second);
  return parallel_sum(rows.size(), 32, [&](std::size_t begin, std::size_t end) {
    double sum = 0;
    for (const SizeRun& row : std::span(rows).subspan(begin, end - begin)) {
      for (const SizeRun& column : columns) {
        sum += row.count * column.count * expected_cell_information(row.size, column.size, nodes);
      }
    }
    return sum;
  });
}

double adjusted_rand(const GroupSizes& first, const GroupSizes& second, const GroupSizes& overlaps,
                     double nodes) {
  const double in_first = pairs_inside(first);
  const double in_second = pairs_inside(second);
  const double by_chance = in_first * in_second / (nodes * (nodes - 1) / 2);
  return (pairs_inside(overlaps) - by_chance) / ((in_first + in_second) / 2 - by_chance);
}

double divergence_of_sizes(const GroupSizes& first, const GroupSizes& second, double nodes) {
  double divergence = 0;
  for (std::size_t rank = 0; rank < std::max(first.size(), second.size()); ++rank) {
    const double one = rank < first.size() ? first[rank] / nodes : 0;
    const double other = rank < second.size() ? second[rank] / nodes : 0;
    divergence += entropy_term((one + other) / 2) - (entropy_term(one) + entropy_term(other)) / 2;
  }
  return std::max(0.0, divergence);
}

/// Both partitions cover every node and are numbered by size.
Agreement agreement_of_numbered(const Partition& first, const Partition& second) {
  const auto nodes = static_cast<double>(first.size());
  const GroupSizes rows = group_sizes(first);
  const GroupSizes columns = group_sizes(second);
  Agreement result{.nodes = first.size(),
                   .entropy_first = entropy_of_sizes(rows, nodes),
                   .entropy_second = entropy_of_sizes(columns, nodes)};
  if (first == second) {
    result.mutual_information = result.entropy_first;
    result.nmi = result.ami = result.ari = 1;
    return result;
  }
  const GroupSizes overlaps =
      overlap_sizes(Members(first, static_cast<Label>(rows.size())), second, columns.size());
  const double mean_entropy = (result.entropy_first + result.entropy_second) / 2;
  const double shared = std::clamp(2 * mean_entropy - entropy_of_sizes(overlaps, nodes), 0.0,
                                   std::min(result.entropy_first, result.entropy_second));
  const double by_chance = expected_information(rows, columns, nodes);
  result.mutual_information = shared;
  result.first_given_second = result.entropy_first - shared;
  result.second_given_first = result.entropy_second - shared;
  result.vi = result.first_given_second + result.second_given_first;
  result.nmi = shared / mean_entropy;
  result.ami = (shared - by_chance) / (mean_entropy - by_chance);
  result.ari = adjusted_rand(rows, columns, overlaps, nodes);
  result.size_divergence = divergence_of_sizes(rows, columns, nodes);
  return result;
}

}  // namespace

Agreement agreement(std::span<const Label> first, std::span<const Label> second) {
  if (first.size() != second.size()) throw InputError("the partitions differ in length");
  Partition shared_first;
  Partition shared_second;
  for (std::size_t node = 0; node < first.size(); ++node) {
    if (first[node] == no_label || second[node] == no_label) continue;
    shared_first.push_back(first[node]);
    shared_second.push_back(second[node]);
  }
  if (shared_first.empty()) throw InputError("the partitions have no node in common");
  return agreement_of_numbered(number_by_size(shared_first), number_by_size(shared_second));
}

std::vector<PairAgreement> pairwise_agreement(std::span<const Partition> partitions) {
  std::vector<PairAgreement> pairs;
  for (std::size_t first = 0; first < partitions.size(); ++first) {
    for (std::size_t second = first + 1; second < partitions.size(); ++second) {
      pairs.push_back({agreement(partitions[first], partitions[second]), first, second});
    }
  }
  return pairs;
}

}  // namespace spinodal
