#include "tasks/parallel.hpp"

#include <pthread.h>
#include <tbb/global_control.h>
#include <tbb/info.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <atomic>
#include <exception>
#include <mutex>
#include <string>
#include <system_error>
#include <utility>

#include "tasks/cpu_quota.hpp"

namespace spinodal {
namespace {

/// Whether this thread runs within with_threads. Outside it, oneTBB's arena may have more threads
/// than the CPU quota allows.
thread_local bool threads_are_chosen = false;

class ChosenThreads {
 public:
  ChosenThreads() = default;
  ChosenThreads(const ChosenThreads&) = delete;
  ChosenThreads& operator=(const ChosenThreads&) = delete;
  ~ChosenThreads() { threads_are_chosen = before_; }

 private:
  bool before_ = std::exchange(threads_are_chosen, true);
};

unsigned arena_size() {
  return static_cast<unsigned>(tbb::this_task_arena::max_concurrency());
}

/// oneTBB aborts or hangs when the system refuses it a thread, so as many are tried out first. The
/// C library keeps their stacks for it.
void require_threads(unsigned threads) {
  static std::atomic<unsigned> granted = 1;
  static std::mutex trying;
  if (threads <= granted) return;
  const std::scoped_lock lock(trying);
  if (threads <= granted) return;
  std::vector<pthread_t> started;
  started.reserve(threads);
  pthread_attr_t settings;
  pthread_attr_init(&settings);
  pthread_attr_setstacksize(
      &settings, tbb::global_control::active_value(tbb::global_control::thread_stack_size));
  int error = 0;
  while (error == 0 && granted + started.size() < threads) {
    pthread_t thread{};
    error = pthread_create(&thread, &settings, [](void* nothing) { return nothing; }, nullptr);
    if (error == 0) started.push_back(thread);
  }
  for (const pthread_t thread : started) pthread_join(thread, nullptr);
  pthread_attr_destroy(&settings);
  if (error != 0) {
    throw std::system_error(
        error, std::generic_category(),
        "out of memory or processes for " + std::to_string(threads) + " threads");
  }
  granted = threads;
}

}  // namespace

unsigned available_threads() {
  static const std::optional<unsigned> quota = cpu_quota();
  const auto cores = static_cast<unsigned>(tbb::info::default_concurrency());
  return std::min(cores, quota.value_or(cores));
}

void with_threads(unsigned threads, const std::function<void()>& job) {
  if (threads == 0) threads = thread_count();
  const ChosenThreads chosen;
  if (threads == arena_size()) return job();
  // oneTBB starts no more threads than there are cores unless it is told to.
  std::optional<tbb::global_control> oversubscription;
  if (std::cmp_greater(threads, tbb::info::default_concurrency())) {
    oversubscription.emplace(tbb::global_control::max_allowed_parallelism, threads);
  }
  tbb::task_arena(static_cast<int>(threads)).execute(job);
}

unsigned thread_count() {
  return threads_are_chosen ? arena_size() : std::min(arena_size(), available_threads());
}

unsigned thread_slot() {
  if (!threads_are_chosen) return 0;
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
  if (!threads_are_chosen) return with_threads(0, [&] { run_tasks(count, task); });
  require_threads(arena_size());
  std::atomic<std::size_t> next = 0;
  // oneTBB would need memory to carry an exception, and may use another C++ runtime than ours.
  std::exception_ptr failure;
  std::atomic_flag failed;
  const auto take_tasks = [&](std::size_t /*worker*/) {
    const ChosenThreads chosen;
    try {
      for (std::size_t index = next++; index < count; index = next++) task(index);
    } catch (...) {
      next = count;
      if (!failed.test_and_set()) failure = std::current_exception();
    }
  };
  // Isolation keeps a waiting thread from starting an outer task that would share its scratch.
  // The context is isolated too: a failure elsewhere must not leave this loop half done.
  tbb::task_group_context context(tbb::task_group_context::isolated);
  tbb::this_task_arena::isolate([&] {
    tbb::parallel_for(std::size_t{0}, workers, take_tasks, tbb::simple_partitioner(), context);
  });
  if (failure) std::rethrow_exception(failure);
}

}  // namespace spinodal
