// Stands in for src/tasks/parallel.cpp under the thread sanitizer. The system's oneTBB is not
// instrumented, so the sanitizer cannot see how it orders tasks. Here each loop starts and joins
// threads of its own, and nothing else orders its tasks, so a race shows however they are timed.
#include <tbb/global_control.h>

#include <atomic>
#include <exception>
#include <thread>
#include <utility>

#include "tasks/parallel.hpp"

namespace spinodal {
namespace {

/// Keeps oneTBB's own algorithms, where they are called directly, on the calling thread.
const tbb::global_control no_workers(tbb::global_control::max_allowed_parallelism, 1);

/// The slots of the enclosing with_threads that this thread may hand out. The first is its own.
struct Slots {
  unsigned total = available_threads();
  unsigned first = 0;
  unsigned count = total;
};
thread_local Slots own_slots;

void with_slots(Slots slots, const std::function<void()>& job, std::exception_ptr& failure) {
  std::swap(own_slots, slots);
  try {
    job();
  } catch (...) {
    failure = std::current_exception();
  }
  own_slots = slots;
}

}  // namespace

unsigned available_threads() {
  return 4;
}

void with_threads(unsigned threads, const std::function<void()>& job) {
  if (threads == 0 || threads == thread_count()) return job();
  std::exception_ptr failure;
  with_slots({.total = threads}, job, failure);
  if (failure) std::rethrow_exception(failure);
}

unsigned thread_count() {
  return own_slots.total;
}

unsigned thread_slot() {
  return own_slots.first;
}

void detail::run_tasks(std::size_t count, const std::function<void(std::size_t)>& task) {
  if (count == 0) return;
  const Slots slots = own_slots;
  const auto workers = static_cast<unsigned>(std::min<std::size_t>(count, slots.count));
  const unsigned share = slots.count / workers;
  std::atomic<std::size_t> next = workers;
  std::vector<std::exception_ptr> failures(workers);
  const auto work = [&](unsigned worker) {
    // Each worker is sure of one task, and a relaxed counter orders nothing.
    const auto take_tasks = [&] {
      for (std::size_t index = worker; index < count;
           index = next.fetch_add(1, std::memory_order_relaxed)) {
        task(index);
      }
    };
    with_slots({slots.total, slots.first + worker * share, share}, take_tasks, failures[worker]);
  };
  {
    std::vector<std::jthread> helpers;
    helpers.reserve(workers);
    for (unsigned worker = 1; worker < workers; ++worker) helpers.emplace_back(work, worker);
    work(0);
  }
  for (const std::exception_ptr& failure : failures) {
    if (failure) std::rethrow_exception(failure);
  }
}

}  // namespace spinodal
