#include "cli/launch.hpp"

#include <dlfcn.h>
#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <format>
#include <thread>

#include "cli/rank_inputs.hpp"
#include "cli/signals.hpp"
#include "spinodal/errors.hpp"
#include "tasks/team.hpp"
#include "text/join.hpp"

namespace spinodal {
namespace {

/// Most errors strike all ranks, and the others give rank 0 this long to report them.
constexpr auto leader_speaks_within = std::chrono::seconds(2);
constexpr const char* how_to_run_apart =
    "set SPINODAL_MPI=off to run each rank as a job of its own";

/// As Open MPI's mpirun, a PMI launcher or srun with PMIx tells it.
std::size_t launched_rank_count() {
  const char* count = std::getenv("OMPI_COMM_WORLD_SIZE");
  if (count == nullptr) count = std::getenv("PMI_SIZE");
  if (count == nullptr && std::getenv("PMIX_RANK") != nullptr) {
    count = std::getenv("SLURM_STEP_NUM_TASKS");
  }
  return count == nullptr ? 0 : std::strtoul(count, nullptr, 10);
}

bool mpi_is_off() {
  const char* setting = std::getenv("SPINODAL_MPI");
  return setting != nullptr && std::string_view(setting) == "off";
}

/// The module is beside the program in a build folder, and among the libraries once installed.
std::unique_ptr<Ranks> start_mpi() {
  const auto folder = std::filesystem::read_symlink("/proc/self/exe").parent_path();
  for (const char* place : {"spinodal_mpi.so", "../lib/spinodal/spinodal_mpi.so"}) {
    if (!exists(folder / place)) continue;
    // Open MPI's own modules look for its symbols in the global scope.
    void* module = dlopen((folder / place).c_str(), RTLD_NOW | RTLD_GLOBAL);
    void* entry = module != nullptr ? dlsym(module, "spinodal_join_ranks") : nullptr;
    if (entry == nullptr) throw UsageError(std::format("cannot load MPI: {}", dlerror()));
    return std::unique_ptr<Ranks>(reinterpret_cast<Ranks* (*)()>(entry)());
  }
  throw UsageError(std::format("this copy has no MPI; build it where MPI is installed, or {}",
                               how_to_run_apart));
}

}  // namespace

void Launch::join(const std::vector<std::string>& arguments) {
  launched_ = launched_rank_count();
  if (launched_ <= 1 || mpi_is_off()) return;
  ranks_ = start_mpi();
  rank_ = ranks_->own();
  if (ranks_->count() != launched_) {
    throw UsageError("the launcher belongs to another MPI than the one this copy was built with");
  }
  if (!leads()) dup2(open("/dev/null", O_WRONLY | O_CLOEXEC), STDOUT_FILENO);
  const std::string line = std::format("{}\n{}", version(), joined(arguments, "\n"));
  if (std::ranges::count(ranks_->exchange(line), line) != static_cast<std::ptrdiff_t>(launched_)) {
    throw UsageError(
        std::format("the ranks differ in their arguments or version; {}", how_to_run_apart));
  }
}

Outcome Launch::run(Command& command, const Context& context) {
  if (!ranks_) return command.run(context);
  const bool can_spread = command.info().spreads_over_ranks;
  Outcome outcome;
  const Team team(ranks_.get());
  const bool spread = can_spread && give_inputs_to_all_ranks(command.options(), team);
  if (spread) {
    Context together = context;
    together.ranks = ranks_.get();
    outcome = command.run(together);
    signal_elsewhere_ = std::ranges::max(team.gather(interrupting_signal()));
    outcome.text += std::format("spread over {} ranks\n", launched_);
  }
  ranks_.reset();
  if (spread || !leads()) return outcome;
  outcome = command.run(context);
  outcome.text += std::format(
      "rank 0 worked alone, since {}\n",
      can_spread ? "only one rank can read a pipe" : "this command does not spread over ranks");
  return outcome;
}

int Launch::interrupted_by() const {
  return std::max(signal_elsewhere_, interrupting_signal());
}

int Launch::fail(int status, const char* message) {
  if (!leads()) std::this_thread::sleep_for(leader_speaks_within);
  // std::print throws when memory has run out or the terminal is gone.
  if (leads()) {
    std::fprintf(stderr, "spinodal: %s\n", message);
  } else {
    std::fprintf(stderr, "spinodal: rank %zu: %s\n", rank_, message);
  }
  if (ranks_) ranks_->end_job(status);
  return status;
}

}  // namespace spinodal
