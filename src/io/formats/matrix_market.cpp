// Matrix Market: a banner, a line of sizes, and then entries, as coordinates or as a dense array
// column by column.
#include "io/edge_batch.hpp"
#include "io/readers.hpp"
#include "io/stream/bad_line.hpp"
#include "io/stream/text.hpp"
#include "io/symmetry.hpp"

namespace spinodal::io {
namespace {

struct MarketHeader {
  bool dense = false;
  bool pattern = false;
  bool symmetric = false;
  std::uint32_t rows = 0;
  std::uint32_t columns = 0;
  std::uint64_t entries = 0;
  std::size_t line = 0;
};

MarketHeader market_header(std::string_view head) {
  const std::string first_line = lower_case(take_line(head));
  std::string_view banner = first_line;
  if (!take_word(banner).ends_with("%matrixmarket") || take_word(banner) != "matrix") {
    fail(1, "expected the banner %%MatrixMarket matrix");
  }
  const auto one_of = [&](std::string_view words) {
    const std::string_view word = take_word(banner);
    if (!is_among(word, words))
      fail(1, "the banner says {} where a graph needs one of: {}", shown(word), words);
    return word;
  };
  MarketHeader header{.dense = one_of("coordinate array") == "array",
                      .pattern = one_of("real double integer pattern") == "pattern",
                      .symmetric = one_of("general symmetric") == "symmetric",
                      .line = 1};
  std::string_view sizes;
  for (; sizes.empty() || sizes[0] == '%'; ++header.line) {
    if (head.empty()) fail(header.line, "the line of sizes is missing");
    sizes = trimmed(take_line(head));
  }
  header.rows = node_count_on_line(take_word(sizes), header.line);
  header.columns = node_count_on_line(take_word(sizes), header.line);
  if (header.symmetric && header.rows != header.columns)
    fail(header.line, "a symmetric matrix must be square");
  const std::uint64_t rows = header.rows;
  const auto entries = !header.dense      ? to_count(take_word(sizes))
                       : header.symmetric ? rows * (rows + 1) / 2
                                          : rows * header.columns;
  if (!entries) fail(header.line, "expected the count of entries after the two sizes");
  header.entries = *entries;
  return header;
}

/// Each returns the count of entries found.
std::uint64_t read_coordinates(TextStream& stream, const MarketHeader& header, Draft& draft) {
  const std::size_t width = header.pattern ? 2 : 3;
  const auto parse = [&](RowScanner& row, EdgeBatch& batch, RowFindings&) {
    while (row.next()) {
      if (row.line() <= header.line || row.may_be_comment()) continue;
      const auto fields = row.fields();
      if (fields.size() != width)
        fail(row.line(), "expected {} fields, found {}", width, fields.size());
      const NameCode from = node_number_on_line(fields[0], header.rows, row.line());
      const NameCode to = node_number_on_line(fields[1], header.columns, row.line());
      batch.add(from, to, header.pattern ? 1 : weight_on_line(fields[2], row.line()));
    }
  };
  draft.report.skipped_rows = read_edge_rows(stream, ' ', draft, parse).skipped;
  return draft.edges.from.size();
}

std::uint64_t read_array(TextStream& stream, const MarketHeader& header, Draft& draft) {
  std::uint64_t count = 0;
  NameCode from = 1;
  NameCode to = 1;
  draft.report.skipped_rows = for_each_row(stream, ' ', [&](const RowScanner& row) {
    if (row.line() <= header.line || row.may_be_comment()) return;
    for (const std::string_view field : row.fields()) {
      if (++count > header.entries)
        fail(row.line(), "there are more entries than the matrix holds");
      if (const double weight = weight_on_line(field, row.line()); weight != 0)
        draft.edges.add(from, to, weight);
      if (from++ < header.rows) continue;
      ++to;
      from = header.symmetric ? to : 1;
    }
  });
  return count;
}

}  // namespace

Draft read_matrix_market(TextStream& stream, const InputOptions& options) {
  const MarketHeader header = market_header(stream.head());
  if (header.symmetric && options.bipartite) {
    throw UsageError("--bipartite does not apply: the file declares a symmetric matrix");
  }
  Draft draft;
  draft.report.format = Format::matrix_market;
  if (!header.pattern) draft.report.weight = "entries";
  const std::uint64_t found =
      header.dense ? read_array(stream, header, draft) : read_coordinates(stream, header, draft);
  if (found != header.entries) {
    fail(header.line, "the header promises {} entries, but the file has {}", header.entries, found);
  }
  std::optional<GraphKind> kind;
  if (header.symmetric) {
    kind = GraphKind::undirected;
  } else if (header.rows != header.columns) {
    kind = GraphKind::bipartite;
  } else if (!equals_its_transpose(draft.edges)) {
    kind = GraphKind::directed;
  }
  draft.settle_kind(kind, options);
  draft.add_numbered_nodes(header.rows, 0, header.line);
  if (draft.bipartite()) draft.add_numbered_nodes(header.columns, 1, header.line);
  return draft;
}

}  // namespace spinodal::io
