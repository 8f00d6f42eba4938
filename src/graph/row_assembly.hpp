#pragma once

#include <algorithm>
#include <mutex>
#include <optional>
#include <vector>

#include "spinodal/graph.hpp"

namespace spinodal {

/// Finished rows, end to end.
struct RowBatch {
  Buffer<NodeId> targets;
  Buffer<double> weights;  ///< Empty when every weight is 1.
};

/// Strings together batches of rows that threads finish in any order. Fresh pages cost as much as
/// making the rows does, so once there are many, each batch is placed as soon as those before it
/// are, and its memory is used again.
class RowAssembly {
 public:
  /// Batch i has the rows from bounds[i] up to bounds[i + 1].
  RowAssembly(std::vector<NodeId> bounds, std::size_t most_entries, bool may_be_weighted);

  [[nodiscard]] std::size_t batch_count() const { return bounds_.size() - 1; }

  /// `make` takes the bounds of the batch and an array by row, in which it notes where each row
  /// that is not empty ends in the batch. It returns the batch.
  template <class Make>
  void add(std::size_t index, Make&& make) {
    std::size_t* const ends = rows_.offsets.data() + 1;
    std::fill(ends + bounds_[index], ends + bounds_[index + 1], 0);
    accept(index, make(bounds_[index], bounds_[index + 1], ends));
  }

  Adjacency finish() &&;

 private:
  void accept(std::size_t index, RowBatch batch);
  void make_room(std::size_t entries);
  void place_ready(std::unique_lock<std::mutex>& lock);
  void close_rows(std::size_t index, std::size_t start);

  std::vector<NodeId> bounds_;
  std::size_t most_entries_;
  bool may_be_weighted_;
  Adjacency rows_;
  std::mutex mutex_;
  std::vector<std::optional<RowBatch>> waiting_;
  std::size_t finished_ = 0;
  std::size_t entries_ = 0;
  std::size_t next_ = 0;  ///< The first batch that is not placed.
  std::size_t placed_ = 0;
  bool weighted_ = false;
};

}  // namespace spinodal
