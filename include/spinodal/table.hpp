#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "spinodal/names.hpp"

namespace spinodal {

/// Named columns of equal length.
class Table {
 public:
  /// Undefined cells are written empty. Among reals, whatever is not finite is undefined.
  static constexpr std::int64_t undefined_integer = std::numeric_limits<std::int64_t>::min();
  static constexpr double undefined_real = std::numeric_limits<double>::quiet_NaN();

  using Integers = std::vector<std::int64_t>;
  using Reals = std::vector<double>;
  using Booleans = std::vector<bool>;
  using Texts = std::vector<std::string>;
  using Cells = std::variant<Integers, Reals, Booleans, Texts, NodeNames>;

  struct Column {
    std::string name;
    Cells cells;
  };

  /// Throws std::invalid_argument when the length differs from that of the other columns.
  Table& add(std::string name, Cells cells);
  /// Adds integers; no_label is undefined.
  Table& add_labels(std::string name, std::span<const Label> labels);

  [[nodiscard]] const std::vector<Column>& columns() const { return columns_; }
  [[nodiscard]] std::size_t row_count() const;

 private:
  std::vector<Column> columns_;
};

}  // namespace spinodal
