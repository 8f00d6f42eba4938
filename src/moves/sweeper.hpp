// Sweeps a whole system, on many threads when it is large, with the same result on any number.
//
// A large sweep is cut into chunks of nodes, and the chunks into rounds. Each thread owns a copy of
// the state. It sweeps a chunk exactly as it would a small system, logs the flips, and takes them
// back; before its next chunk it replays the logs of all finished rounds. So a chunk sees earlier
// rounds and itself, whichever thread runs it, and threads never write to shared cache lines.
#pragma once

#include <algorithm>
#include <ranges>
#include <vector>

#include "moves/heat_bath.hpp"
#include "tasks/deadline.hpp"
#include "tasks/parallel.hpp"

namespace spinodal {

template <class Form>
class Sweeper {
 public:
  Sweeper(const SpinSystem& system, Labels& spins, std::span<const Label> fences)
      : system_(system), spins_(spins), fences_(fences), label_count_(labels_needed(spins)) {
    if (system.cost() < 1 << 20) {
      whole_.emplace(system, spins, label_count_, fences);
      return;
    }
    cut_chunks();
    patience_.assign(system.size(), 0);
  }

  SweepTally sweep(const SweepSettings& settings, Random& random, const Deadline& deadline) {
    if (whole_) return whole_->sweep(0, system_.size(), settings, random, nullptr);
    const Random streams(random());
    for (std::size_t first = 0; first < chunks_.size() && !deadline.passed(); first += round_) {
      parallel_for(std::min(round_, chunks_.size() - first), [&](std::size_t place) {
        sweep_chunk(first + place, first, settings, streams.stream(first + place));
      });
    }
    return finish_sweep(settings);
  }

  void wake_all() { std::ranges::fill(whole_ ? whole_->patience() : patience_, 0); }

  /// Leaves the result in the spins that it was given.
  void finish() {
    if (whole_) spins_.swap(whole_->spins());
  }

 private:
  struct Chunk {
    NodeId begin = 0;
    NodeId end = 0;
    std::vector<Flip> flips{};
    SweepTally tally{};
  };

  struct Copy {
    explicit Copy(const Sweeper& sweeper)
        : bath(sweeper.system_, sweeper.spins_, sweeper.label_count_, sweeper.fences_) {}
    HeatBath<Form> bath;
    std::size_t replayed = 0;  ///< Chunks of this sweep.
  };

  /// Those in use, and some for nodes that leave to be alone.
  static Label labels_needed(const Labels& spins) {
    Label highest = 0;
    for (const Label spin : spins) highest = std::max(highest, spin);
    return static_cast<Label>(std::min(spins.size(), highest + spins.size() / 8 + 64));
  }

  /// Chunks cost about the same. Those of one round lie far apart, so that few links join them.
  void cut_chunks() {
    const Adjacency& links = system_.links();
    const std::size_t rounds = std::clamp<std::size_t>(system_.cost() >> 18, 8, 32);
    round_ = std::clamp<std::size_t>(system_.cost() / rounds >> 14, 8, 64);
    const std::size_t count = rounds * round_;
    const auto bound = [&](std::size_t chunk) {
      return *std::ranges::partition_point(
          std::views::iota(NodeId{0}, system_.size()), [&](NodeId node) {
            return links.offsets[node] + std::size_t{4} * node < system_.cost() * chunk / count;
          });
    };
    for (std::size_t index = 0; index < count; ++index) {
      const std::size_t chunk = index % round_ * rounds + index / round_;
      chunks_.push_back({bound(chunk), bound(chunk + 1)});
    }
  }

  void replay(Copy& copy, std::size_t chunk_count) {
    for (; copy.replayed < chunk_count; ++copy.replayed) {
      for (const Flip& flip : chunks_[copy.replayed].flips) copy.bath.apply(flip);
    }
  }

  /// A copy's own patience array only collects wake-ups, which are pooled after the sweep.
  void sweep_chunk(std::size_t index, std::size_t finished, const SweepSettings& settings,
                   Random random) {
    Copy& copy = copies_.local(*this);
    replay(copy, finished);
    Chunk& chunk = chunks_[index];
    const auto exchange_patience = [&] {
      std::swap_ranges(patience_.data() + chunk.begin, patience_.data() + chunk.end,
                       copy.bath.patience().data() + chunk.begin);
    };
    std::vector<Flip> flips = std::move(chunk.flips);
    exchange_patience();
    chunk.tally = copy.bath.sweep(chunk.begin, chunk.end, settings, random, &flips);
    exchange_patience();
    for (const Flip& flip : flips) copy.bath.apply({flip.node, flip.to, flip.from});
    chunk.flips = std::move(flips);
  }

  SweepTally finish_sweep(const SweepSettings& settings) {
    std::vector<Copy*> copies;
    copies_.for_each([&](Copy& copy) { copies.push_back(&copy); });
    parallel_for(copies.size(), [&](std::size_t index) {
      replay(*copies[index], chunks_.size());
      copies[index]->replayed = 0;
    });
    parallel_for(chunks_.size(), [&](std::size_t index) {
      Chunk& chunk = chunks_[index];
      for (const Flip& flip : chunk.flips) spins_[flip.node] = flip.to;
      chunk.flips.clear();
      if (!settings.wakes) return;
      for (Copy* copy : copies) {
        Patience* const wake_ups = copy->bath.patience().data();
        for (std::size_t node = chunk.begin, end = chunk.end; node < end; ++node) {
          patience_[node] += std::exchange(wake_ups[node], 0);
        }
      }
    });
    SweepTally tally;
    for (const Chunk& chunk : chunks_) tally += chunk.tally;
    return tally;
  }

  const SpinSystem& system_;
  Labels& spins_;
  std::span<const Label> fences_;
  Label label_count_;
  std::optional<HeatBath<Form>> whole_;

  std::vector<Chunk> chunks_;
  std::size_t round_ = 0;  ///< Chunks in a round.
  Buffer<Patience> patience_;
  PerThread<Copy> copies_;
};

}  // namespace spinodal
