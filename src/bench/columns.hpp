#pragma once

#include <cmath>
#include <functional>
#include <string>
#include <vector>

#include "spinodal/table.hpp"

namespace spinodal::bench {

/// Makes a table from rows, a column at a time. A cell is a member of the row or a function of it.
template <class Row>
class Columns {
 public:
  explicit Columns(const std::vector<Row>& rows) : rows_(rows) {}

  template <class Cell>
  Columns& text(std::string name, Cell cell) {
    Table::Texts cells;
    for (const Row& row : rows_) cells.emplace_back(std::invoke(cell, row));
    table_.add(std::move(name), std::move(cells));
    return *this;
  }

  template <class Cell>
  Columns& real(std::string name, Cell cell) {
    Table::Reals cells;
    for (const Row& row : rows_) cells.push_back(std::invoke(cell, row));
    table_.add(std::move(name), std::move(cells));
    return *this;
  }

  /// The cell may be a real, which is NaN when undefined.
  template <class Cell>
  Columns& integer(std::string name, Cell cell) {
    Table::Integers cells;
    for (const Row& row : rows_) {
      const auto value = std::invoke(cell, row);
      cells.push_back(std::isfinite(value) ? static_cast<std::int64_t>(value)
                                           : Table::undefined_integer);
    }
    table_.add(std::move(name), std::move(cells));
    return *this;
  }

  [[nodiscard]] const Table& table() const { return table_; }

 private:
  const std::vector<Row>& rows_;
  Table table_;
};

}  // namespace spinodal::bench
