// Tasks over ranks and their threads. Every rank runs the same program on the same input, does its
// share of each batch of tasks, and gets the results of all, so the ranks stay in step. What one
// rank alone knows, such as its clock, must pass through the team before anything depends on it.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "tasks/deadline.hpp"
#include "tasks/parcel.hpp"
#include "tasks/ranks.hpp"

namespace spinodal {

/// All ranks must make the same calls in the same order.
class Team {
 public:
  /// Without ranks it is this process alone.
  explicit Team(Ranks* ranks = nullptr) : ranks_(ranks) {}

  [[nodiscard]] std::size_t size() const { return ranks_ != nullptr ? ranks_->count() : 1; }
  /// Whether this is rank 0, whose result the user gets.
  [[nodiscard]] bool leads() const { return ranks_ == nullptr || ranks_->own() == 0; }
  /// The tasks among that many that fall to this rank, in order.
  [[nodiscard]] std::vector<std::size_t> share(std::size_t count) const;

  /// Returns work(index) for each index below count: a result, or none if the task gave up. Each
  /// rank runs up to `at_once` tasks on its threads, and starts them in order.
  template <class Result, class Work>
  std::vector<std::optional<Result>> run(std::size_t count, std::size_t at_once,
                                         Work&& work) const {
    std::vector<std::optional<Result>> results(count);
    run_share(count, at_once, [&](std::size_t index) { results[index] = work(index); });
    pool(results);
    return results;
  }

  /// Fills in the values that other ranks have.
  template <class Value>
  void pool(std::vector<std::optional<Value>>& values) const {
    if (ranks_ == nullptr) return;
    std::string own;
    for (std::size_t index = 0; index < values.size(); ++index) {
      if (!values[index]) continue;
      pack(index, own);
      pack(*values[index], own);
    }
    std::vector<std::string> parcels = ranks_->exchange(own);
    parcels[ranks_->own()].clear();
    for (std::string_view parcel : parcels) {
      for (std::size_t index = 0; !parcel.empty();) {
        unpack(index, parcel);
        unpack(values[index].emplace(), parcel);
      }
    }
  }

  /// The value of each rank, in order.
  template <class Value>
  std::vector<Value> gather(Value own) const {
    std::vector<std::optional<Value>> pooled(size());
    pooled[ranks_ != nullptr ? ranks_->own() : 0] = std::move(own);
    pool(pooled);
    std::vector<Value> values;
    values.reserve(pooled.size());
    for (std::optional<Value>& value : pooled) values.push_back(std::move(*value));
    return values;
  }

  /// Why all must stop, if on any rank the deadline passes within that many seconds.
  [[nodiscard]] std::optional<StopReason> halt(const Deadline& deadline, double wait = 0) const;

  /// Throws InputError unless every rank has the same checksums of its input files.
  void require_same_input(const std::vector<std::size_t>& checksums) const;

 private:
  void run_share(std::size_t count, std::size_t at_once,
                 const std::function<void(std::size_t)>& task) const;

  Ranks* ranks_;
};

}  // namespace spinodal
