#include "moves/sweeper.hpp"

#include <algorithm>
#include <atomic>
#include <utility>

#include "tasks/parallel.hpp"

namespace spinodal {
namespace {

/// A chunk misses the flips of its own round, so more rounds are truer, but each makes the threads
/// wait. Many chunks in a round share the work evenly, but each has flips to take back.
constexpr std::size_t cost_per_round = 1 << 18;
constexpr std::size_t cost_per_chunk = 1 << 14;
constexpr std::size_t fewest_rounds = 8;
constexpr std::size_t most_rounds = 32;
constexpr std::size_t shortest_round = 8;
constexpr std::size_t longest_round = 64;

/// Chunks add a tenth to the cost of a sweep, which pays only where threads would stand idle. Under
/// limits they add more, since simultaneous flips overrun them and need repair.
bool is_worth_sharing(const SpinSystem& system, std::size_t concurrent) {
  constexpr std::size_t least_cost = 300'000;
  constexpr std::size_t sure_cost = 4'000'000;
  if (concurrent > 1 && system.constrained()) return system.cost() >= sure_cost;
  return system.cost() >= std::clamp(least_cost * concurrent / 2, least_cost, sure_cost);
}

}  // namespace

Sweeper::Sweeper(const SpinSystem& system, std::span<const Label> spins,
                 std::span<const Label> within, Task& task)
    : system_(system), task_(task) {
  if (is_worth_sharing(system, task.concurrent)) cut_chunks();
  const std::size_t threads = piece_count(thread_count(), task.concurrent);
  copies_.resize(chunks_.empty() ? 1 : std::min(threads, round_));
  parallel_for(copies_.size(), [&](std::size_t index) {
    copies_[index].kernel = make_kernel(system, spins, within);
  });
}

SweepTally Sweeper::sweep(SweepSettings settings, double futile_share) {
  task_.deadline.abandon_if_passed();
  // Under limits fewer nodes sleep, and each visit checks more.
  task_.steps += system_.cost() * (system_.constrained() ? 3 : 2) / 2;
  const std::vector<Label> attractive = copies_[0].kernel->attractive_communities(task_.random);
  settings.open_to_all = attractive;
  if (chunks_.empty())
    return copies_[0].kernel->sweep(0, system_.size(), settings, task_.random, nullptr);

  // The order of the rounds is random enough, and shuffling would defeat the prefetcher.
  settings.shuffles = false;
  if (!settings.sleepless()) patience_.resize(system_.size(), 0);
  const Random streams(task_.random());
  SweepTally tally;
  std::size_t first = 0;
  while (first < chunks_.size()) {
    task_.deadline.abandon_if_passed();
    std::atomic<std::size_t> next = first;
    parallel_for(copies_.size(), [&](std::size_t worker) {
      replay(copies_[worker], first);
      for (std::size_t index = next++; index < first + round_; index = next++) {
        sweep_chunk(copies_[worker], index, settings, streams.stream(index));
      }
    });
    for (const std::size_t end = first + round_; first < end; ++first) {
      tally.flips += log_of(first).tally.flips;
      tally.links_read += log_of(first).tally.links_read;
    }
    const double swept =
        system_.size() * static_cast<double>(first) / static_cast<double>(chunks_.size());
    if (fewest_rounds * first >= chunks_.size() &&
        static_cast<double>(tally.flips) < futile_share * swept)
      break;
  }
  parallel_for(copies_.size(), [&](std::size_t worker) { replay(copies_[worker], first); });
  if (settings.wakes) pool_wake_ups();
  return tally;
}

void Sweeper::wake_all() {
  (chunks_.empty() ? copies_[0].kernel->patience : patience_).clear();
}

Labels Sweeper::take_spins() && {
  Kernel& kernel = *copies_[0].kernel;
  if (kernel.label_count > system_.size() && label_bound(kernel.spins) > system_.size())
    return std::move(*this).take_pieces().labels;
  return std::move(kernel.spins);
}

Pieces Sweeper::take_pieces() && {
  Kernel& kernel = *copies_[0].kernel;
  return close_gaps(std::move(kernel.spins), kernel.label_count);
}

/// Chunks cost about the same. Those of one round lie far apart, so that few links join them.
void Sweeper::cut_chunks() {
  const std::size_t cost = system_.cost();
  const std::size_t rounds = std::clamp(cost / cost_per_round, fewest_rounds, most_rounds);
  round_ = std::clamp(cost / rounds / cost_per_chunk, shortest_round, longest_round);
  const std::size_t count = rounds * round_;
  const std::span<const std::size_t> offsets = system_.links().offsets;
  const std::size_t cost_per_spin = (cost - system_.link_ends()) / system_.size();
  const auto bound = [&](std::size_t chunk) {
    const auto before = [&](const std::size_t& offset) {
      const auto spins = static_cast<std::size_t>(&offset - offsets.data());
      return offset + cost_per_spin * spins < cost * chunk / count;
    };
    return static_cast<NodeId>(std::ranges::partition_point(offsets, before) - offsets.begin());
  };
  Labels order = singletons(static_cast<NodeId>(rounds));
  task_.random.shuffle(order);
  for (std::size_t index = 0; index < count; ++index) {
    const std::size_t chunk = index % round_ * rounds + order[index / round_];
    chunks_.push_back({bound(chunk), bound(chunk + 1)});
  }
  logs_.resize(2 * round_);
}

/// Applies the round before `first`.
void Sweeper::replay(Copy& copy, std::size_t first) {
  for (std::size_t index = first - std::min(first, round_); index < first; ++index) {
    if (&log_of(index) != copy.applied) copy.kernel->replay(log_of(index).flips, false);
  }
  copy.applied = nullptr;
}

/// A copy's own patience array only collects wake-ups, which are pooled after the sweep.
void Sweeper::sweep_chunk(Copy& copy, std::size_t index, const SweepSettings& settings,
                          Random random) {
  const Chunk& chunk = chunks_[index];
  const auto exchange_patience = [&] {
    if (patience_.empty()) return;
    copy.kernel->patience.resize(system_.size(), 0);
    std::swap_ranges(patience_.data() + chunk.begin, patience_.data() + chunk.end,
                     copy.kernel->patience.data() + chunk.begin);
  };
  if (copy.applied != nullptr) copy.kernel->replay(copy.applied->flips, true);
  Log& log = log_of(index);
  log.flips.clear();
  exchange_patience();
  log.tally = copy.kernel->sweep(chunk.begin, chunk.end, settings, random, &log.flips);
  exchange_patience();
  copy.applied = &log;
}

void Sweeper::pool_wake_ups() {
  parallel_ranges(patience_.size(), 1 << 15, [&](std::size_t begin, std::size_t end) {
    for (Copy& copy : copies_) {
      Buffer<Patience>& woken = copy.kernel->patience;
      for (std::size_t node = begin; node < std::min(end, woken.size()); ++node)
        patience_[node] += std::exchange(woken[node], 0);
    }
  });
}

}  // namespace spinodal
