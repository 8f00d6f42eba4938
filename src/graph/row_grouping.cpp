#include "graph/row_grouping.hpp"

#include <numeric>
#include <utility>

namespace spinodal {

struct RowGrouping::Scratch {
  std::vector<std::size_t> next;
  Buffer<NodeId> targets;
  Buffer<double> weights;
};

RowGrouping::RowGrouping(NodeId node_count, std::size_t entry_count, bool weighted)
    : row_bits_(entry_count) {
  // With more buckets than this, the places being written would not fit in cache.
  const std::size_t most_buckets = std::clamp<std::size_t>(entry_count >> 15, 1, 512);
  while (shift_ < 16 && (node_count >> shift_) >= most_buckets) ++shift_;
  bucket_count_ = piece_count(node_count, std::size_t{1} << shift_);
  rows_.offsets.resize(std::size_t{node_count} + 1);
  rows_.offsets.back() = entry_count;
  rows_.targets.resize(entry_count);
  rows_.weights.resize(weighted ? entry_count : 0);
}

void RowGrouping::turn_counts_into_places() {
  std::size_t place = 0;
  for (std::size_t bucket = 0; bucket < bucket_count_; ++bucket) {
    for (std::vector<std::size_t>& piece : places_) place += std::exchange(piece[bucket], place);
  }
}

void RowGrouping::order_buckets() {
  PerThread<Scratch> scratch;
  parallel_for(bucket_count_, [&](std::size_t bucket) { order_bucket(bucket, scratch.local()); });
}

void RowGrouping::order_bucket(std::size_t bucket, Scratch& scratch) {
  // The last piece stopped writing at the end of each bucket.
  const std::size_t begin = bucket == 0 ? 0 : places_.back()[bucket - 1];
  const std::size_t size = places_.back()[bucket] - begin;
  const std::size_t first_row = bucket << shift_;
  const std::span bits(row_bits_.data() + begin, size);

  std::vector<std::size_t>& next = scratch.next;
  next.assign(std::min(std::size_t{1} << shift_, rows_.node_count() - first_row), 0);
  for (const std::uint16_t row : bits) ++next[row];
  std::exclusive_scan(next.begin(), next.end(), rows_.offsets.data() + first_row, begin);

  const auto order = [&](auto& values, auto& copy) {
    std::copy_n(rows_.offsets.data() + first_row, next.size(), next.begin());
    copy.assign(values.data() + begin, values.data() + begin + size);
    for (std::size_t entry = 0; entry < size; ++entry) values[next[bits[entry]]++] = copy[entry];
  };
  order(rows_.targets, scratch.targets);
  if (rows_.weighted()) order(rows_.weights, scratch.weights);
}

}  // namespace spinodal
