// The only code that includes MPI. It is a module of its own, which the program loads when mpirun
// starts it, so that no other run needs MPI's libraries or waits for them to load. MPI's default
// error handler ends the job when a call fails.
#include <mpi.h>

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <thread>

#include "tasks/ranks.hpp"
#include "tasks/stopwatch.hpp"

namespace spinodal {
namespace {

/// MPI counts in ints, so bytes travel in blocks, which lifts its limit to 128 GiB an exchange.
constexpr std::size_t block_bytes = 64;

/// MPI's own wait spins, and would take a core from the ranks that still work. Naps are a small
/// part of the time already waited, so they cost little.
void wait_for(MPI_Request& request) {
  constexpr double seconds_awake = 2e-3;
  constexpr double longest_nap = 0.02;
  const Stopwatch waiting;
  for (int done = 0; MPI_Test(&request, &done, MPI_STATUS_IGNORE), done == 0;) {
    const double waited = waiting.seconds();
    if (waited < seconds_awake) {
      std::this_thread::yield();
    } else {
      std::this_thread::sleep_for(
          std::chrono::duration<double>(std::min(waited / 100, longest_nap)));
    }
  }
}

class MpiRanks final : public Ranks {
 public:
  MpiRanks() {
    int thread_support = 0;
    MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &thread_support);
    MPI_Comm_size(MPI_COMM_WORLD, &count_);
    MPI_Comm_rank(MPI_COMM_WORLD, &own_);
    MPI_Type_contiguous(block_bytes, MPI_BYTE, &block_);
    MPI_Type_commit(&block_);
  }

  ~MpiRanks() override {
    MPI_Type_free(&block_);
    MPI_Finalize();
  }

  [[nodiscard]] std::size_t count() const override { return static_cast<std::size_t>(count_); }
  [[nodiscard]] std::size_t own() const override { return static_cast<std::size_t>(own_); }

  std::vector<std::string> exchange(std::string_view bytes) override {
    const std::vector<std::uint64_t> sizes = sizes_of_all(bytes.size());
    std::vector<int> blocks;
    std::vector<int> starts = {0};
    for (const std::uint64_t size : sizes) {
      blocks.push_back(static_cast<int>((size + block_bytes - 1) / block_bytes));
      starts.push_back(starts.back() + blocks.back());
    }
    const auto offset = [&](std::size_t rank) {
      return static_cast<std::size_t>(starts[rank]) * block_bytes;
    };
    std::string all(offset(count()), '\0');
    bytes.copy(all.data() + offset(own()), bytes.size());
    MPI_Allgatherv(MPI_IN_PLACE, 0, MPI_DATATYPE_NULL, all.data(), blocks.data(), starts.data(),
                   block_, MPI_COMM_WORLD);
    std::vector<std::string> parts(count());
    for (std::size_t rank = 0; rank < count(); ++rank) {
      parts[rank] = all.substr(offset(rank), sizes[rank]);
    }
    return parts;
  }

  void end_job(int status) override { MPI_Abort(MPI_COMM_WORLD, status); }

 private:
  [[nodiscard]] std::vector<std::uint64_t> sizes_of_all(std::uint64_t size) const {
    std::vector<std::uint64_t> sizes(count());
    MPI_Request request = MPI_REQUEST_NULL;
    MPI_Iallgather(&size, 1, MPI_UINT64_T, sizes.data(), 1, MPI_UINT64_T, MPI_COMM_WORLD, &request);
    wait_for(request);
    return sizes;
  }

  int count_ = 0;
  int own_ = 0;
  MPI_Datatype block_ = MPI_DATATYPE_NULL;
};

}  // namespace
}  // namespace spinodal

/// Starts MPI. The caller owns the result, and deleting it waits for the other ranks to do so.
extern "C" [[gnu::visibility("default")]] spinodal::Ranks* spinodal_join_ranks() {
  return new spinodal::MpiRanks();
}
