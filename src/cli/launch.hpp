#pragma once

#include <memory>
#include <string>
#include <vector>

#include "frontend/command.hpp"
#include "tasks/ranks.hpp"

namespace spinodal {

/// How this process was started: alone, or by mpirun or srun as one of several ranks.
class Launch {
 public:
  /// Meets the other ranks, if any. Throws UsageError if MPI is missing or their arguments differ.
  void join(const std::vector<std::string>& arguments);

  /// Whether this process writes the results and messages.
  [[nodiscard]] bool leads() const { return rank_ == 0; }
  /// Whether a launcher relays standard output. It then looks like a terminal wherever it goes.
  [[nodiscard]] bool relayed() const { return launched_ > 0; }

  /// Runs the command on all ranks if it spreads, and otherwise on rank 0, and then takes leave of
  /// the others. Only the leader's outcome is complete.
  Outcome run(Command& command, const Context& context);
  /// The signal that interrupted any rank, or 0.
  [[nodiscard]] int interrupted_by() const;

  /// Prints the message, once for all ranks, and ends the other ranks. Returns the status.
  int fail(int status, const char* message);

 private:
  std::unique_ptr<Ranks> ranks_;
  std::size_t launched_ = 0;  ///< The number of ranks; 0 without a launcher.
  std::size_t rank_ = 0;
  int signal_elsewhere_ = 0;
};

}  // namespace spinodal
