#include "tasks/team.hpp"

#include <algorithm>
#include <atomic>

#include "spinodal/errors.hpp"
#include "tasks/parallel.hpp"
#include "tasks/random.hpp"

namespace spinodal {

// Neighbouring tasks cost about the same, so each round deals one to every rank. Rounds start at a
// random rank, or a plan that alternates quick and slow methods would leave half the ranks idle.
std::vector<std::size_t> Team::share(std::size_t count) const {
  std::vector<std::size_t> indices;
  Random dealer(0);
  for (std::size_t round = 0; round < count; round += size()) {
    const std::size_t seat =
        ranks_ != nullptr ? (ranks_->own() + dealer.below(size())) % size() : 0;
    if (round + seat < count) indices.push_back(round + seat);
  }
  return indices;
}

// A loop for each task at once, not for each task, leaves the other threads to the tasks' own
// loops.
void Team::run_share(std::size_t count, std::size_t at_once,
                     const std::function<void(std::size_t)>& task) const {
  const std::vector<std::size_t> indices = share(count);
  std::atomic<std::size_t> next = 0;
  parallel_for(std::min(at_once, indices.size()), [&](std::size_t /*loop*/) {
    try {
      for (std::size_t turn = next++; turn < indices.size(); turn = next++) {
        task(indices[turn]);
      }
    } catch (...) {
      next = indices.size();
      throw;
    }
  });
}

std::optional<StopReason> Team::halt(const Deadline& deadline, double wait) const {
  std::optional<StopReason> reason;
  if (deadline.passes_within(wait)) reason = deadline.reason();
  for (const std::optional<StopReason>& other : gather(reason)) {
    if (other && reason != StopReason::interrupt) reason = other;
  }
  return reason;
}

void Team::require_same_input(const std::vector<std::size_t>& checksums) const {
  const std::vector<std::vector<std::size_t>> all = gather(checksums);
  for (std::size_t rank = 1; rank < all.size(); ++rank) {
    if (all[rank] == all[0]) continue;
    throw InputError("rank " + std::to_string(rank) +
                     " does not see the same input files as rank 0; keep them in a folder that "
                     "all machines share");
  }
}

}  // namespace spinodal
