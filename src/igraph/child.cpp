#include "igraph/child.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <fstream>
#include <system_error>

#include "igraph/memory.hpp"

// Null unless a library in the process uses OpenMP, as igraph's Infomap may.
extern "C" [[gnu::weak]] void omp_set_num_threads(int threads);

namespace spinodal {
namespace {

void limit_child_memory() {
  const auto held = kernel_bytes("/proc/self/status", "VmSize:");
  const auto available = kernel_bytes("/proc/meminfo", "MemAvailable:");
  if (held && available) {
    const rlimit limit{*held + *available / 2, *held + *available / 2};
    setrlimit(RLIMIT_AS, &limit);
  }
  // Under a container's lower limit, the kernel should end the child and not the parent.
  std::ofstream("/proc/self/oom_score_adj") << 1000;
}

void detach_from_parent(pid_t parent) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (getppid() != parent) _exit(1);
  // The parent's handlers are not for us, and an interrupt is for the parent to answer.
  for (int number = 1; number < NSIG; ++number) signal(number, SIG_DFL);
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) signal(number, SIG_IGN);
  const rlimit no_core_file{0, 0};
  setrlimit(RLIMIT_CORE, &no_core_file);
  const int nowhere = open("/dev/null", O_RDWR);
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) dup2(nowhere, stream);
  // A pool of OpenMP threads does not survive a fork.
  if (omp_set_num_threads != nullptr) omp_set_num_threads(1);
  limit_child_memory();
}

/// Leaves by _exit, since buffers, temporary files and exit handlers belong to the parent.
[[noreturn]] void live_as_child(const std::function<void(const ChildProcess::Send&)>& job,
                                pid_t parent, int pipe) {
  try {
    detach_from_parent(parent);
    job([pipe](std::span<const std::byte> bytes) {
      while (!bytes.empty()) {
        const ssize_t written = write(pipe, bytes.data(), bytes.size());
        if (written < 0) _exit(1);
        bytes = bytes.subspan(static_cast<std::size_t>(written));
      }
    });
  } catch (...) {
    _exit(1);
  }
  _exit(0);
}

}  // namespace

ChildProcess::ChildProcess(const std::function<void(const Send&)>& job) {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) {
    throw std::system_error(errno, std::generic_category(), "cannot open a pipe");
  }
  const pid_t parent = getpid();
  process_ = fork();
  const int failure = errno;
  if (process_ == 0) live_as_child(job, parent, ends[1]);
  close(ends[1]);
  pipe_ = ends[0];
  if (process_ < 0) {
    close(pipe_);
    throw std::system_error(failure, std::generic_category(), "cannot start a process");
  }
}

ChildProcess::~ChildProcess() {
  if (!has_ended()) {
    kill(process_, SIGKILL);
    while (waitpid(process_, nullptr, 0) < 0 && errno == EINTR) continue;
  }
  close(pipe_);
}

ChildProcess::Receipt ChildProcess::receive(std::span<std::byte> bytes, const Deadline& deadline) {
  constexpr int glance_milliseconds = 20;
  while (!bytes.empty()) {
    // The end of the pipe proves nothing: a child forked by another thread may hold it open.
    const bool ended = has_ended();
    pollfd watched{pipe_, POLLIN, 0};
    const bool readable = poll(&watched, 1, ended ? 0 : glance_milliseconds) > 0;
    const ssize_t count = readable ? read(pipe_, bytes.data(), bytes.size()) : 0;
    if (count > 0) {
      bytes = bytes.subspan(static_cast<std::size_t>(count));
    } else if (ended) {
      return Receipt::ended;
    } else if (deadline.passed()) {
      return Receipt::late;
    }
  }
  return Receipt::received;
}

bool ChildProcess::has_ended() {
  if (process_ != 0 && waitpid(process_, &wait_status_, WNOHANG) != 0) process_ = 0;
  return process_ == 0;
}

std::string ChildProcess::cause_of_end() const {
  if (WIFSIGNALED(wait_status_)) return strsignal(WTERMSIG(wait_status_));
  return "exit status " + std::to_string(WEXITSTATUS(wait_status_));
}

}  // namespace spinodal
