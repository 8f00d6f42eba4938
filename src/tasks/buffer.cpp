#include "spinodal/buffer.hpp"

#include <sys/mman.h>

namespace spinodal::detail {
namespace {

constexpr std::size_t huge_page = std::size_t{2} << 20;

bool wants_huge_pages(std::size_t bytes) {
  // Below this, clearing whole huge pages costs more than the TLB misses that they save.
  return bytes >= 2 * huge_page;
}

}  // namespace

void* allocate_buffer(std::size_t bytes) {
  if (!wants_huge_pages(bytes)) return ::operator new(bytes);
  const std::size_t rounded = (bytes + huge_page - 1) / huge_page * huge_page;
  void* memory = ::operator new(rounded, std::align_val_t{huge_page});
#ifdef MADV_HUGEPAGE
  madvise(memory, rounded, MADV_HUGEPAGE);
#endif
  return memory;
}

void release_buffer(void* memory, std::size_t bytes) noexcept {
  if (wants_huge_pages(bytes)) {
    // The heap would keep these pages, and an aligned request seldom fits where one was freed.
    madvise(memory, bytes, MADV_DONTNEED);
    ::operator delete(memory, std::align_val_t{huge_page});
  } else {
    ::operator delete(memory);
  }
}

}  // namespace spinodal::detail
