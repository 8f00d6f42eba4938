#include "cuts/blocks.hpp"

#include <cmath>
#include <unordered_map>
#include <utility>

namespace spinodal {
namespace {

/// A second round makes tighter blocks, which matters only once they are large.
constexpr NodeId most_nodes_gathered_twice = 100'000;
constexpr std::size_t joins_per_check = 1024;

/// A block is named after the node that it started as, and stays in that node's region.
class BlockGatherer {
 public:
  BlockGatherer(const CutProblem& problem, std::span<const Label> regions, double most_mass)
      : problem_(problem),
        regions_(regions),
        most_mass_(most_mass),
        labels_(singletons(problem.node_count())),
        favourites_(problem.node_count(), no_label),
        blocks_(problem.node_count()) {
    for (NodeId node = 0; node < problem.node_count(); ++node) {
      blocks_[node] = {.mass = problem.mass(node), .size = 1, .region = regions[node]};
    }
  }

  void join_best_neighbour(NodeId node) {
    Label best = labels_[node];
    leave(node);
    linked_.clear();
    problem_.links().for_each_link(node, [&](NodeId other, double weight) {
      Block& block = blocks_[labels_[other]];
      if (block.weight == 0) linked_.push_back(labels_[other]);
      block.weight += weight;
    });
    double best_pull = 0;
    double most_weight = 0;
    for (const Label label : linked_) {
      const double weight = std::exchange(blocks_[label].weight, 0);
      if (weight > most_weight) {
        most_weight = weight;
        favourites_[node] = label;
      }
      if (!fits(node, label)) continue;
      const double pull = weight / std::sqrt(blocks_[label].mass + problem_.mass(node));
      if (pull > best_pull) {
        best_pull = pull;
        best = label;
      }
    }
    enter(node, best);
  }

  /// The leaves of a hub find its block full, and isolated nodes find none. They join each other.
  void join_lone_nodes() {
    std::unordered_map<std::uint64_t, Label> open_blocks;
    for (NodeId node = 0; node < problem_.node_count(); ++node) {
      if (blocks_[labels_[node]].size > 1 || problem_.mass(node) > most_mass_ / 2) continue;
      const std::uint64_t kind = std::uint64_t{regions_[node]} << 32 | favourites_[node];
      const auto [open, first] = open_blocks.try_emplace(kind, labels_[node]);
      if (first || !fits(node, open->second)) {
        open->second = labels_[node];
      } else {
        leave(node);
        enter(node, open->second);
      }
    }
  }

  Pieces into_pieces() && {
    const Label count = compact_labels(labels_);
    return {std::move(labels_), count};
  }

 private:
  struct Block {
    double mass = 0;
    double weight = 0;  ///< To the node at hand.
    NodeId size = 0;
    Label region = 0;
  };

  [[nodiscard]] bool fits(NodeId node, Label label) const {
    const Block& block = blocks_[label];
    return block.region == regions_[node] && block.mass + problem_.mass(node) <= most_mass_;
  }
  void leave(NodeId node) {
    blocks_[labels_[node]].mass -= problem_.mass(node);
    --blocks_[labels_[node]].size;
  }
  void enter(NodeId node, Label label) {
    labels_[node] = label;
    blocks_[label].mass += problem_.mass(node);
    ++blocks_[label].size;
  }

  const CutProblem& problem_;
  std::span<const Label> regions_;
  double most_mass_;
  Labels labels_;
  Labels favourites_;
  std::vector<Block> blocks_;
  std::vector<Label> linked_;
};

/// Shuffled, but in runs of nearby nodes, whose rows share the cache.
Labels gathering_order(NodeId node_count, Random& random) {
  constexpr std::size_t run_length = 256;
  Labels runs = singletons(static_cast<NodeId>((node_count + run_length - 1) / run_length));
  random.shuffle(runs);
  Labels order;
  order.reserve(node_count);
  for (const std::size_t run : runs) {
    const std::size_t length = std::min(run_length, node_count - run * run_length);
    for (std::size_t step = 0; step < length; ++step) {
      order.push_back(static_cast<NodeId>(run * run_length + step));
    }
    std::span<NodeId> added = std::span(order).last(length);
    random.shuffle(added);
  }
  return order;
}

}  // namespace

Pieces gather_cut_blocks(const CutProblem& problem, std::span<const Label> regions, Random& random,
                         const Deadline& deadline) {
  const double mean_mass = problem.total_mass() / problem.node_count();
  BlockGatherer gatherer(problem, regions, mean_mass * (4 + 6 * random.uniform()));
  const Labels order = gathering_order(problem.node_count(), random);
  const int rounds = order.size() <= most_nodes_gathered_twice ? 2 : 1;
  for (int round = 0; round < rounds; ++round) {
    for (std::size_t turn = 0; turn < order.size(); ++turn) {
      if (turn % joins_per_check == 0 && deadline.passed()) return {};
      gatherer.join_best_neighbour(order[turn]);
    }
  }
  gatherer.join_lone_nodes();
  return std::move(gatherer).into_pieces();
}

}  // namespace spinodal
