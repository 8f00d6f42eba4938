// A stable parallel counting sort of entries by row, in two passes. The first deals entries into
// buckets of consecutive rows; the second orders each bucket, which fits in cache. One pass would
// miss the cache at every entry, and would need atomics or a count of every row for each thread.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <vector>

#include "spinodal/graph.hpp"
#include "tasks/parallel.hpp"

namespace spinodal {

class RowGrouping {
 public:
  RowGrouping(NodeId node_count, std::size_t entry_count, bool weighted);

  /// produce(begin, end, emit) calls emit(row, target, weight) for the entries of those items. It
  /// runs up to three times for each range, and must emit entry_count entries in all. Once
  /// weights_taken() has been called its weights are ignored, so that the caller may free them
  /// before the rest of the result takes up memory.
  template <class Produce>
  Adjacency group(
      std::size_t item_count, Produce produce,
      const std::function<void()>& weights_taken = [] {}) && {
    const std::size_t pieces = std::clamp<std::size_t>(row_bits_.size() >> 16, 1, 256);
    const auto for_piece = [&](std::size_t piece, auto emit) {
      produce(item_count * piece / pieces, item_count * (piece + 1) / pieces, emit);
    };
    places_.assign(pieces, std::vector<std::size_t>(bucket_count_));
    parallel_for(pieces, [&](std::size_t piece) {
      for_piece(piece, [counts = places_[piece].data(), shift = shift_](
                           NodeId row, NodeId, double) { ++counts[row >> shift]; });
    });
    turn_counts_into_places();
    parallel_for(rows_.weighted() ? pieces : 0, [&](std::size_t piece) {
      std::vector<std::size_t> next = places_[piece];
      for_piece(piece, [places = next.data(), shift = shift_, weights = rows_.weights.data()](
                           NodeId row, NodeId, double weight) {
        weights[places[row >> shift]++] = weight;
      });
    });
    weights_taken();
    parallel_for(pieces, [&](std::size_t piece) {
      for_piece(piece, [places = places_[piece].data(), shift = shift_, bits = row_bits_.data(),
                        targets = rows_.targets.data()](NodeId row, NodeId target, double) {
        const std::size_t place = places[row >> shift]++;
        bits[place] = static_cast<std::uint16_t>(row & ((1U << shift) - 1));
        targets[place] = target;
      });
    });
    order_buckets();
    return std::move(rows_);
  }

 private:
  struct Scratch;

  void turn_counts_into_places();
  void order_buckets();
  void order_bucket(std::size_t bucket, Scratch& scratch);

  unsigned shift_ = 0;  ///< A bucket holds 2^shift rows.
  std::size_t bucket_count_ = 0;
  std::vector<std::vector<std::size_t>> places_;  ///< By piece and bucket, where to write next.
  Buffer<std::uint16_t> row_bits_;                ///< Each entry's row within its bucket.
  Adjacency rows_;
};

}  // namespace spinodal
