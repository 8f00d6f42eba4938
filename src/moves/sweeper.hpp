// Sweeps a whole system, on many threads when it is large, with the same result on any number.
//
// A large sweep is cut into chunks of nodes, and the chunks into rounds. Each thread owns a copy of
// the state. It sweeps a chunk exactly as it would a small system, logs the flips, and takes them
// back; before its next chunk it replays the logs of all finished rounds. So a chunk sees earlier
// rounds and itself, whichever thread runs it, and threads never write to shared cache lines.
#pragma once

#include <memory>
#include <vector>

#include "moves/heat_bath.hpp"
#include "tasks/drive.hpp"

namespace spinodal {

class Sweeper {
 public:
  /// See HeatBath::make for the fences.
  Sweeper(const SpinSystem& system, std::span<const Label> spins, std::span<const Label> fences,
          Drive& drive);

  SweepTally sweep(SweepSettings settings);
  void wake_all();
  Labels take_spins() &&;

 private:
  struct Chunk {
    NodeId begin = 0;
    NodeId end = 0;
    std::vector<Flip> flips{};
    SweepTally tally{};
  };

  struct Copy {
    std::unique_ptr<HeatBath> bath;
    std::size_t replayed = 0;  ///< Chunks of this sweep.
  };

  void cut_chunks();
  void replay(Copy& copy, std::size_t chunk_count) const;
  void sweep_chunk(Copy& copy, std::size_t index, const SweepSettings& settings, Random random);
  SweepTally finish_sweep(const SweepSettings& settings);

  const SpinSystem& system_;
  Drive& drive_;
  std::vector<Copy> copies_;  ///< One for each thread, or one in all.

  std::vector<Chunk> chunks_;  ///< None when the system is small.
  std::size_t round_ = 0;      ///< Chunks in a round.
  Buffer<Patience> patience_;
};

}  // namespace spinodal
