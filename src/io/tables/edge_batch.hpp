// Reading edges on all threads. Blocks of the file are parsed in rounds, against a table of names
// that stands still; between rounds the new names enter it, in the order of the file.
#pragma once

#include <cstddef>
#include <functional>
#include <string_view>
#include <vector>

#include "io/listed_graph.hpp"
#include "io/stream/text_stream.hpp"
#include "io/tables/head.hpp"
#include "io/tables/weights.hpp"

namespace spinodal::io {

/// What a parser has to say about some rows, besides their edges.
struct RowFindings {
  std::size_t skipped = 0;
  std::size_t weights = 0;  ///< Rows that gave one.
  std::size_t last_line = 0;
  std::size_t last_weight_line = 0;
  DecimalMarks marks;
  std::vector<Row> undecided;  ///< Comments or edges; the rest of the file will tell.

  void merge(RowFindings&& later);
};

/// The edges of one block.
class EdgeBatch {
 public:
  /// The names must stay valid until the batch has been appended.
  void add(std::string_view from, std::string_view to, double weight) {
    add_end(from);
    add_end(to);
    add_weight(weight);
  }
  void add(NameCode from, NameCode to, double weight) {
    ends_.push_back(from);
    ends_.push_back(to);
    add_weight(weight);
  }

  [[nodiscard]] std::size_t size() const { return ends_.size() / 2; }
  [[nodiscard]] bool weighted() const { return !weights_.empty(); }

  /// The three steps that put the batch into a listed graph. Only the second needs the listed graph
  /// to itself.
  void find_names(const TextTable& texts) { texts.find_all(queries_); }
  void add_new_names(TextTable& texts);
  /// Also empties the batch.
  void move_to(EdgeList& edges, std::size_t place);

  /// As in ListedGraph, for the edges of this batch.
  std::vector<bool> is_arc;
  AttributeLog attributes;

 private:
  void add_end(std::string_view name) {
    const NameCode code = NameTable::integer_code(name);
    ends_.push_back(code);
    if (code == NameTable::first_text) queries_.push_back(TextTable::query(name));
  }
  void add_weight(double weight) {
    if (weight == 1 && weights_.empty()) return;
    if (weights_.empty()) weights_.resize(size() - 1, 1.0);
    weights_.push_back(weight);
  }

  std::vector<NameCode> ends_;  ///< first_text stands for the next of the queries.
  std::vector<TextTable::Query> queries_;
  std::vector<double> weights_;
};

/// For the few rows that are read after all the others.
void append_batch(EdgeBatch& batch, ListedGraph& listed);

using RowParser = std::function<void(RowScanner&, EdgeBatch&, RowFindings&)>;

/// Has parse() run through the rows of each block, and appends the edges to the listed graph. Of
/// several faults, the first in the file is thrown.
RowFindings read_edge_rows(TextStream& stream, char delimiter, ListedGraph& listed,
                           const RowParser& parse);

}  // namespace spinodal::io
