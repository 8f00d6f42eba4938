// The files that outputs are written to before they take their names.
#pragma once

#include <atomic>
#include <memory>
#include <string>

namespace spinodal::io {

/// While it lives, remove_draft_files() knows of the path.
class DraftListing {
 public:
  explicit DraftListing(std::string path);
  DraftListing(const DraftListing&) = delete;
  DraftListing& operator=(const DraftListing&) = delete;
  ~DraftListing();

 private:
  std::unique_ptr<const std::string> path_;
  std::atomic<const std::string*>* slot_ = nullptr;
};

/// For a signal handler that is about to end the program, when no destructor will run.
void remove_draft_files();

}  // namespace spinodal::io
