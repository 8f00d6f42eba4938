#include "graph/row_assembly.hpp"

#include <algorithm>
#include <utility>

#include "tasks/parallel.hpp"

namespace spinodal {

RowAssembly::RowAssembly(std::vector<NodeId> bounds, std::size_t most_entries, bool may_be_weighted)
    : bounds_(std::move(bounds)),
      most_entries_(most_entries),
      may_be_weighted_(may_be_weighted),
      waiting_(batch_count()) {
  rows_.offsets.resize(std::size_t{bounds_.back()} + 1);
}

void RowAssembly::accept(std::size_t index, RowBatch batch) {
  constexpr std::size_t many_entries = 1 << 19;
  std::unique_lock lock(mutex_);
  weighted_ = weighted_ || !batch.weights.empty();
  entries_ += batch.targets.size();
  waiting_[index] = std::move(batch);
  ++finished_;
  // A guess: pages beyond the last entry are never touched, and what does not fit waits.
  if (rows_.targets.empty() && entries_ > many_entries) {
    make_room(std::min(most_entries_, entries_ / finished_ * batch_count() * 5 / 4));
  }
  place_ready(lock);
}

Adjacency RowAssembly::finish() && {
  if (next_ == 0 && batch_count() == 1) {
    close_rows(0, 0);
    return {std::move(rows_.offsets), std::move(waiting_[0]->targets),
            std::move(waiting_[0]->weights)};
  }
  make_room(entries_);
  parallel_for(std::min<std::size_t>(thread_count(), batch_count() - next_), [&](std::size_t) {
    std::unique_lock lock(mutex_);
    place_ready(lock);
  });
  if (!weighted_) rows_.weights = Buffer<double>();
  return std::move(rows_);
}

void RowAssembly::make_room(std::size_t entries) {
  // Targets last: other threads take their size for the room, even after this one has thrown.
  if (may_be_weighted_) rows_.weights.resize(entries);
  rows_.targets.resize(entries);
}

void RowAssembly::place_ready(std::unique_lock<std::mutex>& lock) {
  while (next_ < batch_count() && waiting_[next_] &&
         placed_ + waiting_[next_]->targets.size() <= rows_.targets.size()) {
    const std::size_t index = next_++;
    const RowBatch batch = std::move(*waiting_[index]);
    const std::size_t start = std::exchange(placed_, placed_ + batch.targets.size());
    NodeId* const targets = rows_.targets.data() + start;
    double* const weights = may_be_weighted_ ? rows_.weights.data() + start : nullptr;
    lock.unlock();
    close_rows(index, start);
    std::ranges::copy(batch.targets, targets);
    if (weights != nullptr) {
      std::fill(std::ranges::copy(batch.weights, weights).out, weights + batch.targets.size(), 1.0);
    }
    lock.lock();
  }
}

/// An empty row ends where the one before it does.
void RowAssembly::close_rows(std::size_t index, std::size_t start) {
  std::size_t end = 0;
  for (std::size_t row = bounds_[index]; row < bounds_[index + 1]; ++row) {
    end = std::max(end, rows_.offsets[row + 1]);
    rows_.offsets[row + 1] = start + end;
  }
}

}  // namespace spinodal
