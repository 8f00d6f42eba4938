#pragma once

#include <sys/types.h>

#include <filesystem>
#include <list>
#include <string>

namespace spinodal::io {

/// The hidden file that an output is written to before it takes its name. Failures set errno.
class TemporaryFile {
 public:
  TemporaryFile() = default;
  TemporaryFile(const TemporaryFile&) = delete;
  TemporaryFile& operator=(const TemporaryFile&) = delete;
  ~TemporaryFile() { remove(); }

  /// Returns a descriptor for the caller to close, or -1.
  int create(const std::filesystem::path& folder, mode_t mode);
  [[nodiscard]] bool exists() const { return exists_; }
  [[nodiscard]] bool rename_to(const std::filesystem::path& target);
  void remove();

 private:
  void forget();

  std::list<std::string>::iterator path_;  ///< In the list of all that exist.
  bool exists_ = false;
};

/// For a signal handler that is about to end the program, when no destructor will run. A thread
/// that tries to make another waits for that end.
void remove_all_temporary_files();

}  // namespace spinodal::io
