#pragma once

#include <span>

#include "model/spin_system.hpp"
#include "tasks/parallel.hpp"

namespace spinodal {

/// Where several partitions agree: the core groups of Ovelgönne and Geyer-Schulz, "An ensemble
/// learning strategy for graph clustering" (2013). The system must outlive it.
class Overlay {
 public:
  explicit Overlay(const SpinSystem& system) : system_(system), hashes_(system.size(), 0) {}

  Overlay& add(std::span<const Label> partition) {
    parallel_ranges(hashes_.size(), 1 << 16, [&](std::size_t begin, std::size_t end) {
      for (std::size_t node = begin; node < end; ++node) {
        const Label product = hashes_[node] * 0x9e3779b1;
        hashes_[node] = (product ^ (product >> 15)) + partition[node];
      }
    });
    return *this;
  }

  /// The connected pieces that every partition keeps together. One link in 2^32 may join two of
  /// them, which can cost a search a little and never makes its result wrong.
  [[nodiscard]] Pieces pieces() const { return system_.pieces(hashes_); }

 private:
  const SpinSystem& system_;
  Labels hashes_;  ///< Of each node's labels.
};

}  // namespace spinodal
