#include "graph/contract.hpp"

#include <algorithm>
#include <numeric>

#include "tasks/parallel.hpp"

namespace spinodal {
namespace {

constexpr std::size_t entries_per_batch = 1 << 16;

/// The finished rows of consecutive blocks, end to end.
struct RowBatch {
  Buffer<NodeId> targets;
  Buffer<double> weights;
};

/// Adds up the links of one block after another.
class RowMerger {
 public:
  RowMerger(const Adjacency& links, std::span<const Label> blocks, Label block_count)
      : links_(links), blocks_(blocks), places_(block_count, 0) {}

  /// Merges the rows of blocks first to last - 1, and notes each one's length.
  RowBatch merge(const Members& members, Label first, Label last, std::size_t* lengths) {
    used_ = 0;
    for (Label block = first; block < last; ++block) {
      const std::size_t row = used_;
      for (const NodeId& node : members.of(block)) {
        look_ahead(&node, members.all());
        links_.weighted() ? add<true>(node, block, row) : add<false>(node, block, row);
      }
      for (std::size_t entry = row; entry < used_; ++entry) places_[targets_[entry]] = 0;
      lengths[block] = used_ - row;
    }
    RowBatch batch{Buffer<NodeId>(used_), Buffer<double>(used_)};
    std::copy_n(targets_.data(), used_, batch.targets.data());
    std::copy_n(weights_.data(), used_, batch.weights.data());
    return batch;
  }

 private:
  /// The members of a block lie anywhere in memory.
  void look_ahead(const NodeId* member, std::span<const NodeId> all) const {
    if (all.data() + all.size() - member <= 12) return;
    __builtin_prefetch(&links_.offsets[member[12]]);
    const std::size_t entry = links_.offsets[member[6]];
    __builtin_prefetch(links_.targets.data() + entry);
    __builtin_prefetch(links_.targets.data() + entry + 16);
    if (links_.weighted()) __builtin_prefetch(links_.weights.data() + entry);
  }

  /// Both loops are free of branches, since which links are inner or repeated is unpredictable.
  template <bool weighted>
  void add(NodeId node, Label block, std::size_t row) {
    const std::size_t begin = links_.offsets[node];
    const std::size_t end = links_.offsets[node + 1];
    if (targets_.size() <= used_ + (end - begin)) {
      targets_.resize(2 * (used_ + (end - begin)) + 1024);
      weights_.resize(targets_.size());
    }
    NodeId* const targets = targets_.data();
    double* const weights = weights_.data();
    std::size_t outer_end = used_;
    for (std::size_t entry = begin; entry < end; ++entry) {
      const Label other = blocks_[links_.targets[entry]];
      targets[outer_end] = other;
      if constexpr (weighted) weights[outer_end] = links_.weights[entry];
      outer_end += static_cast<std::size_t>(other != block);
    }
    std::size_t used = used_;
    for (std::size_t entry = used_; entry < outer_end; ++entry) {
      const Label other = targets[entry];
      const double weight = weighted ? weights[entry] : 1.0;
      const auto fresh = static_cast<std::uint32_t>(places_[other] == 0);
      const auto place = places_[other] + (-fresh & static_cast<std::uint32_t>(used - row + 1));
      places_[other] = place;
      targets[used] = other;
      weights[used] = 0;
      weights[row + place - 1] += weight;
      used += fresh;
    }
    used_ = used;
  }

  const Adjacency& links_;
  std::span<const Label> blocks_;
  Buffer<std::uint32_t> places_;  ///< Where each block stands in the open row, from 1.
  Buffer<NodeId> targets_;
  Buffer<double> weights_;
  std::size_t used_ = 0;
};

/// Cuts the blocks into runs with about the same number of nodes. Returns their bounds.
std::vector<Label> batch_bounds(const Members& members, std::size_t entry_count) {
  const std::size_t batches = entry_count / entries_per_batch + 1;
  const std::size_t share = members.all().size() / batches + 1;
  std::vector<Label> bounds{0};
  std::size_t held = 0;
  for (Label block = 0; block < members.label_count(); ++block) {
    held += members.of(block).size();
    if (held >= share || block + 1 == members.label_count()) {
      bounds.push_back(block + 1);
      held = 0;
    }
  }
  return bounds;
}

}  // namespace

Adjacency contract(const Adjacency& links, std::span<const Label> blocks, Label block_count) {
  const Members members(blocks, block_count);
  const std::vector<Label> bounds = batch_bounds(members, links.entry_count());
  std::vector<RowBatch> batches(bounds.size() - 1);
  Adjacency coarse;
  coarse.offsets.resize(std::size_t{block_count} + 1);
  PerThread<RowMerger> mergers;
  parallel_for(batches.size(), [&](std::size_t batch) {
    batches[batch] = mergers.local(links, blocks, block_count)
                         .merge(members, bounds[batch], bounds[batch + 1], &coarse.offsets[1]);
  });
  std::partial_sum(coarse.offsets.begin(), coarse.offsets.end(), coarse.offsets.begin());
  if (batches.size() == 1) {
    coarse.targets = std::move(batches[0].targets);
    coarse.weights = std::move(batches[0].weights);
    return coarse;
  }
  coarse.targets.resize(coarse.offsets.back());
  coarse.weights.resize(coarse.offsets.back());
  parallel_for(batches.size(), [&](std::size_t index) {
    const RowBatch batch = std::move(batches[index]);
    std::ranges::copy(batch.targets, coarse.targets.data() + coarse.offsets[bounds[index]]);
    std::ranges::copy(batch.weights, coarse.weights.data() + coarse.offsets[bounds[index]]);
  });
  return coarse;
}

}  // namespace spinodal
