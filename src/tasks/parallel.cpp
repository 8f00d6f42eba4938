#include "tasks/parallel.hpp"

#include <tbb/global_control.h>
#include <tbb/info.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <atomic>

namespace spinodal {

unsigned available_threads() {
  return static_cast<unsigned>(tbb::info::default_concurrency());
}

void with_threads(unsigned threads, const std::function<void()>& job) {
  if (threads == 0 || threads == thread_count()) return job();
  // oneTBB starts no more threads than there are cores unless it is told to.
  std::optional<tbb::global_control> oversubscription;
  if (threads > available_threads()) {
    oversubscription.emplace(tbb::global_control::max_allowed_parallelism, threads);
  }
  tbb::task_arena(static_cast<int>(threads)).execute(job);
}

unsigned thread_count() {
  return static_cast<unsigned>(tbb::this_task_arena::max_concurrency());
}

unsigned thread_slot() {
  return static_cast<unsigned>(std::max(0, tbb::this_task_arena::current_thread_index()));
}

void detail::run_tasks(std::size_t count, const std::function<void(std::size_t)>& task) {
  const std::size_t workers = count <= 1 ? count : std::min<std::size_t>(count, thread_count());
  if (workers <= 1) {
    for (std::size_t index = 0; index < count; ++index) {
      task(index);
    }
    return;
  }
  std::atomic<std::size_t> next = 0;
  const auto take_tasks = [&](std::size_t /*worker*/) {
    try {
      for (std::size_t index = next++; index < count; index = next++) task(index);
    } catch (...) {
      next = count;
      throw;
    }
  };
  // Isolation keeps a waiting thread from starting an outer task that would share its scratch.
  // The context is isolated too: a failure elsewhere must not leave this loop half done.
  tbb::task_group_context context(tbb::task_group_context::isolated);
  tbb::this_task_arena::isolate([&] {
    tbb::parallel_for(std::size_t{0}, workers, take_tasks, tbb::simple_partitioner(), context);
  });
}

}  // namespace spinodal
