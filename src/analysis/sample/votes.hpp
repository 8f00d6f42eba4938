// Spins mean nothing from one sample to the next. Matched with the communities of one partition,
// each sample becomes a vote on every node.
#pragma once

#include <span>
#include <vector>

#include "analysis/sample/planted.hpp"
#include "tasks/parallel.hpp"

namespace spinodal::sampling {

/// Counts labels in time that follows those seen, however many there could be.
class Tally {
 public:
  explicit Tally(Label label_count) : votes_(label_count, 0) {}

  void add(Label label) {
    if (votes_[label]++ == 0) seen_.push_back(label);
  }
  void clear() {
    for (const Label label : seen_) votes_[label] = 0;
    seen_.clear();
  }
  [[nodiscard]] std::span<const Label> seen() const { return seen_; }
  [[nodiscard]] double votes(Label label) const { return votes_[label]; }

  /// Among the labels that pass the test; no_label if none does.
  template <class Test>
  [[nodiscard]] Label winner(Test test) const {
    Label best = no_label;
    for (const Label label : seen_) {
      if (test(label) && (best == no_label || votes_[label] > votes_[best])) best = label;
    }
    return best;
  }

 private:
  std::vector<std::uint32_t> votes_;
  std::vector<Label> seen_;
};

class Votes {
 public:
  /// Matches the spins of each sample one to one with the communities, the pairs that share most
  /// nodes first. The samples must outlive it.
  Votes(Partitions samples, Label spin_count, const Pieces& reference);

  [[nodiscard]] std::size_t sample_count() const { return samples_.size(); }
  [[nodiscard]] Label community_count() const { return community_count_; }
  /// The community that a spin of that sample stands for, or no_label.
  [[nodiscard]] Label community(std::size_t sample, Label spin) const {
    return communities_[sample][spin];
  }

  /// Calls visit(node, tally), from several threads, with each node's votes from `count` samples.
  template <class Visit>
  void poll(std::size_t first, std::size_t count, Visit visit) const {
    constexpr std::size_t nodes_per_task = 256;
    PerThread<Tally> tallies;
    parallel_ranges(samples_[0].size(), nodes_per_task, [&](std::size_t begin, std::size_t end) {
      Tally& tally = tallies.local(community_count_);
      for (std::size_t node = begin; node < end; ++node, tally.clear()) {
        for (std::size_t sample = first; sample < first + count; ++sample) {
          const Label label = community(sample, samples_[sample][node]);
          if (label != no_label) tally.add(label);
        }
        visit(node, tally);
      }
    });
  }

 private:
  Partitions samples_;
  Label community_count_;
  std::vector<Labels> communities_;
};

/// Each node in the community where most samples put it, with no partition to go by.
Pieces majority_partition(const Partitions& samples, Label spin_count);

}  // namespace spinodal::sampling
