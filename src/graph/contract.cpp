#include "graph/contract.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <numeric>
#include <type_traits>
#include <utility>

#include "graph/link_prefetcher.hpp"
#include "graph/link_sum.hpp"
#include "graph/row_assembly.hpp"
#include "tasks/parallel.hpp"

namespace spinodal {
namespace {

constexpr std::size_t entries_per_batch = 1 << 16;

/// Adds up the links of one block after another. Rows and blocks are short and of unpredictable
/// length, so their links are first strung together. The loops that follow are long and free of
/// branches, and overlap their cache misses.
template <bool weighted>
class RowMerger {
 public:
  RowMerger(const Adjacency& links, std::span<const Label> blocks, Label block_count)
      : links_(links), blocks_(blocks.data()), sums_(block_count, untouched<Sum>) {}

  /// Merges the rows of whole blocks, whose nodes these are. For each block with links, `ends` gets
  /// the end of its row in the batch.
  RowBatch merge(std::span<const NodeId> nodes, bool keep_repeats, std::size_t* ends) {
    if (nodes.empty()) return {};
    keeps_repeats_ = keep_repeats;
    closed_ = used_ = 0;
    open_block_ = blocks_[nodes[0]];
    std::size_t strung = 0;
    for (const NodeId& node : nodes) {
      if (nodes.data() + nodes.size() - &node > 16) {
        // The nodes of a block lie anywhere in memory.
        __builtin_prefetch(&links_.offsets[(&node)[16]]);
        __builtin_prefetch(blocks_ + (&node)[16]);
        const std::size_t* const row = &links_.offsets[(&node)[8]];
        __builtin_prefetch(links_.targets.data() + row[0]);
        __builtin_prefetch(links_.targets.data() + row[1]);
        if constexpr (weighted) __builtin_prefetch(links_.weights.data() + row[0]);
      }
      const std::size_t end = links_.offsets[std::size_t{node} + 1];
      std::size_t begin = links_.offsets[node];
      while (strung + (end - begin) > string_length) {
        append(blocks_[node], begin, string_length - strung, strung);
        begin += string_length - std::exchange(strung, 0);
        add_up(keep_outer(string_length), ends);
      }
      append(blocks_[node], begin, end - begin, strung);
      strung += end - begin;
    }
    add_up(keep_outer(strung), ends);
    if (keep_repeats) return {{targets_.data(), targets_.data() + used_}, {}};
    close_row(open_block_, used_, ends);
    return take_batch();
  }

 private:
  using Sum = std::conditional_t<weighted, double, std::int64_t>;
  static constexpr std::size_t string_length = 1024;
  static constexpr std::size_t stride = weighted ? 4 : 8;

  /// Copies whole strides where it can, since one stride holds most rows.
  void append(Label owner, std::size_t begin, std::size_t length, std::size_t strung) {
    const auto copy = [&](std::size_t done, std::size_t count) {
      std::memcpy(&others_[strung + done], links_.targets.data() + begin + done,
                  count * sizeof(NodeId));
      std::fill_n(&owners_[strung + done], count, owner);
      if constexpr (weighted) {
        std::memcpy(&amounts_[strung + done], links_.weights.data() + begin + done,
                    count * sizeof(double));
      }
    };
    if (begin + length + stride <= links_.entry_count()) [[likely]] {
      for (std::size_t done = 0; done < length; done += stride) copy(done, stride);
    } else if (length > 0) {
      copy(0, length);
    }
  }

  /// Replaces the strung nodes by their blocks, and lists the links that leave their own.
  std::size_t keep_outer(std::size_t strung) {
    if (scattered_) {
      for (std::size_t index = 0; index < strung; ++index)
        __builtin_prefetch(blocks_ + others_[index]);
    }
    std::size_t count = 0;
#pragma GCC unroll 4
    for (std::size_t index = 0; index < strung; ++index) {
      const Label other = others_[index] = blocks_[others_[index]];
      outer_[count] = static_cast<std::uint16_t>(index);
      count += static_cast<std::size_t>(other != owners_[index]);
    }
    return count;
  }

  void add_up(std::size_t outer_count, std::size_t* ends) {
    if (targets_.size() <= used_ + outer_count) {
      targets_.resize(2 * (used_ + outer_count) + 64);
      weights_.resize(targets_.size());
    }
    NodeId* const targets = targets_.data();
    std::size_t used = used_;
    if (keeps_repeats_) {
      for (const std::size_t index : std::span(outer_).first(outer_count)) {
        targets[used] = others_[index];
        ends[owners_[index]] = ++used;
      }
      used_ = used;
      return;
    }
    Sum* const sums = sums_.data();
    Label owner = open_block_;
    for (const std::size_t index : std::span(outer_).first(outer_count)) {
      if (owners_[index] != owner) {
        close_row(std::exchange(owner, owners_[index]), used, ends);
      }
      const Label other = targets[used] = others_[index];
      used += add_link<Sum>(sums[other], weighted ? static_cast<Sum>(amounts_[index]) : 1);
    }
    used_ = used;
    open_block_ = owner;
  }

