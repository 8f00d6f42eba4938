// Loops over threads. Pieces are cut by the size of the job alone and sums are taken in a fixed
// order, so no result depends on the thread count. Loops nest, and exceptions pass through them.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <functional>
#include <numeric>
#include <optional>
#include <vector>

namespace spinodal {

/// The cores that this process may use.
unsigned available_threads();

/// Runs the job with that many threads for its loops. 0 keeps the current count.
void with_threads(unsigned threads, const std::function<void()>& job);

/// The threads of the enclosing with_threads, and the caller's number among them.
unsigned thread_count();
unsigned thread_slot();

namespace detail {
void run_tasks(std::size_t count, const std::function<void(std::size_t)>& task);
}

/// Calls task(index) for each index below count. Tasks start in order of index.
template <class Task>
void parallel_for(std::size_t count, Task&& task) {
  detail::run_tasks(count, std::ref(task));
}

inline std::size_t piece_count(std::size_t count, std::size_t grain) {
  return (count + grain - 1) / grain;
}

/// Calls task(begin, end) for consecutive ranges of `grain` indices.
template <class Index, class Task>
void parallel_ranges(Index count, std::size_t grain, Task&& task) {
  parallel_for(piece_count(count, grain), [&](std::size_t piece) {
    task(static_cast<Index>(piece * grain),
         static_cast<Index>(std::min<std::size_t>(count, (piece + 1) * grain)));
  });
}

/// The sum of term(begin, end) over such ranges.
template <class Index, class Term>
double parallel_sum(Index count, std::size_t grain, Term&& term) {
  std::vector<double> parts(piece_count(count, grain));
  parallel_ranges(count, grain,
                  [&](Index begin, Index end) { parts[begin / grain] = term(begin, end); });
  return std::accumulate(parts.begin(), parts.end(), 0.0);
}

/// Scratch space for the tasks of one loop, made when a thread first asks for it.
template <class T>
class PerThread {
 public:
  template <class... Arguments>
  T& local(Arguments&&... arguments) {
    std::optional<T>& item = slots_[thread_slot()].item;
    if (!item) item.emplace(std::forward<Arguments>(arguments)...);
    return *item;
  }

  template <class Visit>
  void for_each(Visit&& visit) {
    for (Slot& slot : slots_) {
      if (slot.item) visit(*slot.item);
    }
  }

 private:
  // Padded, so that two threads never write to one cache line.
  struct Slot {
    std::optional<T> item;
    std::array<char, 64> padding;
  };
  std::vector<Slot> slots_ = std::vector<Slot>(thread_count());
};

}  // namespace spinodal
