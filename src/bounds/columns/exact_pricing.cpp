// Branch and bound over the nodes, which are decided in or out one by one. There is a tree for each
// node, over the communities in which it is the strongest.
#include "bounds/columns/exact_pricing.hpp"

#include <algorithm>
#include <array>
#include <deque>

#include "bounds/columns/pricing_relaxation.hpp"
#include "tasks/parallel.hpp"

namespace spinodal::bounds {
namespace {

/// So many trees are searched side by side, whatever the number of threads.
constexpr std::size_t concurrent_trees = 8;
constexpr double tree_steps_between_pauses = 1e6;
/// Each level has its own couplings. A tree that needs more than this would never be finished.
constexpr std::size_t most_bytes_of_a_tree = std::size_t{64} << 20;

/// Searches in depth, and keeps its memory from one subproblem to the next.
class PricingTree {
 public:
  void start(const PricingRelaxation& whole, std::span<const NodeId> order, NodeId place) {
    std::vector<Side> sides(order.size(), Side::free);
    for (const NodeId stronger : order.first(place)) sides[stronger] = Side::out;
    sides[order[place]] = Side::in;
    root = place;
    descend(whole, sides);
  }

  [[nodiscard]] bool finished() const { return depth_ == 0; }

  /// Goes on until the next pause, or until it has a suspect.
  void advance() {
    while (!finished() && !suspect && steps < tree_steps_between_pauses) {
      Level& level = levels_[depth_ - 1];
      if (level.problem.is_decided()) {
        suspect = level.problem.members();
        std::ranges::sort(*suspect);
      } else if (level.children == 0) {
        --depth_;
      } else {
        if (--level.children == 0 && level.chosen) {
          Side& side = level.sides[*level.chosen];
          side = side == Side::in ? Side::out : Side::in;
        }
        descend(level.problem, level.sides);
      }
    }
  }

  NodeId root = 0;  ///< Its place in the order.
  /// A community whose profit is positive, or within rounding of that.
  std::optional<Community> suspect;
  double steps = 0;
  std::size_t bytes = 0;

 private:
  struct Level {
    PricingRelaxation problem;
    std::vector<Side> sides;
    std::optional<std::size_t> chosen;
    int children = 0;  ///< Still to visit.
  };

  void descend(const PricingRelaxation& parent, std::span<const Side> sides) {
    if (depth_ == levels_.size()) levels_.emplace_back();
    Level& level = levels_[depth_];
    bytes -= level.problem.bytes();
    level.problem.narrow(parent, sides);
    bytes += level.problem.bytes();
    steps += level.problem.tighten();
    if (level.problem.bound() <= 0) return;
    level.chosen = level.problem.decide(level.sides);
    level.children = level.chosen ? 2 : 1;
    ++depth_;
  }

  std::deque<Level> levels_;
  std::size_t depth_ = 0;
};

}  // namespace

ExactPricing::ExactPricing(const PricingProblem& problem)
    : problem_(problem), order_(singletons(problem.size())) {
  std::ranges::stable_sort(order_, std::greater(),
                           [&](NodeId node) { return problem.strengths[node]; });
}

Steps ExactPricing::search(std::vector<double> prices, std::vector<Community>& suspects) {
  const PricingRelaxation whole(problem_, prices);
  const NodeId size = problem_.size();
  const NodeId first_root = resume_at_;
  std::array<PricingTree, concurrent_trees> trees;
  for (NodeId started = 0; started < size || !std::ranges::all_of(trees, &PricingTree::finished);) {
    for (PricingTree& tree : trees) {
      if (tree.finished() && started < size)
        tree.start(whole, order_, (first_root + started++) % size);
    }
    parallel_for(trees.size(), [&](std::size_t tree) { trees[tree].advance(); });
    double steps = 0;
    bool refuted = false;
    for (PricingTree& tree : trees) {
      steps += std::exchange(tree.steps, 0.0);
      gave_up_ = gave_up_ || tree.bytes > most_bytes_of_a_tree;
      if (!tree.suspect) continue;
      suspects.push_back(std::move(*tree.suspect));
      if (!std::exchange(refuted, true)) resume_at_ = tree.root;
    }
    co_yield steps;
    if (refuted || gave_up_) break;
  }
}

}  // namespace spinodal::bounds