  void close_row(Label block, std::size_t end, std::size_t* ends) {
    for (std::size_t entry = closed_; entry < end; ++entry) {
      weights_[entry] = static_cast<double>(std::exchange(sums_[targets_[entry]], untouched<Sum>));
    }
    ends[block] = closed_ = end;
  }

  [[nodiscard]] RowBatch take_batch() const {
    const bool units = std::all_of(weights_.data(), weights_.data() + used_,
                                   [](double weight) { return weight == 1; });
    RowBatch batch{Buffer<NodeId>(used_), Buffer<double>(units ? 0 : used_)};
    std::copy_n(targets_.data(), used_, batch.targets.data());
    std::copy_n(weights_.data(), batch.weights.size(), batch.weights.data());
    return batch;
  }

  const Adjacency& links_;
  const Label* blocks_;
  bool scattered_ = links_are_scattered(links_);
  Buffer<Sum> sums_;  ///< From the open block to each other one.
  std::array<NodeId, string_length + stride> others_;
  std::array<Label, string_length + stride> owners_;
  std::array<double, weighted ? string_length + stride : 0> amounts_;
  std::array<std::uint16_t, string_length> outer_;
  Buffer<NodeId> targets_;
  Buffer<double> weights_;
  bool keeps_repeats_ = false;
  Label open_block_ = 0;
  std::size_t closed_ = 0;  ///< Entries before the open row.
  std::size_t used_ = 0;
};

/// Cuts the blocks into runs with about the same number of links, by a sample of the rows. Returns
/// their bounds.
std::vector<Label> batch_bounds(const Adjacency& links, const Members& members,
                                std::span<const Label> blocks) {
  constexpr std::size_t samples_per_batch = 64;
  std::vector<Label> bounds{0};
  const std::size_t batches = links.entry_count() / entries_per_batch + 1;
  const std::size_t stride = blocks.size() / (batches * samples_per_batch) + 1;
  std::size_t entries = 0;
  for (std::size_t place = 0; batches > 1 && place < blocks.size(); place += stride) {
    const NodeId node = members.all()[place];
    if (entries >= links.entry_count() / batches && blocks[node] > bounds.back()) {
      bounds.push_back(blocks[node]);
      entries = 0;
    }
    entries += stride * links.degree(node);
  }
  bounds.push_back(members.label_count());
  return bounds;
}

/// By three batches of a large graph. On a small one the sample would cost more than it can save.
template <class Merger>
bool repeats_are_rare(Merger& merger, const Members& members, std::span<const Label> bounds) {
  constexpr std::size_t fewest_batches = 24;
  if (bounds.size() <= fewest_batches) return false;
  Buffer<std::size_t> ends(members.label_count());
  double links = 0;
  double pairs = 0;
  for (std::size_t sixth = 1; sixth < 6; sixth += 2) {
    const std::size_t batch = bounds.size() * sixth / 6;
    const RowBatch rows =
        merger.merge(members.of(bounds[batch], bounds[batch + 1]), false, ends.data());
    const auto count = static_cast<double>(rows.targets.size());
    pairs += count;
    links += rows.weights.empty() ? count : std::reduce(rows.weights.begin(), rows.weights.end());
  }
  return links < 1.5 * pairs;
}

template <bool weighted>
Adjacency contract_rows(const Adjacency& links, std::span<const Label> blocks, Label block_count,
                        Repeats repeats) {
  const Members members(blocks, block_count);
  std::vector<Label> bounds = batch_bounds(links, members, blocks);
  PerThread<RowMerger<weighted>> mergers;
  const auto merger = [&]() -> RowMerger<weighted>& {
    return mergers.local(links, blocks, block_count);
  };
  const bool keep_repeats =
      !weighted && repeats == Repeats::kept_if_rare && repeats_are_rare(merger(), members, bounds);
  RowAssembly assembly(std::move(bounds), links.entry_count(), !keep_repeats);
  parallel_for(assembly.batch_count(), [&](std::size_t batch) {
    assembly.add(batch, [&](Label first, Label last, std::size_t* ends) {
      return merger().merge(members.of(first, last), keep_repeats, ends);
    });
  });
  return std::move(assembly).finish();
}

}  // namespace

Adjacency contract(const Adjacency& links, std::span<const Label> blocks, Label block_count,
                   Repeats repeats) {
  return links.weighted() ? contract_rows<true>(links, blocks, block_count, repeats)
                          : contract_rows<false>(links, blocks, block_count, repeats);
}

}  // namespace spinodal
