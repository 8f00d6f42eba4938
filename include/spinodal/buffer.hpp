#pragma once

#include <cstddef>
#include <new>
#include <utility>
#include <vector>

namespace spinodal {

namespace detail {
void* allocate_buffer(std::size_t bytes);
void release_buffer(void* memory, std::size_t bytes) noexcept;
}  // namespace detail

/// Leaves new elements uninitialised, so that threads touch the pages first, and asks for huge
/// pages: on large graphs, page faults and TLB misses otherwise cost as much as the search.
template <class T>
struct BufferAllocator {
  using value_type = T;

  BufferAllocator() = default;
  template <class U>
  explicit BufferAllocator(const BufferAllocator<U>& /*other*/) {}

  T* allocate(std::size_t count) {
    return static_cast<T*>(detail::allocate_buffer(count * sizeof(T)));
  }
  void deallocate(T* memory, std::size_t count) noexcept {
    detail::release_buffer(memory, count * sizeof(T));
  }
  template <class U>
  void construct(U* place) {
    ::new (static_cast<void*>(place)) U;
  }

  bool operator==(const BufferAllocator&) const = default;
};

/// A vector for arrays as long as a graph. Buffer<int>(n) holds garbage; Buffer<int>(n, 0) zeros.
template <class T>
using Buffer = std::vector<T, BufferAllocator<T>>;

}  // namespace spinodal
