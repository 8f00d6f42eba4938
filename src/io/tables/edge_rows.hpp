// One row of an edge table, read as its layout says.
#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "io/tables/edge_batch.hpp"
#include "io/tables/meaning.hpp"

namespace spinodal::io {

using Fields = std::span<const std::string_view>;

class EdgeRowReader {
 public:
  EdgeRowReader(const Layout& layout, const InputOptions& options)
      : layout_(layout), options_(options) {}

  /// Adds the row's edge, with its direction and attributes. Throws BadLine.
  void read(Fields fields, std::size_t line, EdgeBatch& batch, RowFindings& findings) const;
  void read(const Row& row, EdgeBatch& batch, RowFindings& findings) const;
  /// Whether read() would accept the row.
  [[nodiscard]] bool is_valid(const Row& row) const;

 private:
  [[noreturn]] void refuse_length(Fields fields, std::size_t line) const;
  [[noreturn]] void refuse_weight(std::string_view cell, std::size_t line) const;
  double weight_in(std::string_view cell, std::size_t line, DecimalMarks& marks) const;
  void keep_attributes(Fields fields, EdgeBatch& batch) const;

  const Layout& layout_;
  const InputOptions& options_;
};

}  // namespace spinodal::io
