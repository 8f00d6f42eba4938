#include "graph/contract.hpp"

#include <algorithm>
#include <cstring>
#include <numeric>
#include <utility>

#include "tasks/parallel.hpp"

namespace spinodal {
namespace {

constexpr std::size_t entries_per_batch = 1 << 16;

/// The finished rows of consecutive blocks, end to end.
struct RowBatch {
  Buffer<NodeId> targets;
  Buffer<double> weights;  ///< Empty when every weight is 1.
};

/// Adds up the links of one block after another. Rows are short and of unpredictable length, so
/// they are first strung together; the long loops that follow overlap their cache misses.
class RowMerger {
 public:
  RowMerger(const Adjacency& links, std::span<const Label> blocks, Label block_count)
      : links_(links), blocks_(blocks), places_(block_count, 0) {}

  /// Merges the rows of blocks first to last - 1, and notes each one's length.
  template <bool weighted>
  RowBatch merge(const Members& members, Label first, Label last, std::size_t* lengths) {
    used_ = 0;
    for (Label block = first; block < last; ++block) {
      const std::size_t row = used_;
      std::size_t strung = 0;
      for (const NodeId& node : members.of(block)) {
        look_ahead(&node, members.all());
        strung = append_row<weighted>(node, strung);
        if (strung > string_length) add_up<weighted>(block, row, std::exchange(strung, 0));
      }
      add_up<weighted>(block, row, strung);
      for (std::size_t entry = row; entry < used_; ++entry) places_[targets_[entry]] = 0;
      lengths[block] = used_ - row;
    }
    const bool units = std::all_of(weights_.data(), weights_.data() + used_,
                                   [](double weight) { return weight == 1; });
    RowBatch batch{Buffer<NodeId>(used_), Buffer<double>(units ? 0 : used_)};
    std::copy_n(targets_.data(), used_, batch.targets.data());
    std::copy_n(weights_.data(), batch.weights.size(), batch.weights.data());
    return batch;
  }

 private:
  static constexpr std::size_t string_length = 2048;
  static constexpr std::size_t stride = 8;

  /// The members of a block lie anywhere in memory.
  void look_ahead(const NodeId* member, std::span<const NodeId> all) const {
    if (all.data() + all.size() - member <= 16) return;
    __builtin_prefetch(&links_.offsets[member[16]]);
    const std::size_t entry = links_.offsets[member[8]];
    __builtin_prefetch(links_.targets.data() + entry);
    __builtin_prefetch(links_.targets.data() + links_.offsets[member[8] + 1]);
    if (links_.weighted()) __builtin_prefetch(links_.weights.data() + entry);
  }

  /// Copies whole strides where it can, since one stride holds most rows.
  template <bool weighted>
  std::size_t append_row(NodeId node, std::size_t strung) {
    const std::size_t begin = links_.offsets[node];
    const std::size_t length = links_.degree(node);
    if (strung + length + stride > string_targets_.size()) {
      string_targets_.resize(2 * (strung + length + stride));
      string_weights_.resize(weighted ? string_targets_.size() : 0);
    }
    const auto copy = [&](std::size_t done, std::size_t count) {
      std::memcpy(&string_targets_[strung + done], links_.targets.data() + begin + done,
                  count * sizeof(NodeId));
      if constexpr (weighted) {
        std::memcpy(&string_weights_[strung + done], links_.weights.data() + begin + done,
                    count * sizeof(double));
      }
    };
    if (begin + length + stride <= links_.entry_count()) {
      for (std::size_t done = 0; done < length; done += stride) copy(done, stride);
    } else if (length > 0) {
      copy(0, length);
    }
    return strung + length;
  }

  /// Free of branches, since which links are inner or repeated is unpredictable.
  template <bool weighted>
  void add_up(Label block, std::size_t row, std::size_t strung) {
    NodeId* const others = string_targets_.data();
    double* const amounts = string_weights_.data();
    std::size_t outer = 0;
    for (std::size_t index = 0; index < strung; ++index) others[index] = blocks_[others[index]];
    for (std::size_t index = 0; index < strung; ++index) {
      const Label other = others[outer] = others[index];
      if constexpr (weighted) amounts[outer] = amounts[index];
      outer += static_cast<std::size_t>(other != block);
    }
    if (targets_.size() <= used_ + outer) {
      targets_.resize(2 * (used_ + outer) + 64);
      weights_.resize(targets_.size());
    }
    NodeId* const targets = targets_.data() + row;
    double* const weights = weights_.data() + row;
    std::uint32_t* const places = places_.data();
    auto length = static_cast<std::uint32_t>(used_ - row);
    for (std::size_t index = 0; index < outer; ++index) {
      const Label other = others[index];
      const auto fresh = static_cast<std::uint32_t>(places[other] == 0);
      others[index] = places[other] += -fresh & (length + 1);
      targets[length] = other;
      weights[length] = 0;
      length += fresh;
    }
    for (std::size_t index = 0; index < outer; ++index) {
      weights[others[index] - 1] += weighted ? amounts[index] : 1.0;
    }
    used_ = row + length;
  }

  const Adjacency& links_;
  std::span<const Label> blocks_;
  Buffer<std::uint32_t> places_;  ///< Where each block stands in the open row, from 1.
  Buffer<NodeId> string_targets_;
  Buffer<double> string_weights_;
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
    const auto merge = links.weighted() ? &RowMerger::merge<true> : &RowMerger::merge<false>;
    batches[batch] = (mergers.local(links, blocks, block_count).*merge)(
        members, bounds[batch], bounds[batch + 1], &coarse.offsets[1]);
  });
  std::partial_sum(coarse.offsets.begin(), coarse.offsets.end(), coarse.offsets.begin());
  const bool weighted =
      std::ranges::any_of(batches, [](const RowBatch& batch) { return !batch.weights.empty(); });
  if (batches.size() == 1) {
    coarse.targets = std::move(batches[0].targets);
    coarse.weights = std::move(batches[0].weights);
    return coarse;
  }
  coarse.targets.resize(coarse.offsets.back());
  coarse.weights.resize(weighted ? coarse.offsets.back() : 0);
  parallel_for(batches.size(), [&](std::size_t index) {
    const RowBatch batch = std::move(batches[index]);
    std::ranges::copy(batch.targets, coarse.targets.data() + coarse.offsets[bounds[index]]);
    if (!weighted) return;
    double* const weights = coarse.weights.data() + coarse.offsets[bounds[index]];
    std::fill(std::ranges::copy(batch.weights, weights).out, weights + batch.targets.size(), 1.0);
  });
  return coarse;
}

}  // namespace spinodal
