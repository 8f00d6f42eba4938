#include "io/write/temporary_file.hpp"

#include <fcntl.h>
#include <sched.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <format>

namespace spinodal::io {
namespace {

/// Never destroyed, since a signal may arrive while the program exits.
std::list<std::string>& temporary_paths = *new std::list<std::string>();
std::atomic_flag temporary_paths_in_use;

/// A lock that a signal handler may take: its holder receives no signal. Returns the old mask.
sigset_t lock_temporary_paths() {
  sigset_t all;
  sigset_t before;
  sigfillset(&all);
  pthread_sigmask(SIG_BLOCK, &all, &before);
  while (temporary_paths_in_use.test_and_set()) sched_yield();
  return before;
}

/// The action must not allocate or throw.
void with_temporary_paths(auto action) {
  const sigset_t mask = lock_temporary_paths();
  action();
  temporary_paths_in_use.clear();
  pthread_sigmask(SIG_SETMASK, &mask, nullptr);
}

}  // namespace

int TemporaryFile::create(const std::filesystem::path& folder, mode_t mode) {
  for (unsigned attempt = 0;; ++attempt) {
    std::list<std::string> entry{folder / std::format(".spinodal-{}-{}", getpid(), attempt)};
    path_ = entry.begin();
    int descriptor = -1;
    with_temporary_paths([&] {
      descriptor = open(path_->c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
      exists_ = descriptor >= 0;
      if (exists_) temporary_paths.splice(temporary_paths.end(), entry);
    });
    if (exists_ || errno != EEXIST) return descriptor;
  }
}

bool TemporaryFile::rename_to(const std::filesystem::path& target) {
  if (std::rename(path_->c_str(), target.c_str()) != 0) return false;
  forget();
  return true;
}

void TemporaryFile::remove() {
  if (!exists_) return;
  unlink(path_->c_str());
  forget();
}

void TemporaryFile::forget() {
  std::list<std::string> entry;
  with_temporary_paths([&] { entry.splice(entry.end(), temporary_paths, path_); });
  exists_ = false;
}

void remove_all_temporary_files() {
  lock_temporary_paths();
  for (const std::string& path : temporary_paths) unlink(path.c_str());
}

}  // namespace spinodal::io
