#include "io/draft_files.hpp"

#include <unistd.h>

#include <array>
#include <tuple>

namespace spinodal::io {
namespace {

/// A signal handler may take no lock, so the list has a fixed size: a slot for each of the most
/// jobs of a bench. A draft that finds no slot is still written.
std::array<std::atomic<const std::string*>, 1024> listed_drafts{};

}  // namespace

DraftListing::DraftListing(std::string path)
    : path_(std::make_unique<const std::string>(std::move(path))) {
  for (auto& slot : listed_drafts) {
    const std::string* vacant = nullptr;
    if (slot.compare_exchange_strong(vacant, path_.get())) {
      slot_ = &slot;
      return;
    }
  }
}

DraftListing::~DraftListing() {
  const std::string* own = path_.get();
  // A handler on another thread has taken the path, and may still be reading it.
  if (slot_ != nullptr && !slot_->compare_exchange_strong(own, nullptr)) {
    std::ignore = path_.release();
  }
}

void remove_draft_files() {
  for (auto& slot : listed_drafts) {
    if (const std::string* path = slot.exchange(nullptr)) unlink(path->c_str());
  }
}

}  // namespace spinodal::io
