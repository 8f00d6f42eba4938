#include "analysis/sample/votes.hpp"

#include <ranges>
#include <utility>

namespace spinodal::sampling {
namespace {

Labels match_spins(std::span<const Label> spins, Label spin_count, const Members& reference) {
  std::vector<std::pair<Label, Label>> pairs;
  Labels shared;
  Tally tally(spin_count);
  for (Label community = 0; community < reference.label_count(); ++community, tally.clear()) {
    for (const NodeId node : reference.of(community)) tally.add(spins[node]);
    for (const Label spin : tally.seen()) {
      pairs.emplace_back(spin, community);
      shared.push_back(static_cast<Label>(tally.votes(spin)));
    }
  }
  const Members by_shared(shared, label_bound(shared));
  Labels communities(spin_count, no_label);
  std::vector<bool> taken(reference.label_count());
  for (const NodeId pair : by_shared.all() | std::views::reverse) {
    const auto [spin, community] = pairs[pair];
    if (communities[spin] != no_label || taken[community]) continue;
    communities[spin] = community;
    taken[community] = true;
  }
  return communities;
}

}  // namespace

Votes::Votes(Partitions samples, Label spin_count, const Pieces& reference)
    : samples_(std::move(samples)),
      community_count_(reference.count),
      communities_(samples_.size()) {
  const Members members(reference.labels, reference.count);
  parallel_for(samples_.size(), [&](std::size_t sample) {
    communities_[sample] = match_spins(samples_[sample], spin_count, members);
  });
}

Pieces majority_partition(const Partitions& samples, Label spin_count) {
  Pieces majority{Labels(samples.back().begin(), samples.back().end()), spin_count};
  // One sample is a noisy guide, so the samples are matched again with their first majority.
  for (int pass = 0; pass < 2; ++pass) {
    Votes(samples, spin_count, majority)
        .poll(0, samples.size(), [&](std::size_t node, const Tally& tally) {
          if (!tally.seen().empty())
            majority.labels[node] = tally.winner([](Label) { return true; });
        });
  }
  majority.count = compact_labels(majority.labels, spin_count);
  return majority;
}

}  // namespace spinodal::sampling
