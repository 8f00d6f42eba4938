#include "moves/sweeper.hpp"

#include <algorithm>
#include <atomic>
#include <utility>

#include "tasks/parallel.hpp"

namespace spinodal {
namespace {

/// Chunks add a fifth to the cost of a sweep, which pays only where threads would stand idle.
constexpr std::size_t least_cost_alone = 300'000;
constexpr std::size_t least_cost_in_company = 4'000'000;

}  // namespace

Sweeper::Sweeper(const SpinSystem& system, std::span<const Label> spins,
                 std::span<const Label> fences, Drive& drive)
    : system_(system), drive_(drive) {
  if (system.cost() >= (drive.has_company ? least_cost_in_company : least_cost_alone)) cut_chunks();
  copies_.resize(chunks_.empty() ? 1 : std::min<std::size_t>(thread_count(), round_));
  parallel_for(copies_.size(), [&](std::size_t index) {
    copies_[index].bath = HeatBath::make(system, spins, fences);
  });
}

SweepTally Sweeper::sweep(SweepSettings settings) {
  drive_.deadline.abandon_if_passed();
  drive_.steps += system_.cost();
  const std::vector<Label> magnets = copies_[0].bath->find_magnets(drive_.random);
  settings.magnets = magnets;
  if (chunks_.empty())
    return copies_[0].bath->sweep(0, system_.size(), settings, drive_.random, nullptr);

  // The order of the rounds is random enough, and shuffling would defeat the prefetcher.
  settings.shuffles = false;
  const Random streams(drive_.random());
  for (std::size_t first = 0; first < chunks_.size(); first += round_) {
    drive_.deadline.abandon_if_passed();
    std::atomic<std::size_t> next = first;
    parallel_for(copies_.size(), [&](std::size_t worker) {
      replay(copies_[worker], first);
      for (std::size_t index = next++; index < first + round_; index = next++) {
        sweep_chunk(copies_[worker], index, settings, streams.stream(index));
      }
    });
  }
  return finish_sweep(settings);
}

void Sweeper::wake_all() {
  std::ranges::fill(chunks_.empty() ? copies_[0].bath->patience() : patience_, 0);
}

Labels Sweeper::take_spins() && {
  Labels spins = std::move(copies_[0].bath->spins());
  // The kernel's spare labels may lie above the number of spins.
  if (const Label bound = label_bound(spins); bound > spins.size()) compact_labels(spins, bound);
  return spins;
}

/// Chunks cost about the same. Those of one round lie far apart, so that few links join them.
void Sweeper::cut_chunks() {
  const std::size_t cost = system_.cost();
  const std::size_t rounds = std::clamp<std::size_t>(cost >> 18, 8, 32);
  round_ = std::clamp<std::size_t>(cost / rounds >> 14, 8, 64);
  const std::size_t count = rounds * round_;
  const std::span<const std::size_t> offsets = system_.links().offsets;
  const auto bound = [&](std::size_t chunk) {
    const auto before = [&](const std::size_t& offset) {
      return offset + 4 * static_cast<std::size_t>(&offset - offsets.data()) < cost * chunk / count;
    };
    return static_cast<NodeId>(std::ranges::partition_point(offsets, before) - offsets.begin());
  };
  Labels order = singletons(static_cast<NodeId>(rounds));
  drive_.random.shuffle(order);
  for (std::size_t index = 0; index < count; ++index) {
    const std::size_t chunk = index % round_ * rounds + order[index / round_];
    chunks_.push_back({bound(chunk), bound(chunk + 1)});
  }
  patience_.assign(system_.size(), 0);
}

void Sweeper::replay(Copy& copy, std::size_t chunk_count) const {
  for (; copy.replayed < chunk_count; ++copy.replayed)
    copy.bath->apply(chunks_[copy.replayed].flips);
}

/// A copy's own patience array only collects wake-ups, which are pooled after the sweep.
void Sweeper::sweep_chunk(Copy& copy, std::size_t index, const SweepSettings& settings,
                          Random random) {
  Chunk& chunk = chunks_[index];
  const auto exchange_patience = [&] {
    std::swap_ranges(patience_.data() + chunk.begin, patience_.data() + chunk.end,
                     copy.bath->patience().data() + chunk.begin);
  };
  // Logged in a local vector, since neighbouring chunks share cache lines.
  std::vector<Flip> flips = std::move(chunk.flips);
  flips.clear();
  exchange_patience();
  chunk.tally = copy.bath->sweep(chunk.begin, chunk.end, settings, random, &flips);
  exchange_patience();
  copy.bath->take_back(flips);
  chunk.flips = std::move(flips);
}

SweepTally Sweeper::finish_sweep(const SweepSettings& settings) {
  parallel_for(copies_.size(), [&](std::size_t worker) {
    replay(copies_[worker], chunks_.size());
    copies_[worker].replayed = 0;
  });
  parallel_ranges(settings.wakes ? patience_.size() : 0, 1 << 15,
                  [&](std::size_t begin, std::size_t end) {
                    for (const Copy& copy : copies_) {
                      const std::span<Patience> wake_ups = copy.bath->patience();
                      for (std::size_t node = begin; node < end; ++node)
                        patience_[node] += std::exchange(wake_ups[node], 0);
                    }
                  });
  SweepTally tally;
  for (const Chunk& chunk : chunks_) tally += chunk.tally;
  return tally;
}

}  // namespace spinodal
