#include "analysis/local/growth.hpp"

#include <cmath>
#include <cstdint>
#include <queue>
#include <tuple>

namespace spinodal {
namespace {

// Ties must not cycle on rounding.
constexpr double least_local_gain = 1e-10;
// Each step changes every gain a little. Queueing them all again would be quadratic, so a step is
// taken if it still gains this much of what it was queued with.
constexpr double fresh_enough = 0.95;
// Around a hub, all gains fade together and each would be queued hundreds of times. Past this
// allowance, a step need only still gain.
constexpr std::size_t free_requeues = 100'000;
constexpr std::size_t requeues_per_link = 2;

class Growth {
 public:
  Growth(Neighbourhood& community, std::size_t max_size)
      : community_(community), max_size_(max_size) {}

  /// Looks at every node afresh, then follows the gains. Returns whether any node moved.
  bool take_steps(const Deadline& deadline) {
    for (NodeId place = 0; place < community_.place_count(); ++place) offer(place);
    bool moved = false;
    while (!steps_.empty() && !deadline.passed()) {
      const Step step = steps_.top();
      steps_.pop();
      if (step.stamp != stamps_[step.place]) continue;
      const double fall = gain(step.place);
      if (fall == 0) continue;
      if (fall / step.gain < fresh_enough && requeues_left_ > 0) {
        --requeues_left_;
        offer(step.place);
        continue;
      }
      const std::span neighbours = community_.flip(step.place);
      requeues_left_ += requeues_per_link * neighbours.size();
      for (const NodeId place : neighbours) offer(place);
      moved = true;
    }
    return moved;
  }

  /// They go for good, which ends the search. Returns whether there were any.
  bool expel_cut_off() {
    const std::vector<NodeId> places = community_.cut_off();
    for (const NodeId place : places) {
      community_.fix(place);
      community_.flip(place);
    }
    return !places.empty();
  }

 private:
  struct Step {
    double gain;
    NodeId node;
    NodeId place;
    std::uint32_t stamp;

    bool operator<(const Step& other) const {
      return std::tie(gain, other.node) < std::tie(other.gain, node);
    }
  };

  /// What the energy falls by when the node joins or leaves, or 0 if it may not or should not.
  [[nodiscard]] double gain(NodeId place) const {
    const bool inside = community_[place].inside;
    if (!community_.is_free(place) || (!inside && community_.size() >= max_size_)) return 0;
    const double fall = inside ? -community_.affinity(place) : community_.affinity(place);
    return fall > least_local_gain * std::abs(community_[place].linked) ? fall : 0;
  }

  void offer(NodeId place) {
    stamps_.resize(community_.place_count());
    ++stamps_[place];
    const double fall = gain(place);
    if (fall > 0) steps_.push({fall, community_[place].node, place, stamps_[place]});
  }

  Neighbourhood& community_;
  std::size_t max_size_;
  std::size_t requeues_left_ = free_requeues;
  std::priority_queue<Step> steps_;
  std::vector<std::uint32_t> stamps_;  ///< Of each place's one live entry in the queue.
};

}  // namespace

void grow_at_resolution(Neighbourhood& community, std::size_t max_size, const Deadline& deadline) {
  Growth growth(community, max_size);
  while (growth.take_steps(deadline) || growth.expel_cut_off()) {
  }
}

}  // namespace spinodal
