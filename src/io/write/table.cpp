#include "spinodal/table.hpp"

#include <algorithm>
#include <stdexcept>

namespace spinodal {
namespace {

std::size_t cell_count(const Table::Cells& cells) {
  return std::visit([](const auto& column) -> std::size_t { return column.size(); }, cells);
}

}  // namespace

Table& Table::add(std::string name, Cells cells) {
  if (!columns_.empty() && cell_count(cells) != row_count()) {
    throw std::invalid_argument("column " + name + " differs in length from the others");
  }
  columns_.push_back({std::move(name), std::move(cells)});
  return *this;
}

Table& Table::add_labels(std::string name, std::span<const Label> labels) {
  Integers cells(labels.size());
  std::ranges::transform(labels, cells.begin(),
                         [](Label label) { return label == no_label ? undefined_integer : label; });
  return add(std::move(name), std::move(cells));
}

std::size_t Table::row_count() const {
  return columns_.empty() ? 0 : cell_count(columns_.front().cells);
}

}  // namespace spinodal
