#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace spinodal {

/// The processes that run one job together. Only src/mpi/ knows how they reach each other.
class Ranks {
 public:
  Ranks() = default;
  Ranks(const Ranks&) = delete;
  Ranks& operator=(const Ranks&) = delete;
  virtual ~Ranks() = default;

  [[nodiscard]] virtual std::size_t count() const = 0;
  [[nodiscard]] virtual std::size_t own() const = 0;
  /// Waits until every rank has called it, and returns the bytes of each, in order of rank.
  virtual std::vector<std::string> exchange(std::string_view bytes) = 0;
  /// Ends every rank, whatever it is doing, and the job with that exit status.
  virtual void end_job(int status) = 0;
};

}  // namespace spinodal
