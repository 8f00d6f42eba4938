#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "spinodal/names.hpp"

namespace spinodal::io {

/// Numbers distinct texts in order of arrival.
class TextTable {
 public:
  struct Query {
    std::string_view text;
    std::uint32_t hash;
    std::uint32_t index = no_node;
  };
  static Query query(std::string_view text) {
    return {text, static_cast<std::uint32_t>(std::hash<std::string_view>()(text))};
  }

  /// Throws BadLine for a text that is too long to be a name.
  std::uint32_t add(const Query& query);
  std::uint32_t add(std::string_view text) { return add(query(text)); }

  /// The text's index, or no_node.
  [[nodiscard]] std::uint32_t find(std::string_view text) const;
  /// Sets each index likewise. The cache misses of a batch overlap, and threads may share the
  /// table.
  void find_all(std::span<Query> queries) const;
  /// Hints that the query is about to be added.
  void prefetch(const Query& query) const { __builtin_prefetch(&slots_[home(query.hash)]); }

  [[nodiscard]] const TextList& texts() const { return texts_; }

 private:
  /// It locates the bytes itself, which saves a cache miss on each look-up.
  struct Slot {
    std::uint32_t hash;
    std::uint32_t index;
    std::uint64_t start : 44;
    std::uint64_t size : 20;
  };
  static constexpr Slot empty_slot{0, no_node, 0, 0};

  [[nodiscard]] std::size_t home(std::size_t hash) const { return hash & (slots_.size() - 1); }
  [[nodiscard]] std::size_t place_of(const Query& query) const;
  void grow();

  TextList texts_;
  Buffer<Slot> slots_ = Buffer<Slot>(64, empty_slot);
};

/// Stands for a name until all are known and can be numbered in order.
using NameCode = std::uint32_t;

/// A small integer in plain digits is its own code, and costs neither a look-up nor memory.
class NameTable {
 public:
  static constexpr NameCode first_text = NameCode{1} << 28;

  /// first_text if the name is no such integer.
  static NameCode integer_code(std::string_view name) {
    if (name.empty() || name.size() > 9 || (name[0] == '0' && name.size() > 1)) return first_text;
    NameCode number = 0;
    for (const char byte : name) {
      const auto digit = static_cast<NameCode>(byte - '0');
      if (digit > 9) return first_text;
      number = 10 * number + digit;
    }
    return number < first_text ? number : first_text;
  }

  NameCode code(std::string_view name) {
    const NameCode number = integer_code(name);
    return number < first_text ? number : first_text + texts.add(name);
  }

  TextTable texts;
};

}  // namespace spinodal::io
