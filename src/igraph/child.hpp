// Code that may abort, hang or exhaust memory runs in a forked copy of this process, which shares
// the graph at no cost and needs no program to start: the parent may be Python or an MPI rank.
#pragma once

#include <sys/types.h>

#include <cstddef>
#include <functional>
#include <span>
#include <string>

#include "tasks/deadline.hpp"

namespace spinodal {

/// The child dies with this object, and with the thread that made it, however that ends.
class ChildProcess {
 public:
  using Send = std::function<void(std::span<const std::byte>)>;
  enum class Receipt { received, late, ended };

  /// Only the calling thread exists in the child, so the job must not use src/tasks' loops. Nor
  /// may it throw: unwinding takes a lock of the loader, which another thread may have held at the
  /// fork. It has no standard streams, and may take half of the memory that is available.
  /// Throws std::system_error if there is no process to be had.
  explicit ChildProcess(const std::function<void(const Send&)>& job);
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;
  ~ChildProcess();

  /// Fills `bytes` with what the job sent next.
  Receipt receive(std::span<std::byte> bytes, const Deadline& deadline);

  /// After Receipt::ended: how it did.
  [[nodiscard]] std::string cause_of_end() const;

 private:
  bool has_ended();

  pid_t process_ = 0;  ///< 0 once reaped.
  int pipe_ = -1;
  int wait_status_ = 0;
};

}  // namespace spinodal
