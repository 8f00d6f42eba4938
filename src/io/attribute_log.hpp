#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include "io/name_table.hpp"
#include "spinodal/input.hpp"

namespace spinodal::io {

/// Attributes in the order that a file gives them, on items that are numbered as it lists them.
class AttributeLog {
 public:
  /// A later value for the item and key replaces an earlier one. `is_text` is the file's word that
  /// the value is no number, whatever it looks like.
  void set(std::uint64_t item, std::string_view key, std::string_view value, bool is_text = false);
  /// Adds the entries of another log, with `offset` added to their items.
  void append(const AttributeLog& other, std::uint64_t offset);

  using ItemMap = std::function<std::optional<std::uint64_t>(std::uint64_t)>;
  /// Gives each item's values to the item that it maps to as well.
  void copy_items(const ItemMap& copy_of);
  /// Renumbers the items, and drops those that map to nothing. Where several become one, as repeats
  /// of an edge do, their different values are joined by semicolons.
  void move_items(const ItemMap& place_of);
  [[nodiscard]] bool has_key(std::string_view key) const { return keys_.find(key) != no_node; }

  /// Each key gets the narrowest type that holds all its values.
  [[nodiscard]] Attributes finish() &&;

 private:
  struct Entry {
    std::uint64_t item;
    std::uint64_t listed_item;  ///< Before any renumbering.
    std::uint32_t key;
    std::size_t value;
  };

  TextTable keys_;
  std::vector<bool> is_text_;  ///< By key.
  std::vector<Entry> entries_;
  TextList values_;
};

}  // namespace spinodal::io
