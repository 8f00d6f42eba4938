#include "cuts/quench.hpp"

#include <cmath>
#include <tuple>

#include "cuts/walk.hpp"

namespace spinodal {
namespace {

constexpr int most_quench_passes = 12;

/// The nodes of each side that have not flipped, by gain plus the worth of their mass.
class FlipQueues {
 public:
  explicit FlipQueues(const CutWalk& walk) : walk_(walk), stamps_(walk.problem().node_count(), 0) {
    const Side light = walk.totals().lighter_side();
    worths_[opposite(light)] = walk.problem().worth_of_mass(walk.totals());
    worths_[light] = -worths_[opposite(light)];
    for (NodeId node = 0; node < stamps_.size(); ++node) enter(node);
    for (auto& heap : heaps_) std::make_heap(heap.begin(), heap.end());
  }

  /// Of the two sides' first nodes, the one that leaves the better cut. no_node when none is left.
  NodeId take() {
    NodeId node = first(0);
    const NodeId rival = first(1);
    if (node == no_node || (rival != no_node && walk_.cost_after(rival) < walk_.cost_after(node))) {
      node = rival;
    }
    if (node != no_node) stamps_[node] = taken;
    return node;
  }

  void update(NodeId node) {
    if (stamps_[node] == taken) return;
    stamps_[node] = ++clock_;
    std::vector<Entry>& heap = enter(node);
    std::push_heap(heap.begin(), heap.end());
  }

 private:
  static constexpr std::uint32_t taken = std::numeric_limits<std::uint32_t>::max();

  /// Ties go to the node touched last, which keeps a run of flips in one place. No two entries
  /// are equal, so every standard library pops them in the same order.
  struct Entry {
    double promise;
    std::uint32_t stamp;
    NodeId node;

    bool operator<(const Entry& other) const {
      return std::tie(promise, stamp, node) < std::tie(other.promise, other.stamp, other.node);
    }
  };

  std::vector<Entry>& enter(NodeId node) {
    const Side side = walk_.side(node);
    const double promise = walk_.gain(node) + worths_[side] * walk_.problem().mass(node);
    heaps_[side].push_back({promise, stamps_[node], node});
    return heaps_[side];
  }

  NodeId first(Side side) {
    std::vector<Entry>& heap = heaps_[side];
    while (!heap.empty() && heap.front().stamp != stamps_[heap.front().node]) {
      std::pop_heap(heap.begin(), heap.end());
      heap.pop_back();
    }
    return heap.empty() ? no_node : heap.front().node;
  }

  const CutWalk& walk_;
  std::array<double, 2> worths_{};
  std::array<std::vector<Entry>, 2> heaps_;
  std::vector<std::uint32_t> stamps_;
  std::uint32_t clock_ = 0;
};

/// Returns whether it found a better cut.
bool quench_pass(CutWalk& walk) {
  const CutRank before = walk.rank();
  const double patience = 10 + 2 * std::sqrt(walk.problem().node_count());
  FlipQueues queues(walk);
  for (int fruitless = 0; fruitless < patience;) {
    const NodeId node = queues.take();
    if (node == no_node) break;
    fruitless = walk.flip(node) ? 0 : fruitless + 1;
    for (const NodeId other : walk.problem().links().neighbours(node)) queues.update(other);
  }
  walk.return_to_best();
  return walk.rank() < before;
}

}  // namespace

Cut quench_cut(const CutProblem& problem, Cut start, const Deadline& deadline) {
  if (deadline.passed()) return start;
  CutWalk walk(problem, start);
  start.rank = walk.rank();
  int passes = 0;
  while (passes < most_quench_passes && !deadline.passed() && quench_pass(walk)) ++passes;
  if (passes > 0) keep_better(start, walk.best());
  return start;
}

}  // namespace spinodal
