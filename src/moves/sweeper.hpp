// Sweeps a whole system, on many threads when it is large, with the same result on any number.
//
// A large sweep is cut into chunks of nodes, and the chunks into rounds. Each thread owns a copy of
// the state. It sweeps a chunk exactly as it would a small system, logs the flips, and takes them
// back; before its next chunk it replays the logs of all finished rounds. So a chunk sees earlier
// rounds and itself, whichever thread runs it, and threads never write to shared cache lines.
#pragma once

#include <memory>
#include <vector>

#include "moves/kernel.hpp"
#include "tasks/task.hpp"

namespace spinodal {

class Sweeper {
 public:
  /// See make_kernel for `spins` and `within`.
  Sweeper(const SpinSystem& system, std::span<const Label> spins, std::span<const Label> within,
          Task& task);

  /// A large sweep stops early if fewer than `futile_share` of the spins flip in its first rounds.
  SweepTally sweep(SweepSettings settings, double futile_share = 0);
  void wake_all();
  /// Labels are below the number of spins.
  Labels take_spins() &&;
  Pieces take_pieces() &&;

 private:
  struct Chunk {
    NodeId begin = 0;
    NodeId end = 0;
  };

  /// Aligned, so that two threads never write to one cache line.
  struct alignas(64) Log {
    std::vector<Flip> flips{};
    SweepTally tally{};
  };

  struct Copy {
    std::unique_ptr<Kernel> kernel;
    const Log* applied = nullptr;  ///< Its last chunk of this round, which it has not taken back.
  };

  void cut_chunks();
  Log& log_of(std::size_t chunk) { return logs_[chunk % logs_.size()]; }
  void replay(Copy& copy, std::size_t first);
  void sweep_chunk(Copy& copy, std::size_t index, const SweepSettings& settings, Random random);
  void pool_wake_ups();

  const SpinSystem& system_;
  Task& task_;
  std::vector<Copy> copies_;  ///< One for each thread, or one in all.

  std::vector<Chunk> chunks_;  ///< None when the system is small.
  std::size_t round_ = 0;      ///< Chunks in a round.
  std::vector<Log> logs_;      ///< Of this round and the last.
  Buffer<Patience> patience_;  ///< Empty while no node sleeps.
};

}  // namespace spinodal
